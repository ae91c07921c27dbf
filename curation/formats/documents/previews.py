"""What the upload page shows of a file before it is sent for good."""

from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from curation.formats.documents.languages import guess_language
from curation.formats.documents.reading import (
    BINARY_FORMATS,
    TEXT_HEADINGS,
    documents_in,
    first_documents,
    is_table,
)
from curation.formats.problems import FileError
from curation.formats.sources import COMPRESSED, Source, walk
from curation.formats.tables import column_key, column_names, read_table
from curation.formats.text import detect_encoding
from curation.translation import gettext as _

_SHOWN_CHARACTERS = 600
_FILES_TRIED = 20


@dataclass(frozen=True)
class Preview:
    """`encoding` is "" for a format that has none to choose, and `language` is "ja", "en" or ""."""

    name: str
    encoding: str = ""
    columns: tuple[str, ...] = ()
    text_column: str = ""
    text: str = ""
    language: str = ""
    # Why there is no text, when the file may still be good.
    note: str = ""


def preview(
    name: str,
    path: Path,
    *,
    text_column: str | None = None,
    encoding: str | None = None,
    partial: bool = False,
) -> Preview:
    """Shows the first readable file, or raises InputError with the first reason why there is none.

    With `partial`, `path` holds only the start of the upload. When no column matches, `text_column` is the
    one with the most text: a suggestion, which has to be passed to `read_documents` to take effect.
    """
    problems: list[FileError] = []
    sources = walk([(name, path)], lambda *skip: problems.append(FileError(*skip)), partial=partial)
    with closing(sources):
        for source in islice(sources, _FILES_TRIED):
            try:
                return _preview(source, text_column, encoding)
            except FileError as error:
                problems.append(error)
    # A zip, a PDF and an Office file are all read from their end.
    if partial and Path(name).suffix.lower() in {*BINARY_FORMATS, ".zip", ".tar", *COMPRESSED}:
        return Preview(
            name, note=_("This file is too large to preview. It is read in full when you upload it.")
        )
    raise problems[0] if problems else FileError(name, _("The folder is empty."))


def _preview(source: Source, text_column: str | None, encoding: str | None) -> Preview:
    columns: list[str] = []
    chosen = ""
    if is_table(source, text_column, encoding):
        wanted = [text_column, *TEXT_HEADINGS] if text_column else TEXT_HEADINGS
        columns = column_names(source, wanted, encoding)
        matches = (name for heading in wanted for name in columns if column_key(name) == column_key(heading))
        chosen = next(matches, "") or _wordiest(source, columns, encoding)
    texts = [document.text for document in first_documents(documents_in(source, chosen, encoding), 5000)]
    return Preview(
        name=source.name,
        encoding="" if source.suffix in BINARY_FORMATS else encoding or detect_encoding(source),
        columns=tuple(columns),
        text_column=chosen,
        text="\n".join(text[:_SHOWN_CHARACTERS] for text in texts)[:_SHOWN_CHARACTERS],
        language=language if (language := guess_language(texts)) in ("ja", "en") else "",
    )


def _wordiest(source: Source, columns: list[str], encoding: str | None) -> str:
    keys = [column_key(column) for column in columns]
    letters = Counter({column: 0 for column in columns if keys.count(column_key(column)) == 1})
    with suppress(FileError):
        for row in islice(read_table(source, (), list(letters), {}, encoding, every_sheet=True), 20):
            letters.update({column: sum(map(str.isalpha, cell[:1000])) for column, cell in row.cells.items()})
    return letters.most_common(1)[0][0] if letters else ""
