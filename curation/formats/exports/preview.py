"""What a dictionary would do to the tokens of a corpus, found by running Sudachi with and without it."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sudachipy import Dictionary, Morpheme, Tokenizer
from sudachipy.sudachipy import build_user_dic

from curation.formats.entry import Entry
from curation.formats.exports import write_export
from curation.formats.exports.surfaces import LONGEST_SURFACE
from curation.language.japanese.sudachi import dictionary, sentences

_CONTEXT_TOKENS = 4


class Example(NamedTuple):
    """The tokens that differ, between a little of the text on either side."""

    left: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    right: str


@dataclass
class TermChange:
    """`cuts` counts those `changes` in which the term begins or ends inside a word that was whole before."""

    term: str
    changes: int = 0
    cuts: int = 0
    examples: list[Example] = field(default_factory=list)
    cut_examples: list[Example] = field(default_factory=list)


@dataclass
class Preview:
    """`terms` has those that cut into other words first, then the most frequent."""

    texts: int = 0
    sentences: int = 0
    changed_sentences: int = 0
    terms: list[TermChange] = field(default_factory=list)


@contextmanager
def user_dictionary(entries: Sequence[Entry]) -> Iterator[Dictionary]:
    """Sudachi with the `sudachi` export of `entries` built and loaded. Call `.tokenizer("C")` on it."""
    # A build takes seconds however few the entries.
    if not entries:
        yield dictionary()
        return
    with TemporaryDirectory() as folder:
        source, binary = Path(folder, "user.csv"), Path(folder, "user.dic")
        source.write_bytes(write_export("sudachi", entries, dictionary="", release=None).body)
        system = Path(str(files("sudachidict_core") / "resources" / "system.dic"))
        build_user_dic(system=system, lex=[source], output=binary, description="")
        loaded = Dictionary(config=json.dumps({"userDict": [str(binary)]}), dict="core")
        try:
            yield loaded
        finally:
            loaded.close()


def compare_tokenisation(
    entries: Sequence[Entry],
    texts: Iterable[str],
    *,
    previous: Sequence[Entry] = (),
    progress: Callable[[int], None] | None = None,
    examples: int = 3,
) -> Preview:
    """Compares mode C under `previous` and under `entries`. A withdrawn term's changes are reported too.

    `progress` gets the number of texts done, after each. It can raise to cancel.
    """
    differing = _signatures(entries) ^ _signatures(previous)
    can_change = _finder({spelling for spelling, _term, _pos in differing})
    suspects = {term for _spelling, term, _pos in differing}
    preview = Preview()
    changes: dict[str, TermChange] = {}
    with user_dictionary(previous) as old, user_dictionary(entries) as new:
        tokenizers = [each.tokenizer("C", fields={"normalized_form"}) for each in (old, new)]
        for text in texts:
            for _offset, sentence in sentences(text):
                preview.sentences += 1
                if can_change(sentence) and (found := list(_differences(sentence, suspects, *tokenizers))):
                    preview.changed_sentences += 1
                    for term, cuts, example in found:
                        _record(changes.setdefault(term, TermChange(term)), cuts, example, examples)
            preview.texts += 1
            if progress:
                progress(preview.texts)
    preview.terms = sorted(changes.values(), key=lambda change: (-change.cuts, -change.changes, change.term))
    return preview


def _signatures(entries: Sequence[Entry]) -> set[tuple[str, str, str]]:
    """All of an entry that bears on where mode C divides."""
    return {
        (spelling, entry.term, entry.pos) for entry in entries for spelling in (entry.term, *entry.variants)
    }


def _finder(spellings: set[str]) -> Callable[[str], bool]:
    """Whether a sentence holds one of the spellings, as Sudachi sees both."""
    normalise = dictionary().text_normalizer().normalize
    forms = {normalise(spelling) for spelling in spellings if 0 < len(spelling) <= LONGEST_SURFACE}
    characters = {form for form in forms if len(form) == 1}
    by_start: dict[str, set[int]] = {}
    for form in forms - characters:
        by_start.setdefault(form[:2], set()).add(len(form))

    def holds_one(sentence: str) -> bool:
        text = normalise(sentence)
        return not characters.isdisjoint(text) or any(
            text[at : at + length] in forms
            for at, start in enumerate(map(str.__add__, text, text[1:]))
            if start in by_start
            for length in by_start[start]
        )

    return holds_one


def _differences(
    sentence: str, suspects: set[str], old: Tokenizer, new: Tokenizer
) -> Iterator[tuple[str, bool, Example]]:
    """For each stretch that is divided differently: the terms behind it, and whether each cuts a word."""
    old_tokens, new_tokens = old.tokenize(sentence), new.tokenize(sentence)
    before, after = [token.surface() for token in old_tokens], [token.surface() for token in new_tokens]
    if before == after:
        return
    # Each boundary's offset, and the token that starts there.
    old_at, new_at = (
        {offset: index for index, offset in enumerate(accumulate(map(len, surfaces), initial=0))}
        for surfaces in (before, after)
    )
    for start, end in pairwise(sorted(old_at.keys() & new_at.keys())):
        was, now = range(old_at[start], old_at[end]), range(new_at[start], new_at[end])
        if len(was) == len(now) == 1:
            continue
        example = Example(
            "".join(after[max(0, now.start - _CONTEXT_TOKENS) : now.start]),
            tuple(before[was.start : was.stop]),
            tuple(after[now.start : now.stop]),
            "".join(after[now.stop : now.stop + _CONTEXT_TOKENS]),
        )
        added = suspects & _terms(new_tokens[index] for index in now)
        displaced = suspects & _terms(old_tokens[index] for index in was)
        # A stretch has no shared boundary inside, so two new tokens meet within an old word.
        yield from ((term, len(now) > 1, example) for term in added)
        yield from ((term, False, example) for term in displaced - added)


def _terms(tokens: Iterable[Morpheme]) -> set[str]:
    return {token.normalized_form() for token in tokens if token.dictionary_id() > 0}


def _record(change: TermChange, cuts: bool, example: Example, most: int) -> None:
    change.changes += 1
    change.cuts += cuts
    kept = change.cut_examples if cuts else change.examples
    # One example for each word that is cut says more than three of the same.
    seen = any(each.before == example.before for each in kept) if cuts else example in kept
    if len(kept) < most and not seen:
        kept.append(example)
