"""From files to documents: which reader takes which file, and what happens when one fails."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path, PurePosixPath

from curation.formats.documents.aozora import without_ruby
from curation.formats.documents.document import Document
from curation.formats.documents.languages import check_language
from curation.formats.documents.markup import read_html, read_markdown
from curation.formats.documents.pdf import read_pdf
from curation.formats.documents.word import read_docx
from curation.formats.documents.wrapping import unwrap
from curation.formats.limits import limits
from curation.formats.problems import FileError, empty
from curation.formats.sources import OnSkip, Source, walk
from curation.formats.spreadsheets import SPREADSHEETS
from curation.formats.tables import JSON_TABLES, column_key, read_table
from curation.formats.text import check_length, codec_named, decoded_chunks, read_text, storable
from curation.translation import gettext as _

TEXT_HEADINGS = ("text", "本文")
_TABLES = {".csv", ".tsv", *JSON_TABLES, *SPREADSHEETS}
BINARY_FORMATS = {".docx", ".pdf", *SPREADSHEETS}
_JUDGED_CHARACTERS = 500_000


def _read_plain(source: Source, encoding: str | None) -> tuple[str, str]:
    return "", unwrap(storable(read_text(source, encoding)))


# Each gives the title, if the file has one, and the text.
_READERS: dict[str, Callable[[Source, str | None], tuple[str, str]]] = {
    **dict.fromkeys(["", ".txt", ".text", ".log", ".utf8", ".sjis", ".euc"], _read_plain),
    **dict.fromkeys([".md", ".markdown"], read_markdown),
    **dict.fromkeys([".html", ".htm", ".xhtml"], read_html),
    ".docx": lambda source, encoding: read_docx(source),
    ".pdf": lambda source, encoding: read_pdf(source),
}
SUFFIXES = sorted({*_READERS, *_TABLES, ".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz"} - {""})


def read_documents(
    files: Iterable[tuple[str, Path]],
    *,
    language: str,
    text_column: str | None = None,
    encoding: str | None = None,
    on_skip: OnSkip,
    on_progress: Callable[[float], None] | None = None,
) -> Iterator[Document]:
    """Streams the documents of every file. Only a bad option or a whole-upload limit raises InputError.

    A file that breaks midway calls `on_skip` with the `source` of the documents it has already given, which
    the caller drops. `on_progress` gets a rising fraction, a thousand times at most.
    """
    if encoding:
        codec_named(encoding)
    reported = 0.0
    for source in walk(files, on_skip):
        for document in _sound_documents(source, language, text_column, encoding, on_skip):
            yield document
            if on_progress and reported + 0.001 <= (done := source.progress()) < 1:
                on_progress(reported := done)
    if on_progress:
        on_progress(1.0)


def _sound_documents(
    source: Source, language: str, text_column: str | None, encoding: str | None, on_skip: OnSkip
) -> Iterator[Document]:
    try:
        documents = documents_in(source, text_column, encoding)
        opening = first_documents(documents, _JUDGED_CHARACTERS)
        check_language(source.name, [document.text for document in opening], language)
        yield from chain(opening, documents)
    except FileError as error:
        on_skip(source.name, error.reason)


def first_documents(documents: Iterator[Document], characters: int) -> list[Document]:
    taken = []
    while characters > 0 and (document := next(documents, None)):
        taken.append(document)
        characters -= len(document.text) + 10
    return taken


def documents_in(source: Source, text_column: str | None, encoding: str | None) -> Iterator[Document]:
    """At least one document, or FileError."""
    if not source.open().read(1):
        raise empty(source.name)
    longest = limits().document_characters
    found = False
    table = is_table(source, text_column, encoding)
    parts = _rows(source, text_column, encoding) if table else _whole(source, encoding)
    for title, text, identifier in parts:
        check_length(source.name, len(text), longest)
        if text := without_ruby(text).strip():
            found = True
            yield Document(source.name, title, text, identifier)
    if not found:
        raise FileError(source.name, _("The file is empty: it holds no text."))


def is_table(source: Source, text_column: str | None, encoding: str | None) -> bool:
    if source.suffix != ".txt" or b"\t" not in source.open().read(1000):
        return source.suffix in _TABLES
    # Excel gives a tab-separated table the suffix .txt.
    headings = next(decoded_chunks(source, encoding), "").partition("\n")[0].split("\t")
    wanted = map(column_key, [text_column] if text_column else TEXT_HEADINGS)
    return len(headings) > 1 and not set(wanted).isdisjoint(map(column_key, headings))


def _whole(source: Source, encoding: str | None) -> Iterator[tuple[str, str, str]]:
    # What follows the dot in "minutes 2024.04" or "v1.2 notes" is part of the name.
    suffix = source.suffix if source.suffix[1:].isalnum() and not source.suffix[1:].isdecimal() else ""
    if suffix not in _READERS:
        reason = _(
            "%(suffix)s files are binary or in a format that is not supported. "
            "Save the text as .txt, .md, .html, .jsonl, .csv, .xlsx, .docx or .pdf."
        )
        raise FileError(source.name, reason % {"suffix": suffix})
    title, text = _READERS[suffix](source, encoding)
    path = PurePosixPath(source.name)
    yield " ".join(storable(title).split()) or (path.stem if suffix else path.name), text, ""


def _rows(source: Source, text_column: str | None, encoding: str | None) -> Iterator[tuple[str, str, str]]:
    column = text_column or TEXT_HEADINGS[0]
    optional = [name for name in ("title", "id") if name != column_key(column)]
    aliases: dict[str, Sequence[str]] = {"title": ("タイトル", "題名")} if "title" in optional else {}
    aliases[column] = () if text_column else TEXT_HEADINGS[1:]
    for row in read_table(source, [column], optional, aliases, encoding, every_sheet=True):
        yield row.cells.get("title", ""), unwrap(row.cells[column]), row.cells.get("id", "")
