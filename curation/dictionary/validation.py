"""The one check of a term, for forms, imports and the API. It also guesses what was left out."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from curation.errors import FieldError
from curation.formats.entry import PARTS_OF_SPEECH, Entry
from curation.language import language_of, noun_analyser
from curation.language.base import Part
from curation.language.spelling import fold, has_kanji, join_marks, katakana

MAX_SPELLING = 200
MAX_LISTED = 100
MAX_TEXT = 10_000
_NEVER_FIRST = "ァィゥェォャュョッンー"
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def clean_entry(entry: Entry) -> Entry:
    """Raises a `FieldError` that names the field as the columns of an import do."""
    term = clean_spelling(entry.term)
    language = language_of(term)
    parts = _words(entry.parts, "parts")
    readings = [katakana(reading) for reading in _words(entry.readings, "reading")]
    if parts and "".join(parts) != "".join(term.split()):
        raise FieldError("parts", _("The parts must spell the term: %(term)s.") % {"term": term})
    if any(has_kanji(each) or len(each.split()) != 1 for each in readings) or _is_romanised(readings, term):
        raise FieldError("reading", _("Write the reading in kana."))
    if entry.pos not in ("", *PARTS_OF_SPEECH):
        raise FieldError("pos", _("The part of speech must be common, sahen or proper."))

    guess = noun_analyser(language).split(term) if not (parts and readings and entry.pos) else []
    parts, readings = _complete(term, parts, readings, guess, language)
    if readings and len(readings) != len(parts):
        message = _("Give one reading for each of the %(count)d parts, with spaces between them.")
        raise FieldError("reading", message % {"count": len(parts)})
    variants = _spellings(entry.variants, "variants", [term])
    return entry._replace(
        term=term,
        parts=tuple(parts),
        readings=tuple(readings),
        pos=entry.pos or (guess[-1].pos if guess else "common"),
        variants=variants,
        synonyms=_spellings(entry.synonyms, "synonyms", [term, *variants]),
        definition=clean_text(entry.definition, "definition"),
        note=clean_text(entry.note, "note"),
        language=language,
    )


def clean_spelling(text: str, field: str = "term") -> str:
    text = text.strip()
    if not text:
        raise FieldError(field, _("This cannot be empty."))
    if len(text) > MAX_SPELLING:
        raise FieldError(field, _("This is longer than %(limit)d characters.") % {"limit": MAX_SPELLING})
    if not text.isprintable() and (
        _UNSTORABLE.search(text) or any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") for letter in text)
    ):
        raise FieldError(field, _("This cannot hold line breaks or control characters."))
    return join_marks(" ".join(text.split()))


def clean_text(text: str, field: str) -> str:
    if len(text) > MAX_TEXT:
        raise FieldError(field, _("This is longer than %(limit)d characters.") % {"limit": MAX_TEXT})
    if _UNSTORABLE.search(text):
        raise FieldError(field, _("This cannot hold control characters."))
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def divide_reading(whole: str, model: Sequence[str]) -> list[str]:
    """Divide a reading as `model` is divided. Empty unless they differ in at most one part."""
    for odd in range(len(model)):
        before, after = "".join(model[:odd]), "".join(model[odd + 1 :])
        divided = [*model[:odd], whole[len(before) : len(whole) - len(after)], *model[odd + 1 :]]
        if all(divided) and "".join(divided) == whole and divided[odd][0] not in _NEVER_FIRST:
            return divided
    return list(model) if "".join(model) == whole and all(model) else []


def _is_romanised(readings: Sequence[str], term: str) -> bool:
    """Letters may stand for themselves, as in an acronym that nobody pronounces."""
    whole = "".join(readings)
    return whole.isascii() and not set(whole.lower()) <= set(fold(term) if whole else "")


def _complete(
    term: str, parts: list[str], readings: list[str], guess: list[Part], language: str
) -> tuple[list[str], list[str]]:
    guessed_parts = [piece for part in guess for piece in part.spelling.split()]
    guessed_readings = [part.reading for part in guess]
    if not parts:
        parts = guessed_parts
        if len(readings) == 1 < len(parts):
            divided = divide_reading(readings[0], guessed_readings) if len(guess) == len(parts) else []
            return (parts, divided) if divided else (["".join(term.split())], readings)
    if not readings:
        if parts != [part.spelling for part in guess]:
            guessed_readings = [_read_alone(part, language) for part in parts]
        readings = guessed_readings if all(guessed_readings) else []
    return parts, readings


def _read_alone(part: str, language: str) -> str:
    readings = [word.reading for word in noun_analyser(language).split(part)]
    return "".join(readings) if all(readings) else ""


def _words(given: Iterable[str], field: str) -> list[str]:
    return [clean_spelling(word, field) for text in given for word in text.split()]


def _spellings(given: Sequence[str], field: str, taken: list[str]) -> tuple[str, ...]:
    distinct = dict.fromkeys(clean_spelling(text, field) for text in given if text.strip())
    if len(distinct) > MAX_LISTED:
        raise FieldError(field, _("List at most %(limit)d.") % {"limit": MAX_LISTED})
    return tuple(spelling for spelling in distinct if spelling not in taken)
