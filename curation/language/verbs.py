"""Each language's verb analyser. Examples and running text must both pass through it to be comparable."""

from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from typing import NamedTuple

from wsd.clause import AFTER, BEFORE, Clause


class VerbAnalyser(NamedTuple):
    clauses: Callable[[Iterable[str]], Iterator[list[Clause]]]
    normalise_verb: Callable[[str], str]
    normalise_noun: Callable[[str], str]


def verb_analyser(language: str) -> VerbAnalyser:
    if language == "ja":
        from curation.language.japanese.verbs import normalise_noun, normalise_verb

        return VerbAnalyser(_japanese_clauses, normalise_verb, normalise_noun)
    from curation.language.english import verbs

    return VerbAnalyser(verbs.clauses, verbs.normalise_verb, verbs.normalise_noun)


def _japanese_clauses(texts: Iterable[str]) -> Iterator[list[Clause]]:
    from curation.language.japanese.verbs import clauses

    texts, again = tee(texts)
    for text, found in zip(again, clauses(texts), strict=True):
        text = text.replace("\n", "。")
        yield [
            Clause(
                *clause[:6],
                text[max(0, clause.start - BEFORE) : clause.start].rpartition("。")[2],
                text[clause.end : clause.end + AFTER].partition("。")[0],
            )
            for clause in found
        ]
