"""SemCor, in NLTK's XML edition."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from curation.formats.problems import FileError
from curation.formats.senses.records import ExampleRecord, SenseRecord
from curation.formats.sources import Source
from curation.translation import gettext as _

_QUOTES = {"``": "“", "''": "”"}
_CLOSES_UP = re.compile(r"[.,;:?!)”]$|'|n't$")


def recognises(source: Source) -> bool:
    return source.suffix == ".xml" and b"<contextfile" in source.open().read(2**10)


def read(source: Source, test: bool) -> Iterator[tuple[SenseRecord, ExampleRecord]]:
    """Verbs whose sense is in WordNet 3.0. One tagged with two senses can test a method but not teach it."""
    from lxml import etree

    document = PurePosixPath(source.name).stem
    try:
        for _event, sentence in etree.iterparse(source.open(), tag="s", resolve_entities=False):
            text, spans = _text(sentence)
            for word, span in zip(sentence, spans, strict=True):
                lemma, tags = word.get("lemma"), (word.get("lexsn") or "").split(";")
                keys = tuple(f"{lemma}%{tag}" for tag in tags if tag.startswith("2:"))
                if lemma and keys and "0" not in word.get("wnsn", "").split(";") and (test or len(tags) == 1):
                    verb = lemma.replace("_", " ")
                    yield SenseRecord(verb, keys[0]), ExampleRecord(verb, keys, text, *span, document)
            sentence.clear()
    except etree.XMLSyntaxError as error:
        raise FileError(
            source.name, _("This is not well-formed XML. Download it again."), error.lineno
        ) from error


def _text(sentence: Any) -> tuple[str, list[tuple[int, int]]]:
    """The sentence as it would be written, and where each of its words lies."""
    text, spans = "", []
    for element in sentence:
        word = (element.text or "").replace("_", " ")
        word = _QUOTES.get(word, word)
        if text and not _CLOSES_UP.match(word) and text[-1] not in "(“":
            text += " "
        spans.append((len(text), len(text) + len(word)))
        text += word
    return text, spans
