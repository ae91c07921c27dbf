"""Each language's verb analyser."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Protocol, cast

from wsd.clause import Clause

_MODULES = {"ja": "curation.language.japanese.verbs", "en": "curation.language.english.verbs"}


class VerbAnalyser(Protocol):
    def clauses(self, texts: Iterable[str]) -> Iterator[list[Clause]]: ...

    def normalise_verb(self, word: str) -> str: ...

    def normalise_noun(self, word: str) -> str: ...


def verb_analyser(language: str) -> VerbAnalyser:
    return cast(VerbAnalyser, import_module(_MODULES[language]))
