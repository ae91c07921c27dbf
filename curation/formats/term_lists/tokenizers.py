"""Term lists kept as Kuromoji or Sudachi user dictionaries."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from curation.formats.entry import Entry
from curation.formats.problems import FileError
from curation.formats.records import Record, delimited
from curation.formats.sources import Source
from curation.formats.spreadsheets import SPREADSHEETS
from curation.formats.tables import column_key, read_cells
from curation.formats.term_lists.cells import likely_language, part_of_speech
from curation.formats.term_lists.rows import Found
from curation.formats.text import read_lines, storable
from curation.language.japanese.sudachi import dictionary
from curation.translation import gettext as _

# Sudachi's and MeCab's builders crash without an entry, so an empty dictionary is exported as this one.
PLACEHOLDER = "HIBON_EMPTY_DICTIONARY"

_V0_COLUMNS = (
    *("indexform", "leftid", "rightid", "cost", "headword", "pos1", "pos2", "pos3", "pos4", "pos5", "pos6"),
    *("readingform", "normalizedform", "dictionaryform", "mode", "splita", "splitb", "wordstructure"),
)
_EARLY_V1_NAMES = {"surface": "indexform", "writing": "headword"}
_NUMBER = re.compile(r"-?\d+")
_KANA = re.compile(r"[ぁ-ゖァ-ヿｦ-ﾟ]+")
_CODE_POINT = re.compile(r"\\u([0-9a-fA-F]{4})|\\u\{(10[0-9a-fA-F]{4}|[0-9a-fA-F]{1,5})\}")


def _rows(source: Source, encoding: str | None, *, comments: bool) -> Iterator[Record | tuple[int, str]]:
    """A line at a time, as these formats are read, so that a stray quote spoils only its own."""
    if source.suffix in SPREADSHEETS:
        yield from read_cells(source)
        return
    for number, line in enumerate(read_lines(source, encoding), 1):
        if comments and line.lstrip().startswith("#"):
            continue
        separator = next((each for each in "\t,;" if line.count(each) >= 3), ",")
        try:
            yield from delimited(source, [line], separator, number)
        except FileError:
            yield number, _("A quotation mark is unmatched.")


def is_kuromoji(cells: list[str]) -> bool:
    return (
        len(cells) >= 4
        and not any(cells[4:])
        and "".join(cells[1].split()) == "".join(cells[0].split()) != ""
    )


def read_kuromoji(source: Source, encoding: str | None) -> Iterator[Found]:
    for line, cells in _rows(source, encoding, comments=True):
        if isinstance(cells, str):
            yield line, cells
        elif len(cells) < 4 or not all(cells[:2]):
            yield line, _("A Kuromoji row needs four cells: surface, segments, readings and part of speech.")
        else:
            term, parts, readings = cells[0], tuple(cells[1].split()), tuple(cells[2].split())
            # The surface often stands in for a reading that nobody knew.
            if readings == parts and not all(map(_KANA.fullmatch, readings)):
                readings = ()
            parts = () if parts == (term,) else parts
            yield line, Entry(term, parts, readings, part_of_speech(cells[3]))


class _Word(NamedTuple):
    line: int
    headword: str
    reading: str
    normalised: str
    pos: str
    split: str
    is_part: bool


def is_sudachi(start: list[Record]) -> bool:
    return bool(_v1_columns(start[0][1])) or any(_is_v0(cells) for _line, cells in start)


def _is_v0(cells: list[str]) -> bool:
    return (
        len(cells) >= 18
        and all(map(_NUMBER.fullmatch, cells[1:4]))
        and cells[14] in {"*", "A", "B", "C", "BC"}
    )


def _v1_columns(cells: list[str]) -> list[str]:
    columns = [_EARLY_V1_NAMES.get(key, key) for key in map(column_key, cells)]
    return columns if {"indexform", "leftid"} <= set(columns) else []


def read_sudachi(source: Source, encoding: str | None) -> Iterator[Found]:
    words: list[_Word] = []
    found: dict[int, Entry | str] = {}
    header: list[str] = []
    for line, cells in _rows(source, encoding, comments=False):
        if isinstance(cells, str):
            found[line] = cells
        elif not words and not header and _v1_columns(cells):
            header = _v1_columns(cells)
        elif len(cells) < len(header or _V0_COLUMNS) or not any(cells[:5]):
            message = _("A row of this Sudachi dictionary needs %(count)s cells.")
            found[line] = message % {"count": len(header or _V0_COLUMNS)}
        else:
            words.append(_word(line, dict(zip(header or _V0_COLUMNS, cells, strict=False))))
    yield from sorted((found | _sudachi_entries(words)).items())


def _word(line: int, cells: dict[str, str]) -> _Word:
    given = {column: cell for column, cell in cells.items() if cell not in ("", "*")}
    headword = _unescaped(given.get("headword") or cells["indexform"])
    normalised = given.get("normalizedform", "")
    return _Word(
        line,
        headword,
        reading=_unescaped(given.get("readingform", "")),
        normalised=_unescaped(normalised.split(",")[0] if normalised.count(",") >= 7 else normalised)
        or headword,
        pos=",".join(given.get(column, "") for column in ("pos1", "pos2", "pos3")),
        split=given.get("splitb") or given.get("splita", ""),
        is_part=cells["leftid"] == "-1",
    )


def _sudachi_entries(words: list[_Word]) -> dict[int, Entry | str]:
    normalise = dictionary().text_normalizer().normalize
    listed = [word for word in words if not word.is_part and word.headword != PLACEHOLDER]
    homographs: dict[str, list[_Word]] = {}
    for word in listed:
        if word.normalised == word.headword:
            homographs.setdefault(word.headword, []).append(word)
    variants: dict[int, list[str]] = {}
    terms = []
    for word in listed:
        if word.normalised != word.headword and word.normalised in homographs:
            owner = max(homographs[word.normalised], key=lambda each: each.reading == word.reading)
            variants.setdefault(owner.line, []).append(word.headword)
        else:
            terms.append(word)
            variants.setdefault(word.line, []).extend({word.normalised} - {word.headword})
    return {word.line: _sudachi_entry(word, variants[word.line], words, normalise) for word in terms}


def _sudachi_entry(
    word: _Word, variants: list[str], words: list[_Word], normalise: Callable[[str], str]
) -> Entry | str:
    if word.pos.split(",")[0] not in ("名詞", ""):
        return _("“%(term)s” is not a noun.") % {"term": word.headword}
    units = [unit for unit in _units(word.split, words) if unit[0].strip()]
    parts = _as_written(word.headword, [part for part, _reading in units], normalise)
    readings = tuple(reading for _part, reading in units)
    if not parts or not all(readings):
        readings = (word.reading,) if _KANA.fullmatch(word.reading) else ()
        parts = () if readings else parts
    language = likely_language(word.headword, readings)
    return Entry(word.headword, parts, readings, part_of_speech(word.pos), tuple(variants), language=language)


def _units(split: str, words: list[_Word]) -> list[tuple[str, str]]:
    """A split's parts and readings. None at all if it refers to a system word by number."""
    units = []
    for reference in split.split("/"):
        if "," in reference:
            fields = reference.split(",")
            units.append((_unescaped(fields[0]), _unescaped(fields[7] if len(fields) > 7 else fields[-1])))
        elif re.fullmatch(r"U\d{1,9}", reference) and (row := int(reference[1:])) < len(words):
            units.append((words[row].headword, words[row].reading))
        else:
            return []
    return units


def _as_written(headword: str, parts: list[str], normalise: Callable[[str], str]) -> tuple[str, ...]:
    """A split names normalised parts, such as gx. These are the headword's own pieces for them."""
    rest, pieces = "".join(headword.split()), []
    # No headword that Sudachi accepts is longer.
    if not parts or "".join(parts) == rest or len(rest) > 255:
        return tuple(parts)
    for part in parts:
        ends = (end for end in range(len(rest), 0, -1) if part in (rest[:end], normalise(rest[:end])))
        if not (end := next(ends, 0)):
            return tuple(parts)
        pieces.append(rest[:end])
        rest = rest[end:]
    return tuple(pieces)


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return storable(_CODE_POINT.sub(lambda match: chr(int(match[1] or match[2], 16)), text))
