"""What every writer starts from, and the record of what it leaves out."""

import re
import uuid
from collections.abc import Iterable
from typing import NamedTuple

from curation.formats.entry import Entry
from curation.translation import gettext as _

_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_NEEDS_QUOTES = re.compile('[",]')


class Omission(NamedTuple):
    """`term` is the headword, variant or synonym that was left out."""

    term: str
    reason: str


class Draft:
    """An export being written. `entries` are in a stable order and hold only spellings that fit on a line."""

    def __init__(
        self,
        entries: Iterable[Entry],
        *,
        dictionary: str,
        release: int | None,
        layout: str,
        char_filter: str,
        base_iri: str,
    ) -> None:
        self.dictionary = dictionary
        self.release = release
        self.layout = layout
        self.char_filter = char_filter
        self.base_iri = base_iri
        self.omitted: set[Omission] = set()
        self.entries = [self._tidy(entry) for entry in sorted(entries) if self._writable(entry.term)]

    @property
    def title(self) -> str:
        return self.dictionary if self.release is None else f"{self.dictionary}, release {self.release}"

    def omit(self, term: str, reason: str) -> None:
        self.omitted.add(Omission(term, reason))

    def _writable(self, spelling: str) -> bool:
        if spelling.strip() and not _UNWRITABLE.search(spelling):
            return True
        shown = _UNWRITABLE.sub("\ufffd", spelling)
        self.omit(shown, _("It is empty, or holds a control character or a line break."))
        return False

    def _tidy(self, entry: Entry) -> Entry:
        if all(map(self._writable, entry.variants + entry.synonyms)):
            return entry
        return entry._replace(
            variants=tuple(filter(self._writable, entry.variants)),
            synonyms=tuple(filter(self._writable, entry.synonyms)),
        )


def permanent_id(entry: Entry) -> str:
    return entry.id or str(uuid.uuid5(uuid.NAMESPACE_OID, repr(entry)))


def csv_field(text: str) -> str:
    """Quoted only when it must be."""
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def joined(lines: Iterable[str]) -> str:
    return "\n".join([*lines, ""])
