"""A table or JSON Lines of `verb`, `sense` and `text`, and maybe `gloss`, `start`, `end`, `document`."""

import re
import unicodedata
from collections.abc import Iterator

from curation.formats.problems import FileError
from curation.formats.records import json_objects
from curation.formats.senses.records import ExampleRecord, SenseRecord
from curation.formats.sources import Source
from curation.formats.tables import JSON_TABLES, Row, column_key, column_names, read_table
from curation.translation import gettext as _

LONGEST_EXAMPLE = 10_000
_ALIASES = {"verb": ("動詞",), "sense": ("語義",), "text": ("例文", "用例", "本文"), "gloss": ("語釈",)}
_TELLING = ("verb", "sense", "動詞", "語義")
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:\.0*)?")


def recognises(source: Source) -> bool:
    return any(column_key(name) in _TELLING for name in column_names(source, _TELLING))


def read(source: Source, test: bool) -> Iterator[tuple[SenseRecord, ExampleRecord | None]]:
    """A row with a gloss and no text lists a sense that has no example."""
    indents = _indents(source)
    for row in read_table(source, ("verb", "sense", "text"), ("gloss", "start", "end", "document"), _ALIASES):
        verb, sense, text, gloss = (row.cells[column] for column in ("verb", "sense", "text", "gloss"))
        if not (verb and sense and (text or gloss)):
            raise FileError(source.name, _("A row needs a verb, a sense, and a text or a gloss."), row.line)
        if max(len(verb), len(sense), len(text)) > LONGEST_EXAMPLE:
            reason = _("An example is one sentence, of at most %(limit)d characters.")
            raise FileError(source.name, reason % {"limit": LONGEST_EXAMPLE}, row.line)
        # Keys may hold spaces themselves, so in a test the whole cell is one of the right answers too.
        senses = tuple(dict.fromkeys(map(_key, [*sense.split(), sense] if test else [sense])))
        if not test and "\n" in sense:
            raise FileError(source.name, _("Only a test file may give an example several senses."), row.line)
        example = None
        if text:
            span = _span(source.name, row, indents.get(text, 0))
            example = ExampleRecord(verb, senses, text, *span, row.cells["document"])
        yield SenseRecord(verb, senses[0], gloss), example


def _key(cell: str) -> str:
    """１, 1.0 and 1 are one sense."""
    number = _WHOLE_NUMBER.fullmatch(unicodedata.normalize("NFKC", cell))
    return number[1] if number else cell


def _indents(source: Source) -> dict[str, int]:
    """Cells come stripped, but offsets count a text's leading spaces."""
    records = json_objects(source, None) if source.suffix in JSON_TABLES else ()
    texts = (value for _line, record in records for value in record.values() if isinstance(value, str))
    return {text.strip(): len(text) - len(text.lstrip()) for text in texts if text[:1].isspace()}


def _span(name: str, row: Row, indent: int) -> tuple[int | None, int | None]:
    if not row.cells["start"] and not row.cells["end"]:
        return None, None
    first, last = _WHOLE_NUMBER.fullmatch(row.cells["start"]), _WHOLE_NUMBER.fullmatch(row.cells["end"])
    if not (first and last and indent <= int(first[1]) < int(last[1]) <= len(row.cells["text"]) + indent):
        reason = _(
            "“start” and “end” must mark the verb in the text, counting characters from 0, or be empty."
        )
        raise FileError(name, reason, row.line)
    return int(first[1]) - indent, int(last[1]) - indent
