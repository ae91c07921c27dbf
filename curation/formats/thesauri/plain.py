"""A table of `word` and `class`, where a class is a path such as 自然/動物/鳥."""

import re

from curation.formats.problems import FileError
from curation.formats.sources import Source
from curation.formats.tables import column_key, column_names, read_table
from curation.formats.thesauri.draft import Draft
from curation.translation import gettext as _

_ALIASES = {"word": ("単語", "語", "見出し語"), "class": ("分類", "クラス")}
_HEADINGS = [heading for column, others in _ALIASES.items() for heading in (column, *others)]


def recognises(source: Source) -> bool:
    return any(column_key(name) in _HEADINGS for name in column_names(source, _HEADINGS))


def read(source: Source, draft: Draft) -> None:
    for row in read_table(source, ("word", "class"), aliases=_ALIASES):
        word = row.cells["word"]
        path = [step.strip() for step in re.split("[/／]", row.cells["class"].strip("/／"))]
        if not word or not all(path):
            reason = _("A row needs a word and a class, such as “sparrow” and “nature/animal/bird”.")
            raise FileError(source.name, reason, row.line)
        # The word 鳥 in 自然/動物 is not the class 自然/動物/鳥, so its key differs.
        steps = [*zip(path, path, strict=True), ((word,), word)]
        draft.words.append((word, draft.add_path(steps, (source.name, row.line))))
