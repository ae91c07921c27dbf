"""What every language's analysers provide."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple, Protocol

from wsd.clause import Clause


class WordClass(IntEnum):
    """The kinds of word in a noun run. The numbers are stored."""

    NOUN = 0
    VERBAL_NOUN = 1
    ADJECTIVAL_NOUN = 2
    # A noun that is a counter when a numeral precedes it: 時間, 円.
    UNIT_NOUN = 3
    ADVERBIAL_NOUN = 4
    PREFIX = 5
    SUFFIX = 6
    COUNTER = 7
    NUMERAL = 8
    NAME = 9
    # A lone kana or a symbol that the analyser took for a noun.
    DEBRIS = 10
    ADJECTIVE = 11
    # English taggers take many terms for proper nouns, so these are not names.
    PROPER_NOUN = 12


class Form(NamedTuple):
    """One way of writing a word. `word` is the normalised spelling that it is counted by."""

    spelling: str
    word: str
    word_class: WordClass


@dataclass
class Nouns:
    """The words in the noun runs of some phrases, as parallel arrays."""

    forms: list[Form] = field(default_factory=list)
    # For each token: its index in `forms`, its offset in its phrase, and whether it continues a run.
    form: "array[int]" = field(default_factory=lambda: array("i"))
    start: "array[int]" = field(default_factory=lambda: array("i"))
    joined: "array[int]" = field(default_factory=lambda: array("b"))
    # For each phrase: the number of tokens up to its end.
    phrase_end: "array[int]" = field(default_factory=lambda: array("i"))


class Part(NamedTuple):
    """A word of a term, as the analyser reads it. `reading` is empty when it cannot tell."""

    spelling: str
    reading: str = ""
    pos: str = "common"


class NounAnalyser(Protocol):
    """The functions of a language's `nouns` module."""

    SEPARATOR: str
    STOP_WORDS: Sequence[str]
    # The lengths in characters between which a sentence makes a good example.
    EXAMPLE_LENGTH: tuple[int, int]
    # Roughly how much text one core analyses in a second.
    CHARACTERS_A_SECOND: int

    def version(self) -> str:
        """Changes whenever the same text could be analysed differently. Fails if a model is missing."""

    def sentences(self, text: str) -> Iterator[tuple[int, str]]:
        """Each sentence with its offset."""

    def phrases(self, sentence: str) -> list[tuple[int, str]]:
        """The pieces of a sentence that can be analysed apart, with their offsets."""

    def find_nouns(self, phrases: Iterable[str]) -> Nouns: ...

    def display(self, spelling: str) -> str:
        """A token's spelling as it is written in a term."""

    def split(self, term: str) -> list[Part]: ...

    def normalise(self, term: str) -> str:
        """The spelling that the term is counted by."""

    def is_known(self, term: str) -> bool:
        """Whether the analyser's own dictionary has the term as one word."""


class VerbAnalyser(Protocol):
    """The functions of a language's `verbs` module. Examples and running text both pass through them."""

    def clauses(self, texts: Iterable[str]) -> Iterator[list[Clause]]:
        """The verbs of each text, in order."""

    def normalise_verb(self, word: str) -> str:
        """A dictionary's headword as `Clause.verb` spells it."""

    def normalise_noun(self, word: str) -> str:
        """A thesaurus word as `Argument.nouns` spells it."""


def checking(texts: Iterable[str], check: Callable[[], None], every: int = 200) -> Iterator[str]:
    """Feeds an analyser, and calls `check` now and then, which may raise to cancel."""
    for number, text in enumerate(texts):
        if number % every == 0:
            check()
        yield text
