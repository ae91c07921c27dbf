"""The three Lucene files: Kuromoji's user dictionary, the parts of its entries, and synonyms."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from curation.formats.entry import Entry
from curation.formats.exports.char_filters import CHAR_FILTERS
from curation.formats.exports.draft import Draft, csv_field, joined
from curation.formats.exports.surfaces import Splitter, readings_of, spellings
from curation.translation import gettext as _

PARTS_OF_SPEECH = {"common": "カスタム名詞", "sahen": "名詞-サ変接続", "proper": "名詞-固有名詞-一般"}

# Kuromoji discards punctuation and symbols, and a rule with nothing left of a term is refused.
_has_word = re.compile(r"[^\W_]").search
_SYNTAX = re.compile(r"[\\,]|=(?=>)|^#")
_UNFIT = re.compile(r'[\s"#]|^[A-Za-z]+$')


class Word(NamedTuple):
    entry: Entry
    parts: tuple[str, ...]


def write_dictionary(draft: Draft) -> str:
    words = user_words(draft, CHAR_FILTERS[draft.char_filter])
    return joined(dictionary_rules(words, segmented=draft.layout == "segmented"))


def write_parts(draft: Draft) -> str:
    return joined(parts_rules(user_words(draft, CHAR_FILTERS[draft.char_filter])))


def write_synonyms(draft: Draft) -> str:
    return joined(synonym_rules(draft, CHAR_FILTERS[draft.char_filter]))


def user_words(draft: Draft, fold: Callable[[str], str]) -> dict[str, list[Word]]:
    """Each surface that Kuromoji can hold, with the headwords and variants that are written so."""
    words: dict[str, list[Word]] = {}
    splitter = Splitter()
    for spelling, entry in spellings(draft):
        surface = fold(spelling)
        if reason := _refusal(surface, entry):
            draft.omit(spelling, reason)
            continue
        parts = splitter.parts(spelling, entry)
        if surface != spelling:
            parts = tuple(map(fold, parts))
            # A filter can join the end of one part to the start of the next.
            if "".join(parts) != surface or not all(parts):
                parts = (surface,)
        words.setdefault(surface, []).append(Word(entry, parts))
    return dict(sorted(words.items()))


def _refusal(surface: str, entry: Entry) -> str:
    if entry.language != "ja":
        return _("Kuromoji's dictionary is for Japanese. English terms belong in the synonym file.")
    if not _has_word(surface):
        return _vanishes()
    if not (unfit := _UNFIT.search(surface)):
        return ""
    if unfit[0].isalpha():
        return _("Kuromoji already keeps a Latin word whole. An entry would only cut into longer words.")
    if unfit[0] == "#":
        return _("Kuromoji can take # for the start of a comment.")
    return _("Kuromoji cannot match a term that holds a space or a double quote.")


def _vanishes() -> str:
    return _("It has no letter or digit, so the analyser would leave nothing of it.")


def dictionary_rules(words: dict[str, list[Word]], *, segmented: bool = False) -> Iterator[str]:
    """One row a surface, because a repeated one stops the index opening. A missing reading is the surface."""
    for surface, ((entry, parts), *_homographs) in words.items():
        if segmented and len(parts) > 1:
            segments = " ".join(parts)
            reading = " ".join(
                known or part for known, part in zip(readings_of(parts, entry), parts, strict=True)
            )
        else:
            segments, reading = surface, "".join(entry.readings) or surface
        yield f"{csv_field(surface)},{csv_field(segments)},{csv_field(reading)},{PARTS_OF_SPEECH[entry.pos]}"


def parts_rules(words: dict[str, list[Word]]) -> Iterator[str]:
    """Commas stack the parts on the compound's position, which leaves phrases through it intact."""
    inside: dict[str, dict[str, None]] = {}
    for surface in sorted(words, key=len):
        found = inside[surface] = {}
        for word in words[surface]:
            for piece in _pieces(word.parts, words):
                if piece != surface:
                    found[piece] = None
                    found.update(inside.get(piece, ()))
    for surface in words:
        if inside[surface]:
            whole = _escaped(surface)
            yield f"{whole} => {whole}, {', '.join(map(_escaped, inside[surface]))}"


def _pieces(parts: tuple[str, ...], words: dict[str, list[Word]]) -> Iterator[str]:
    """The parts, and each run of them that is an entry too: a search for 温室効果 must find 温室効果ガス."""
    for start, run in enumerate(parts):
        if _has_word(run):
            yield run
        for part in parts[start + 1 :]:
            run += part
            if run in words:
                yield run


def synonym_rules(draft: Draft, fold: Callable[[str], str]) -> list[str]:
    """An equivalence group for each term that has another name, with the headword first."""
    rules: dict[str, None] = {}
    for entry in draft.entries:
        if not entry.variants and not entry.synonyms:
            continue
        group: dict[str, None] = {}
        for spelling in (entry.term, *entry.variants, *entry.synonyms):
            if _has_word(surface := " ".join(fold(spelling).split())):
                group[surface] = None
            else:
                draft.omit(spelling, _vanishes())
        if len(group) > 1:
            rules[", ".join(map(_escaped, group))] = None
    return list(rules)


def _escaped(term: str) -> str:
    return term if term.isalnum() else _SYNTAX.sub(r"\\\g<0>", term)
