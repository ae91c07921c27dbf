"""Term lists as tables, as JSON, and as one term a line."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from curation.formats.entry import Entry
from curation.formats.problems import FileError
from curation.formats.records import NO_SEPARATOR, Record, delimited
from curation.formats.sources import Source
from curation.formats.spreadsheets import SPREADSHEETS
from curation.formats.tables import column_key, read_cells, read_table
from curation.formats.term_lists.cells import (
    COMMA,
    language_named,
    likely_language,
    part_of_speech,
    split_list,
    unguarded,
)
from curation.formats.term_lists.rows import Found
from curation.formats.text import read_lines, read_text, storable
from curation.translation import gettext as _

ALIASES = {
    "term": ("terms", "headword", "用語", "用語名", "見出し", "見出し語", "複合語", "単語", "語句"),
    "parts": ("構成語", "構成要素", "分割", "分かち書き"),
    "reading": ("readings", "読み", "よみ", "ヨミ", "読み方", "読み仮名", "よみがな", "ふりがな", "フリガナ"),
    "pos": ("part of speech", "品詞"),
    "variants": ("variant", "異表記", "別表記", "表記ゆれ", "表記揺れ"),
    "synonyms": ("synonym", "同義語", "類義語"),
    "definition": ("定義", "意味", "語義", "説明"),
    "note": ("notes", "備考", "メモ", "注記"),
    "citations": ("用例",),
    "language": ("言語",),
}
_TERM_HEADINGS = {column_key(heading) for heading in ("term", *ALIASES["term"])}
_COLUMN_OF = {column_key(name): column for column, names in ALIASES.items() for name in (column, *names)}
_CELL_END = re.compile(rf"[\t;|]|{COMMA.pattern}")
_LISTS = ("parts", "reading", "variants", "synonyms", "citations")
_TERM_KEY = re.compile(r'"term"\s*:')


def rough_rows(lines: Iterable[str], count: int) -> list[Record]:
    """The first rows, cut at any separator: good enough to tell what kind of list this is."""
    rows = (
        (number, [cell.strip().strip('"') for cell in _rough_cells(line)])
        for number, line in enumerate(lines, 1)
        if not line.startswith(("#", "sep=")) or line.startswith(("#,", "#\t"))
    )
    return list(islice((row for row in rows if any(row[1])), count))


def _rough_cells(line: str) -> list[str]:
    # A comma in quotes is no separator, and in a tokenizer's list every other comma is.
    line = re.sub(r'"[^"]*"', lambda quoted: re.sub("[,;|]", "/", quoted[0]), line)
    return line.split(",") if line.count(",") >= 3 and "\t" not in line else _CELL_END.split(line)


def has_header(start: list[Record]) -> bool:
    """In a single column, 用語 is a term like any other unless it comes first or after a title."""
    for index, (line, cells) in enumerate(start):
        keys = {column_key(cell) for cell in cells if cell}
        after_title = index <= 3 and (keys == {"term"} or line > start[index - 1][0] + 1)
        if keys & _TERM_HEADINGS and (len(keys) > 1 or index == 0 or after_title):
            return True
    return False


def is_one_column(start: list[Record]) -> bool:
    wide = [sum(map(bool, cells)) > 1 for _line, cells in start]
    return 2 * sum(wide) <= len(wide)


def read_columns(source: Source, encoding: str | None) -> Iterator[Found]:
    for row in read_table(source, ["term"], list(ALIASES)[1:], ALIASES, encoding):
        yield row.line, _entry({column: unguarded(cell) for column, cell in row.cells.items()})


def read_bare(source: Source, encoding: str | None) -> Iterator[Found]:
    if source.suffix in SPREADSHEETS:
        rows = read_cells(source)
    else:
        lines = (line.rstrip(",;\t\n ").lstrip(",;\t") for line in read_lines(source, encoding))
        rows = (
            (line, cells[0].split("\t")) for line, cells in delimited(source, _ended(lines), NO_SEPARATOR)
        )
    for line, cells in rows:
        term, *others = filter(None, cells)
        if others:
            yield line, _("The row has several cells, but the list has no header row to name them.")
        elif not term.startswith("# "):
            yield line, _entry({"term": unguarded(term)})


def _ended(lines: Iterable[str]) -> Iterator[str]:
    return (line + "\n" for line in lines)


def read_json(source: Source, encoding: str | None) -> Iterator[Found]:
    text = read_text(source, encoding)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        reason = _("This is not valid JSON, or the file is cut short.")
        raise FileError(source.name, reason, getattr(error, "lineno", None)) from error
    terms = document.get("terms") if isinstance(document, dict) else document
    if not isinstance(terms, list):
        raise FileError(source.name, _("The JSON has no list named “terms”."))
    lines = (number for number, line in enumerate(text.split("\n"), 1) for _key in _TERM_KEY.findall(line))
    line = 1
    for item in terms:
        if isinstance(item, dict) and "term" in item:
            line = next(lines, line)
        yield line, _json_entry(item if isinstance(item, dict) else {"term": item})


def _json_entry(item: dict[str, Any]) -> Entry | str:
    cells: dict[str, str] = {}
    lists: dict[str, tuple[str, ...]] = {}
    for key, value in item.items():
        column = _COLUMN_OF.get(column_key(key), "id" if key == "id" else None)
        if column is None or value is None or (column == "id" and not isinstance(value, str)):
            continue
        if isinstance(value, str):
            cells[column] = storable(value).strip()
        elif column in _LISTS and isinstance(value, list) and all(isinstance(each, str) for each in value):
            lists[column] = tuple(map(storable, value))
        else:
            return _("“%(column)s” must be text.") % {"column": column}
    return _entry(cells, lists)


def _entry(cells: Mapping[str, str], lists: Mapping[str, tuple[str, ...]] | None = None) -> Entry | str:
    term, pos, language = cells.get("term", ""), cells.get("pos", ""), cells.get("language", "")
    if not term:
        return _("“term” is empty.")
    if pos and not part_of_speech(pos):
        return _("“pos” must be common, sahen or proper, not “%(value)s”.") % {"value": pos[:50]}
    if language and not language_named(language):
        return _("“language” must be ja or en, not “%(value)s”.") % {"value": language[:50]}
    fields = {
        "parts": tuple(cells.get("parts", "").split()),
        "reading": tuple(cells.get("reading", "").split()),
        "variants": split_list(cells.get("variants", ""), term),
        "synonyms": split_list(cells.get("synonyms", ""), term),
        "citations": split_list(cells.get("citations", ""), term),
        **(lists or {}),
    }
    return Entry(
        term,
        parts=fields["parts"],
        readings=fields["reading"],
        pos=part_of_speech(pos),
        variants=fields["variants"],
        synonyms=fields["synonyms"],
        definition=cells.get("definition", ""),
        note=cells.get("note", ""),
        citations=fields["citations"],
        language=language_named(language) if language else likely_language(term, fields["reading"]),
        id=cells.get("id", ""),
    )
