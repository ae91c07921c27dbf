"""Records from delimited text and from JSON, each with the line on which it starts."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from curation.formats.limits import limits
from curation.formats.problems import FileError
from curation.formats.sources import Source
from curation.formats.text import check_length, decoded_chunks, storable
from curation.translation import gettext as _

Record = tuple[int, list[str]]
# Parts the cells of a one-column table, where a comma belongs to the value.
NO_SEPARATOR = "\x1f"

_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
_SPACE = re.compile(r"\s*")


def delimited(source: Source, lines: Iterable[str], separator: str, first: int = 1) -> Iterator[Record]:
    """Splits lines into stripped cells, leaving out empty rows."""
    longest = limits().document_characters
    csv.field_size_limit(max(csv.field_size_limit(), min(longest, 2**31 - 1)))
    lines = iter(lines)
    taken: list[str] = []

    def remembering() -> Iterator[str]:
        length = 0
        for line in lines:
            length = length + len(line) if taken else len(line)
            check_length(source.name, length, longest)
            taken.append(line)
            yield line

    reader = csv.reader(remembering(), delimiter=separator, strict=not source.partial, skipinitialspace=True)
    try:
        for cells in reader:
            if any(cells := tidy(cells)):
                yield first, cells
            first += len(taken)
            taken.clear()
    except csv.Error as error:
        if separator not in ("\t", NO_SEPARATOR):
            reason = _('A quotation mark is unmatched. Put the cell in quotes and write each " in it as "".')
            raise FileError(source.name, reason, first) from error
        # Such files are often written with no quoting at all, so that a quotation mark is just text.
        for number, line in enumerate(chain(taken, lines), first):
            if any(cells := tidy(line.split(separator))):
                yield number, cells


def tidy(cells: list[str]) -> list[str]:
    return [cell.replace("\0", "").strip() for cell in cells]


def json_objects(source: Source, encoding: str | None) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects of a JSON Lines file, or of a file that is one array or object."""
    for line, value in _json_values(source, decoded_chunks(source, encoding)):
        if not isinstance(value, dict):
            raise FileError(source.name, _('A record must be a JSON object, such as {"text": "…"}.'), line)
        yield line, value


def _json_values(source: Source, chunks: Iterator[str]) -> Iterator[tuple[int, Any]]:
    """Decodes one value at a time, so that an array never has to fit in memory."""
    longest = limits().document_characters
    text, at, line = "", 0, 1
    in_array = None

    def read_more() -> bool:
        nonlocal text, at
        pieces, wanted = [text[at:]], len(text) - at
        check_length(source.name, wanted, longest)
        # Doubling keeps the retries on one long value linear.
        while wanted >= 0 and (chunk := next(chunks, "")):
            pieces.append(chunk)
            wanted -= len(chunk)
        text, at = "".join(pieces), 0
        return len(pieces) > 1

    while at < len(text) or read_more():
        start = at
        if text[at].isspace():
            at = _SPACE.match(text, at).end()  # type: ignore[union-attr]
        elif text[at] == ("]" if in_array else "["):
            in_array, at = not in_array, at + 1
        elif text[at] == ",":
            at += 1
        else:
            try:
                value, at = _DECODER.raw_decode(text, at)
            except RecursionError as error:
                raise _bad_json(source, line) from error
            except json.JSONDecodeError as error:
                cut_off = error.msg.startswith("Unterminated") or error.pos > len(text) - 16
                if cut_off and read_more():
                    continue
                if cut_off and source.partial:
                    yield from _cut_object(line, text[at:])
                    return
                raise _bad_json(source, line) from error
            yield line, value
        line += text.count("\n", start, at)
    if in_array and not source.partial:
        raise _bad_json(source, line)


def _cut_object(line: int, text: str) -> Iterator[tuple[int, Any]]:
    """What there is of the object in which a partial file ends."""
    end = re.sub(r"\\+(u\w{0,3})?$|[,\s]+$", "", text[-99:])
    for closing in ('"}', '"]}', "}", "]}"):
        with suppress(ValueError, RecursionError):
            yield line, _DECODER.decode(text[:-99] + end + closing)
            return


def _bad_json(source: Source, line: int) -> FileError:
    return FileError(
        source.name, _("The record that starts here is not valid JSON, or the file is cut short."), line
    )


def json_cell(value: Any) -> str | None:
    """A JSON value as a table would hold it, a list having one item a line. None if it is nested deeper."""
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in items):
        return None
    texts = (item if isinstance(item, str) else json.dumps(item) for item in items if item is not None)
    return storable("\n".join(texts)).strip()
