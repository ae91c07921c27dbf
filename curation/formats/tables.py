"""Tables as people save them: CSV and its relatives, spreadsheets and JSON Lines."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, groupby, islice
from types import MappingProxyType

from curation.formats.problems import FileError, empty
from curation.formats.records import NO_SEPARATOR, Record, delimited, json_cell, json_objects
from curation.formats.sources import Source
from curation.formats.spreadsheets import SPREADSHEETS, sheet_rows
from curation.formats.text import read_lines, storable
from curation.translation import gettext as _

JSON_TABLES = {".jsonl", ".ndjson", ".json"}
_HEADER_WITHIN = 50
_SEPARATORS = ("\t", ",", ";", "|")
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\n])"?[,;\t]*\s*', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]


@lru_cache(maxsize=1024)
def _folded(heading: str) -> str:
    return re.sub(r"[\s_\-\u200b]+", "", unicodedata.normalize("NFKC", heading).casefold())


def column_key(heading: str) -> str:
    """What is left of a heading when case, width and spacing are ignored."""
    return _folded(heading[:200])


class _Columns:
    """The columns that a caller wants, and the headings under which each may appear."""

    def __init__(
        self,
        name: str,
        required: Sequence[str],
        optional: Sequence[str],
        aliases: Mapping[str, Sequence[str]],
    ) -> None:
        self.name = name
        self.required = required
        self.headings = {column: (column, *aliases.get(column, ())) for column in (*required, *optional)}
        self.by_key = {
            column_key(alias): column for column in self.headings for alias in self.headings[column]
        }
        self.by_key |= {column_key(column): column for column in reversed(self.headings)}

    def among(self, cells: Iterable[str]) -> set[str]:
        return {self.by_key[key] for key in map(column_key, cells) if key in self.by_key}

    def fit(self, record: Record) -> tuple[bool, int, bool]:
        """How well a row would serve as the header. A title may name a column, but it stands alone."""
        found = self.among(record[1])
        return bool(found) and found.issuperset(self.required), len(found), _filled(record[1]) > 1

    def positions(self, line: int, cells: Sequence[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        for position, cell in enumerate(cells):
            column = self.by_key.get(column_key(cell))
            if column in found:
                reason = _("The columns “%(one)s” and “%(other)s” both stand for “%(column)s”. Rename one.")
                details = {"one": cells[found[column]], "other": cell, "column": column}
                raise FileError(self.name, reason % details, line)
            if column is not None:
                found[column] = position
        return found

    def missing(self, cells: Sequence[str], line: int | None = None) -> FileError:
        found = self.among(cells)
        column = next(column for column in self.headings if column not in found)
        reason = _("No column is named %(wanted)s. Found: %(found)s. Name the column in a header row.")
        shown = ", ".join(storable(cell[:30]) for cell in cells[:20] if cell)
        return FileError(
            self.name, reason % {"wanted": " / ".join(self.headings[column]), "found": shown}, line
        )


def read_table(
    source: Source,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, Sequence[str]] = MappingProxyType({}),
    encoding: str | None = None,
    *,
    every_sheet: bool = False,
) -> Iterator[Row]:
    """The rows below the header, with every column asked for. Cells are stripped, and "" when absent.

    `aliases` gives a column's other headings. A workbook with the columns on several sheets is ambiguous
    unless `every_sheet` is set.
    """
    columns = _Columns(source.name, required, optional, aliases)
    if source.suffix in JSON_TABLES:
        return _json_rows(source, columns, encoding)
    if source.suffix in SPREADSHEETS:
        return _sheet_rows(source, columns, every_sheet)
    return _text_rows(source, columns, encoding)


def read_cells(source: Source, encoding: str | None = None) -> Iterator[Record]:
    """The line number and stripped cells of each row that is not empty, for files without a header."""
    if source.suffix in SPREADSHEETS:
        for _sheet, records in _sheets(source):
            yield from records
    else:
        head, rest, separators = _text_start(source, encoding)
        separator = max(separators, key=lambda each: _regularity(_trial(source, head, each)))
        yield from delimited(source, chain(head, rest), separator)


def column_names(source: Source, wanted: Sequence[str] = (), encoding: str | None = None) -> list[str]:
    """The headings of a table: the row that holds one of `wanted`, or else the first of the usual width."""
    if source.suffix in JSON_TABLES:
        objects = islice(json_objects(source, encoding), _HEADER_WITHIN)
        return list(dict.fromkeys(storable(key) for _line, record in objects for key in record))
    if source.suffix in SPREADSHEETS:
        starts = [list(islice(records, _HEADER_WITHIN)) for _sheet, records in _sheets(source)]
    else:
        head, _rest, separators = _text_start(source, encoding)
        starts = [_trial(source, head, separator) for separator in separators]
    return [cell for cell in _likely_header(_Columns(source.name, (), wanted, {}), starts) if cell]


def _json_rows(source: Source, columns: _Columns, encoding: str | None) -> Iterator[Row]:
    keys = None
    for line, record in json_objects(source, encoding):
        if keys != list(record):
            keys = list(record)
            found = {column: keys[position] for column, position in columns.positions(line, keys).items()}
        if not record:
            continue
        if not all(column in found for column in columns.required):
            raise columns.missing(list(record), line)
        cells = dict.fromkeys(columns.headings, "")
        for column, key in found.items():
            if (cell := json_cell(record[key])) is None:
                reason = _("“%(column)s” must be text, not a nested object.") % {"column": column}
                raise FileError(source.name, reason, line)
            cells[column] = cell
        if any(cells.values()):
            yield Row(line, cells)
    if keys is None:
        raise empty(source.name)


def _sheets(source: Source) -> Iterator[tuple[str, Iterator[Record]]]:
    if not source.open().read(1):
        raise empty(source.name)
    for sheet, rows in groupby(sheet_rows(source.name, source.open()), key=lambda row: row[0]):
        records = ((line, [storable(cell).strip() for cell in cells]) for _sheet, line, cells in rows)
        yield sheet, (record for record in records if any(record[1]))


def _sheet_rows(source: Source, columns: _Columns, every_sheet: bool) -> Iterator[Row]:
    starts, read = [], None
    for sheet, records in _sheets(source):
        start = list(islice(records, _HEADER_WITHIN))
        starts.append(start)
        if start and columns.fit(header := max(start, key=columns.fit))[0]:
            if read is not None and not every_sheet:
                reason = _("The sheets “%(one)s” and “%(other)s” both hold such a table. Hide or remove one.")
                raise FileError(source.name, reason % {"one": read, "other": sheet})
            read = sheet
            yield from _rows_below(header, chain(start[start.index(header) + 1 :], records), columns)
    if read is None:
        raise columns.missing(_likely_header(columns, starts)) if any(starts) else empty(source.name)


def _text_rows(source: Source, columns: _Columns, encoding: str | None) -> Iterator[Row]:
    head, rest, separators = _text_start(source, encoding)
    starts = {separator: _trial(source, head, separator) for separator in separators}
    if not any(starts.values()) or not "".join(head).strip('\n "' + "".join(separators)):
        raise empty(source.name)
    separator, header = max(
        ((separator, record) for separator, start in starts.items() for record in start),
        key=lambda choice: (columns.fit(choice[1]), -choice[1][0], len(choice[1][1])),
    )
    if not columns.fit(header)[0]:
        raise columns.missing(_likely_header(columns, list(starts.values())))
    line, headings = header
    if len(headings) == 1:
        separator = "\t" if source.suffix == ".tsv" else NO_SEPARATOR
    records = delimited(source, chain(head[line - 1 :], rest), separator, line)
    next(records)
    yield from _rows_below(header, _no_wider(source.name, records, len(headings)), columns)


def _no_wider(name: str, records: Iterator[Record], width: int) -> Iterator[Record]:
    for line, cells in records:
        if any(cells[width:]):
            reason = _(
                "The row has more cells than the header. Put quotes around a cell that holds the separator."
            )
            raise FileError(name, reason, line)
        yield line, cells


def _rows_below(header: Record, records: Iterable[Record], columns: _Columns) -> Iterator[Row]:
    positions = columns.positions(*header)
    blank = dict.fromkeys(columns.headings, "")
    for line, cells in records:
        found = {column: cells[position] for column, position in positions.items() if position < len(cells)}
        # Files that were joined repeat their header. In a single column, that could be a value.
        if any(found.values()) and (cells != header[1] or len(positions) == 1):
            yield Row(line, blank | found)


def _text_start(source: Source, encoding: str | None) -> tuple[list[str], Iterator[str], Sequence[str]]:
    """The lines in which to look for the header, the lines after them, and the separators to try."""
    lines = read_lines(source, encoding)
    head: list[str] = []
    filled = length = 0
    for line in lines:
        head.append(line)
        filled += bool(line.strip(",;\t\n "))
        length += len(line)
        if filled >= _HEADER_WITHIN or length > 2**20:
            break
    if head and (declared := _DECLARED_SEPARATOR.fullmatch(head[0])):
        return ["\n", *head[1:]], lines, (declared[1],)
    return head, lines, (",", "\t", ";", "|") if source.suffix == ".csv" else _SEPARATORS


def _trial(source: Source, head: list[str], separator: str) -> list[Record]:
    """The start of a file under one separator. A title that does not parse is passed over."""
    records: list[Record] = []
    start = 0
    while start < len(head):
        try:
            for record in delimited(source, (line[: 2**16] for line in head[start:]), separator, start + 1):
                records.append(record)
                start = record[0]
            break
        except FileError:
            start = next((at for at in range(start, len(head)) if '"' in head[at]), len(head)) + 1
    return records


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _regularity(records: list[Record]) -> int:
    """How many rows share the commonest width above one."""
    return max(Counter(len(cells) for _line, cells in records if len(cells) > 1).values(), default=0)


def _likely_header(columns: _Columns, starts: list[list[Record]]) -> list[str]:
    best = max(chain(*starts), key=columns.fit, default=(0, []))
    if columns.among(best[1]) or not best[1]:
        return best[1]
    start = max(filter(None, starts), key=_regularity)
    usual = Counter(_filled(cells) for _line, cells in reversed(start)).most_common(1)[0][0]
    return next(cells for _line, cells in start if _filled(cells) >= usual)
