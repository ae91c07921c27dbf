"""The predicate thesaurus (述語項構造シソーラス) of Okayama University."""

from collections.abc import Iterator

from curation.formats.problems import FileError
from curation.formats.senses.records import ExampleRecord, SenseRecord
from curation.formats.sources import Source
from curation.formats.tables import column_key, column_names, read_table
from curation.translation import gettext as _

_REQUIRED = ("見出し語", "frame_id", "例文")
_CLASSES = ("大分類１", "大分類２", "中分類", "小分類１", "小分類２")


def recognises(source: Source) -> bool:
    return {"見出し語", "例文"} <= set(map(column_key, column_names(source, _REQUIRED)))


def read(source: Source) -> Iterator[tuple[SenseRecord, ExampleRecord | None]]:
    glosses: dict[str, str] = {}
    for row in read_table(source, _REQUIRED, _CLASSES):
        verb, frame, text = (row.cells[column] for column in _REQUIRED)
        # The published file has a few rows that were emptied, and one whose frame is not yet chosen.
        if not (verb or text) or (verb and not frame):
            continue
        if not verb or not frame.isdecimal():
            raise FileError(source.name, _("A row needs a 見出し語 and a number for its frame_id."), row.line)
        # The first class says only whether a state changes. It tells an editor little unless it stands alone.
        top, *classes = (row.cells[column] for column in _CLASSES)
        gloss = glosses.setdefault(frame, " › ".join(dict.fromkeys(filter(None, classes))) or top)
        span = (len(text) - len(verb), len(text)) if text.endswith(verb) else (None, None)
        yield SenseRecord(verb, frame, gloss), ExampleRecord(verb, (frame,), text, *span) if text else None
