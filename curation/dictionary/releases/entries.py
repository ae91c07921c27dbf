"""The accepted terms as entries: as they are now, and as a release froze them."""

import json
from collections.abc import Sequence
from functools import lru_cache

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from curation.dictionary.models import Dictionary, Status, Term
from curation.dictionary.releases.models import Contents, Release
from curation.dictionary.releases.packing import pack_json, unpack_json
from curation.formats.entry import LIST_FIELDS, Entry


def current_revision(dictionary: Dictionary) -> int:
    return Dictionary.objects.values_list("revision", flat=True).get(pk=dictionary.pk)


def live_entries(dictionary: Dictionary) -> list[Entry]:
    return entries_of(dictionary.terms.filter(status=Status.ACCEPTED))


def entries_of(terms: QuerySet[Term]) -> list[Entry]:
    """One statement reads terms and citations, so it sees one moment even while editors write."""
    # Left as text, since Django's own decoding of these takes longer than the query.
    raw = [Cast(name, TextField()) for name in ("uuid", *LIST_FIELDS)]
    plain = "headword pos definition note language citations__text citations__id".split()
    strings = lru_cache(maxsize=1024)(lambda text: tuple(json.loads(text)))
    entries: dict[str, Entry] = {}
    citations: dict[str, list[tuple[int, str]]] = {}
    for row in terms.order_by().values_list(*raw, *plain):
        key, parts, readings, variants, synonyms, term, pos, definition, note, language, cited, order = row
        entries[key] = Entry(
            term,
            strings(parts),
            strings(readings),
            pos,
            strings(variants),
            strings(synonyms),
            definition,
            note,
            (),
            language,
            _with_hyphens(key),
        )
        if cited is not None:
            citations.setdefault(key, []).append((order, cited))
    for key, saved in citations.items():
        entries[key] = entries[key]._replace(citations=tuple(text for _order, text in sorted(saved)))
    return list(entries.values())


def pack_entries(entries: Sequence[Entry]) -> bytes:
    """Column by column, under each field's name, so that a later `Entry` with more fields can read it."""
    return pack_json(dict(zip(Entry._fields, zip(*entries, strict=True), strict=False)))


def released_entries(release: Release) -> list[Entry]:
    columns = unpack_json(Contents.objects.values_list("entries", flat=True).get(release=release))
    for name in columns.keys() & {*LIST_FIELDS, "citations"}:
        columns[name] = map(tuple, columns[name])
    return [Entry(**dict(zip(columns, row, strict=True))) for row in zip(*columns.values(), strict=True)]


def _with_hyphens(uuid: str) -> str:
    """SQLite stores a UUID without them."""
    return uuid if "-" in uuid else f"{uuid[:8]}-{uuid[8:12]}-{uuid[12:16]}-{uuid[16:20]}-{uuid[20:]}"
