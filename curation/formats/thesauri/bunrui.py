"""Bunrui Goi Hyo (分類語彙表), in the layout of NINJAL's `bunruidb.txt`."""

import re
import unicodedata
from itertools import dropwhile, islice

from curation.formats.problems import FileError
from curation.formats.sources import Source
from curation.formats.tables import read_cells
from curation.formats.thesauri.draft import Draft
from curation.translation import gettext as _

NAME = "Bunrui Goi Hyo"
_COLUMNS = 15
_SEPARATORS = ("＊", "*")
# A spreadsheet drops the zeros from 1.1000.
_CLASS_NUMBER = re.compile(r"([1-4])(?:\.(\d{1,4}))?")
# Readings and notes in brackets, and the dashes and dots that mark an affix. ー is a letter.
_DECORATION = re.compile(
    r"[（(〔［\[〈＜《][^（(〔［\[〈＜《]*?[）)〕］\]〉＞》]|^[-−－―‐…〜～]+|[-−－―‐…〜～]+$"
)


def recognises(source: Source) -> bool:
    return any(_is_entry(cells) for _line, cells in islice(read_cells(source), 20))


def read(source: Source, draft: Draft) -> None:
    draft.class_depth = 3
    # Only a title or a header may come before the first entry, and neither starts with a record number.
    for line, cells in dropwhile(
        lambda row: not row[1][0].isdecimal() and not _is_entry(row[1]), read_cells(source)
    ):
        if len(cells) > 12 and cells[12] in _SEPARATORS:
            continue
        if not _is_entry(cells) or not cells[12]:
            reason = _(
                "A row of Bunrui Goi Hyo has 15 columns, with a class number such as 1.3101 in the 8th, "
                "numbers in the next three and the word in the 13th."
            )
            raise FileError(source.name, reason, line)
        kind, _dot, digits = unicodedata.normalize("NFKC", cells[7]).partition(".")
        number = f"{kind}.{digits:0<4}"
        paragraph, part, place = map(int, cells[8:11])
        word = _DECORATION.sub("", cells[12]).strip() or cells[12]
        steps = [
            ("", "分類語彙表"),
            *(
                (number[:size], f"{number[:size]} {name}")
                for size, name in zip((1, 3, 4, 6), cells[3:7], strict=True)
            ),
            # Paragraphs have no names, so their first word stands for them.
            (paragraph, f"{number}-{paragraph:02} {word}…"),
            (part, f"{number}-{paragraph:02}-{part:02} {word}…"),
            (place, word),
        ]
        leaf = draft.add_path(steps, (source.name, line))
        draft.words.append((word, leaf))


def _is_entry(cells: list[str]) -> bool:
    return (
        len(cells) >= _COLUMNS
        and not any(cells[_COLUMNS:])
        and bool(_CLASS_NUMBER.fullmatch(unicodedata.normalize("NFKC", cells[7])))
        and all(cell.isdecimal() and len(cell) < 9 for cell in cells[8:11])
    )
