"""How parts and a reading that someone states bear on the terms that are spelt alike."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from curation.dictionary.models import Term
from curation.dictionary.validation import clean_entry, divide_reading
from curation.formats.entry import Entry
from curation.language.spelling import katakana


class Stated(NamedTuple):
    """A clean entry, and which of its fields were given rather than guessed."""

    entry: Entry
    has_parts: bool
    has_reading: bool
    has_pos: bool

    @classmethod
    def of(cls, given: Entry) -> "Stated":
        has_parts, has_reading = (bool("".join(words).strip()) for words in (given.parts, given.readings))
        return cls(clean_entry(given), has_parts, has_reading, bool(given.pos))

    @property
    def reading(self) -> str:
        return "".join(self.entry.readings) if self.has_reading else ""

    def reading_for(self, term: Term) -> str:
        """A kana variant that is read as it is written says nothing about its headword's reading."""
        is_echo = self.entry.term != term.headword and self.reading == katakana(self.entry.term)
        return "" if is_echo else self.reading


def read_alike(terms: Sequence[Term], stated: Stated) -> Term | None:
    exact = (term for term in terms if term.reading == stated.reading and stated.reading)
    return next(exact, None) or next((term for term in terms if not stated.reading_for(term)), None)


def correctable(terms: Sequence[Term]) -> Term | None:
    """Another reading corrects a guess. Against a confirmed reading it makes a homograph."""
    return next((term for term in terms if not term.readings_confirmed), None)


def corrections(term: Term, stated: Stated) -> dict[str, Any]:
    """The parts and readings of the term once it has met `stated`. No confirmed reading is lost."""
    entry, reading = stated.entry, stated.reading_for(term)
    is_headword = entry.term == term.headword
    parts = list(entry.parts) if stated.has_parts and is_headword else term.parts
    if reading and is_headword and list(entry.parts) == parts and stated.has_parts:
        readings = list(entry.readings)
    elif parts != term.parts:
        readings = list(entry.readings)
        if term.readings_confirmed:
            readings = [term.reading] if len(parts) == 1 else divide_reading(term.reading, readings)
            if not readings:
                return {}
        return {"parts": parts, "readings": readings}
    elif reading in ("", term.reading):
        return {}
    elif len(entry.readings) == len(parts):
        readings = list(entry.readings)
    elif not (readings := divide_reading(reading, term.readings)):
        parts, readings = ["".join(term.headword.split())], [reading]
    confirmed = term.readings_confirmed or reading != term.reading
    return {"parts": parts, "readings": readings, "readings_confirmed": confirmed}
