"""Term lists in every form that people bring them, recognised from their content."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from curation.formats.problems import empty
from curation.formats.sources import Source, walk
from curation.formats.spreadsheets import SPREADSHEETS
from curation.formats.tables import read_cells
from curation.formats.term_lists import tables, tbx, tokenizers
from curation.formats.term_lists.rows import Found, TermRow
from curation.formats.text import decoded_chunks, detect_encoding

__all__ = ["TermRow", "read_term_list"]

_XML = re.compile(r"\s*<(\?xml|!--|!doctype|martif\b|tbx\b)", re.IGNORECASE)
_JSON = re.compile(r'\s*[\[{]\s*["{\]]')
# Left around a list that was copied from Markdown.
_CODE_FENCE = "```"
_ROWS_TO_RECOGNISE = 50


def read_term_list(files: Iterable[tuple[str, Path]], *, encoding: str | None = None) -> Iterator[TermRow]:
    """Each row's entry as it was typed, or its error. A file that cannot be read raises InputError.

    Nothing is validated or guessed but `language`. An absent `pos` is "". A reading of the whole term comes
    as the only item of `readings`, with no `parts`.
    """
    for source in walk(files):
        for line, found in _read(source, encoding):
            if isinstance(found, str):
                yield TermRow(source.name, line, None, found)
            elif not found.term.startswith(_CODE_FENCE):
                yield TermRow(source.name, line, found, "")


def _read(source: Source, encoding: str | None) -> Iterator[Found]:
    if source.suffix in {".jsonl", ".ndjson"}:
        return tables.read_columns(source, encoding)
    if source.suffix in SPREADSHEETS:
        start = list(islice(read_cells(source), _ROWS_TO_RECOGNISE))
    elif _is_xml(source):
        return tbx.read(source, encoding)
    else:
        encoding = encoding or detect_encoding(source)
        head = next(decoded_chunks(source, encoding), "")[: 2**16]
        if source.suffix == ".json" or _JSON.match(head):
            return tables.read_json(source, encoding)
        start = tables.rough_rows(head.split("\n"), _ROWS_TO_RECOGNISE)
    if not start:
        raise empty(source.name)
    if tokenizers.is_sudachi(start):
        return tokenizers.read_sudachi(source, encoding)
    if tables.has_header([row for row in start if not tokenizers.is_kuromoji(row[1])]):
        return tables.read_columns(source, encoding)
    if any(tokenizers.is_kuromoji(cells) for _line, cells in start):
        return tokenizers.read_kuromoji(source, encoding)
    if tables.is_one_column(start):
        return tables.read_bare(source, encoding)
    # Its error names the columns that were found.
    return tables.read_columns(source, encoding)


def _is_xml(source: Source) -> bool:
    """XML declares its own encoding, so only its ASCII is looked at."""
    with source.open() as stream:
        return bool(_XML.match(stream.read(1024).decode("ascii", "ignore").replace("\0", "")))
