"""How one set of terms differs from the release before it."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from curation.dictionary.models import Dictionary
from curation.dictionary.releases.entries import live_entries, released_entries
from curation.dictionary.releases.models import Contents, Release
from curation.dictionary.releases.packing import unpack_json
from curation.formats.entry import Entry

KINDS = ("removed", "changed", "added")


class Difference(NamedTuple):
    """For a changed term, `fields` has each field's value before and after."""

    change: str
    id: str
    term: str
    fields: dict[str, dict[str, Any]]


def compare(before: Sequence[Entry], after: Sequence[Entry]) -> list[Difference]:
    """Removals come first, as they are the likeliest to surprise."""
    old, new = ({entry.id: entry for entry in entries} for entries in (before, after))
    groups = (
        [Difference("removed", key, entry.term, {}) for key, entry in old.items() if key not in new],
        [
            Difference("changed", key, entry.term, _changed_fields(old[key], entry))
            for key, entry in new.items()
            if old.get(key, entry) != entry
        ],
        [Difference("added", key, entry.term, {}) for key, entry in new.items() if key not in old],
    )
    return [difference for group in groups for difference in sorted(group, key=attrgetter("term", "id"))]


def since_last_release(dictionary: Dictionary, entries: Sequence[Entry]) -> list[Difference]:
    last = dictionary.releases.first()
    return compare(released_entries(last) if last else [], entries)


def differences_of(dictionary: Dictionary, release: Release | None) -> list[Difference]:
    """Without a release, what the next one would change."""
    if release is None:
        return since_last_release(dictionary, live_entries(dictionary))
    packed = Contents.objects.values_list("differences", flat=True).get(release=release)
    return list(map(Difference._make, unpack_json(packed)))


def _changed_fields(old: Entry, new: Entry) -> dict[str, dict[str, Any]]:
    return {
        name: {"before": before, "after": after}
        for name, before, after in zip(Entry._fields, old, new, strict=True)
        if before != after
    }
