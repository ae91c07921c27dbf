"""Reading a job's files into documents and passages, and handing the text out in shards."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from xxhash import xxh3_128_hexdigest

from curation.common.bulk import insert_rows
from curation.corpora.models import Analysis, Corpus, Document, Passage
from curation.errors import InputError
from curation.formats import documents
from curation.jobs.work import Work
from curation.language import noun_analyser

PASSAGE_CHARACTERS = 4000
_BATCH_CHARACTERS = 400_000
_BATCH_PASSAGES = 2000
_LISTED = 200


@dataclass
class Report:
    """What became of the files. The lists are cut short, and the counts are not."""

    read: int = 0
    duplicates: int = 0
    skipped: int = 0
    files: list[tuple[str, int, int]] = field(default_factory=list)
    skipped_files: list[tuple[str, str]] = field(default_factory=list)

    def add_file(self, name: str, read: int, duplicates: int) -> None:
        self.read += read
        self.duplicates += duplicates
        if len(self.files) < _LISTED:
            self.files.append((name, read, duplicates))

    def add_skip(self, name: str, reason: str) -> None:
        self.skipped += 1
        if len(self.skipped_files) < _LISTED:
            self.skipped_files.append((name, reason))


class Sharder:
    """Shards start small, so that every core is soon busy, and end small, so that all finish together."""

    def __init__(self, work: Work, analysis: Analysis, language: str) -> None:
        self._work, self._analysis = work, analysis
        self._second = noun_analyser(language).CHARACTERS_A_SECOND
        self._first = self._last = self._length = self._handed_out = 0
        self._done = 0.0

    def add(self, passage: int, length: int, done: float) -> None:
        """`done` is the share of all the text that has been added, as far as it is known."""
        self._first, self._last = self._first or passage, passage
        self._length += length
        to_come = (self._handed_out + self._length) * (1 - done) / max(done, 0.001)
        if self._length >= min(max(min(self._handed_out, to_come / 3), self._second / 8), 3 * self._second):
            self.close(done)

    def close(self, done: float = 1) -> None:
        if self._length:
            shard = self._analysis.shards.create(
                first_passage=self._first, last_passage=self._last, share=done - self._done
            )
            self._work.add_step("tokenise", shard=shard.pk)
        self._handed_out += self._length
        self._first, self._length, self._done = 0, 0, done


class Intake:
    def __init__(self, work: Work, corpus: Corpus, analysis: Analysis, sharder: Sharder) -> None:
        self._work, self._corpus, self._analysis, self._sharder = work, corpus, analysis, sharder
        self._report = Report()
        self._seen = set(corpus.visible_documents().values_list("digest", flat=True))
        self._done = self._done_when_written = 0.0
        # The file being read: its name, its documents' digests, and how many it repeated.
        self._source, self._digests, self._duplicates = "", list[str](), 0
        # What waits to be written. A long document's passages run on over several batches.
        self._documents: list[tuple[Any, ...]] = []
        self._passages: list[tuple[int, str]] = []
        self._waiting_characters = self._last_document = self._last_passage = 0

    def read(self, text_column: str | None, encoding: str | None) -> dict[str, Any]:
        for document in documents.read_documents(
            self._work.files,
            language=self._corpus.language,
            text_column=text_column,
            encoding=encoding,
            on_skip=self._skip,
            on_progress=lambda done: setattr(self, "_done", done),
        ):
            self._add(document)
            self._work.check()
        self._write()
        self._end_file()
        if not self._report.read and not self._report.duplicates:
            reasons = [f"{name}: {reason}" for name, reason in self._report.skipped_files[:3]]
            raise InputError(" ".join(reasons) or _("There are no files to read."))
        return asdict(self._report)

    def _add(self, document: documents.Document) -> None:
        if document.source != self._source:
            self._end_file()
            self._source = document.source
        encoded = document.text.encode()
        # A copy that differs only in its spacing or line breaks is still a copy.
        digest = xxh3_128_hexdigest(encoded.translate(None, b" \t\n").replace("\u3000".encode(), b""))
        if digest in self._seen:
            self._duplicates += 1
            return
        self._seen.add(digest)
        self._digests.append(digest)
        self._documents.append(
            (digest, len(encoded), document.source, document.title[:500], document.identifier[:500])
        )
        for text in _passages(document.text, self._corpus.language):
            self._passages.append((len(self._documents), text))
            self._waiting_characters += len(text)
            if self._waiting_characters >= _BATCH_CHARACTERS or len(self._passages) >= _BATCH_PASSAGES:
                self._write()

    def _write(self) -> None:
        corpus, batch = self._corpus.pk, self._analysis.pk
        with self._work.writing():
            insert_rows(
                Document,
                "corpus_id batch removed digest text_bytes source title identifier".split(),
                [(corpus, batch, False, *document) for document in self._documents],
            )
            added = Document.objects.filter(
                corpus=corpus, batch=batch, removed=False, pk__gt=self._last_document
            )
            ids = [self._last_document, *added.order_by("pk").values_list("pk", flat=True)]
            self._last_passage = Passage.objects.order_by("pk").values_list("pk", flat=True).last() or 0
            insert_rows(
                Passage,
                "corpus_id document_id length text".split(),
                [(corpus, ids[number], len(text), text) for number, text in self._passages],
            )
            written = Passage.objects.filter(corpus=corpus, pk__gt=self._last_passage).order_by("pk")
            for number, (passage, length) in enumerate(written.values_list("pk", "length"), 1):
                gained = (self._done - self._done_when_written) * number / len(self._passages)
                self._sharder.add(passage, length, self._done_when_written + gained)
        self._last_document, self._done_when_written = ids[-1], self._done
        self._documents, self._passages, self._waiting_characters = [], [], 0

    def _skip(self, name: str, reason: str) -> None:
        self._report.add_skip(name, reason)
        if name != self._source:
            return
        # The file broke midway, and half a file would give wrong counts.
        self._write()
        with self._work.writing():
            self._corpus.documents.filter(batch=self._analysis.pk, source=name).update(removed=True)
        self._seen.difference_update(self._digests)
        self._source, self._digests, self._duplicates = "", [], 0

    def _end_file(self) -> None:
        if self._source:
            self._report.add_file(self._source, len(self._digests), self._duplicates)
        self._digests, self._duplicates = [], 0


def _passages(text: str, language: str) -> Iterator[str]:
    start = 0
    if len(text) > PASSAGE_CHARACTERS:
        for offset, _sentence in noun_analyser(language).sentences(text):
            if offset - start >= PASSAGE_CHARACTERS:
                yield text[start:offset]
                start = offset
    yield text[start:]
