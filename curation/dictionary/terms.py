"""Finding terms by spelling, and writing them with all that is derived from their fields."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.common.bulk import batches, insert_rows, let_others_write
from curation.compounds.keys import keys_of
from curation.dictionary.models import Action, Change, Dictionary, Status, Term, TermKey
from curation.errors import ConflictError
from curation.formats.entry import LIST_FIELDS, Entry
from curation.language import language_of, noun_analyser
from curation.language.spelling import fold, kana_order, katakana

# As many terms as can be written without keeping an editor waiting.
BATCH_TERMS = 500

_EDITABLE = ("headword", "language", "readings_confirmed", "pos", "definition", "note", "merged_into_id")
_REWRITTEN = (*_EDITABLE, "revision", "sort_key", "search_text")
_SET_AT_FIRST = ("dictionary_id", "origin_id", "status", "discarded")
_json = json.JSONEncoder(ensure_ascii=False).encode


def lock(dictionary: Dictionary) -> None:
    """Begin a write, inside a transaction. Writers take turns, so revisions become visible in order."""
    last = Dictionary.objects.select_for_update().values_list("revision", flat=True).get(pk=dictionary.pk)
    dictionary.revision, dictionary.changed = last + 1, timezone.now()
    dictionary.save(update_fields=["revision", "changed"])


def current(term: Term) -> Term:
    """The term as it is now that the dictionary is locked."""
    term.refresh_from_db()
    if term.status == Status.MERGED:
        raise ConflictError(_("%(term)s has been merged into another entry.") % {"term": term.headword})
    if term.discarded:
        raise ConflictError(_("Adding %(term)s was undone. Add it again.") % {"term": term.headword})
    return term


def spelling_keys(groups: Sequence[Sequence[str]]) -> list[set[int]]:
    """For each group of spellings, their keys as written and as normalised."""
    forms = [
        fold(form)
        for group in groups
        for spelling in group
        for form in (spelling, noun_analyser(language_of(spelling)).normalise(spelling))
    ]
    keys = iter(keys_of(forms).value.tolist())
    return [{next(keys) for _ in range(2 * len(group))} for group in groups]


def terms_with_keys(dictionary: Dictionary, wanted: Sequence[set[int]]) -> list[set[Term]]:
    by_key: dict[int, list[int]] = defaultdict(list)
    for batch in batches(set().union(*wanted)):
        # Filtering by dictionary here would make SQLite walk the whole dictionary instead of the keys.
        meetings = TermKey.objects.filter(key__in=batch).values_list("key", "term", "term__dictionary")
        for key, pk, owner in meetings:
            if owner == dictionary.pk:
                by_key[key].append(pk)
    terms = {}
    for batch in batches({pk for found in by_key.values() for pk in found}):
        for term in Term.objects.filter(pk__in=batch):
            if term.status != Status.MERGED and not term.discarded:
                term.dictionary = dictionary
                terms[term.pk] = term
    return [{terms[pk] for key in keys for pk in by_key.get(key, ()) if pk in terms} for keys in wanted]


def matching_terms(dictionary: Dictionary, groups: Sequence[Sequence[str]]) -> list[list[Term]]:
    """For each group of spellings, the terms that share a key with it, by likeness to its first spelling."""
    found = terms_with_keys(dictionary, spelling_keys(groups))
    return [by_likeness(terms, group[0]) for group, terms in zip(groups, found, strict=True)]


def find_term(dictionary: Dictionary, spellings: Sequence[str]) -> Term | None:
    return next(iter(matching_terms(dictionary, [spellings])[0]), None)


def by_likeness(terms: set[Term], spelling: str) -> list[Term]:
    def distance(term: Term) -> tuple[bool, bool, bool, int]:
        written_alike = is_written(term, spelling)
        return not written_alike, term.status == Status.UNDECIDED, term.headword != spelling, term.pk

    return sorted(terms, key=distance) if len(terms) > 1 else list(terms)


def is_written(term: Term, spelling: str) -> bool:
    return spelling == term.headword or fold(spelling) in map(fold, term.spellings)


def homographs(term: Term) -> list[Term]:
    """The other entries that meet the same candidates."""
    return [other for other in matching_terms(term.dictionary, [term.spellings])[0] if other != term]


def fields_of(entry: Entry) -> dict[str, Any]:
    """A clean entry as the fields of a term."""
    return {
        "headword": entry.term,
        "language": entry.language,
        "pos": entry.pos,
        "definition": entry.definition,
        "note": entry.note,
        **{name: list(getattr(entry, name)) for name in LIST_FIELDS},
    }


def derive(term: Term) -> Term:
    reading = term.reading
    term.sort_key = f"{kana_order(reading or term.headword)}\x01{reading}\x01{term.headword}".encode()[:600]
    term.search_text = "\n".join(map(searchable, (*term.spellings, reading, *term.synonyms)))
    return term


def searchable(text: str) -> str:
    return katakana(fold(text))


def create_terms(dictionary: Dictionary, fields: Sequence[Mapping[str, Any]]) -> list[Term]:
    """The dictionary must be locked."""
    terms = [derive(Term(**each)) for each in fields]
    insert_terms(dictionary, terms, spelling_keys([term.spellings for term in terms]))
    return terms


def insert_terms(dictionary: Dictionary, terms: Sequence[Term], keys: Sequence[set[int]]) -> None:
    """Save derived terms. The slow work is done by now, as the dictionary must be locked."""
    if not terms:
        return
    for term in terms:
        term.dictionary, term.revision = dictionary, dictionary.revision
    columns = (*_SET_AT_FIRST, *_REWRITTEN)
    insert_rows(Term, ["uuid", *columns, *LIST_FIELDS], [(t.uuid.hex, *_values(t, columns)) for t in terms])
    newest = dictionary.terms.filter(revision=dictionary.revision).order_by("-pk")[: len(terms)]
    for term, pk in zip(reversed(terms), newest.values_list("pk", flat=True), strict=True):
        term.pk, term._state.adding, term._state.db = pk, False, connection.alias
    _insert_keys(terms, keys)


def assign(term: Term, fields: Mapping[str, Any]) -> dict[str, Any]:
    """Set the fields that differ, without saving. Returns what they held."""
    before = {name: getattr(term, name) for name, value in fields.items() if getattr(term, name) != value}
    for name in before:
        setattr(term, name, fields[name])
    return before


def save_changes(action: Action, changed: Sequence[tuple[Term, Mapping[str, Any]]]) -> None:
    """Log and save terms, each with what `assign` returned. The dictionary must be locked."""
    if not (changed := [(term, before) for term, before in changed if before]):
        return
    log, rows = [], []
    for term, before in changed:
        term.revision = action.dictionary.revision
        after = {name: getattr(term, name) for name in before}
        log.append((term.pk, action.pk, term.revision, _json(before), _json(after)))
        rows.append((*_values(derive(term), _REWRITTEN), term.pk))
    insert_rows(Change, ["term_id", "action_id", "revision", "before", "after"], log)
    settings = ", ".join(f"{connection.ops.quote_name(name)} = %s" for name in (*_REWRITTEN, *LIST_FIELDS))
    with connection.cursor() as cursor:
        # `bulk_update` takes over a millisecond a term.
        cursor.executemany(f"UPDATE {Term._meta.db_table} SET {settings} WHERE id = %s", rows)
    _replace_keys([term for term, before in changed if before.keys() & {"headword", "variants"}])


def change_term(action: Action, term: Term, fields: Mapping[str, Any]) -> bool:
    """Log and save the fields that differ, and say whether any did. The dictionary must be locked."""
    before = assign(term, fields)
    save_changes(action, [(term, before)])
    return bool(before)


def derive_stale_keys() -> None:
    """Normalised spellings change with the analyser's dictionary."""
    version = noun_analyser("ja").version()
    for dictionary in Dictionary.objects.exclude(analyser=version):
        for batch in batches(list(dictionary.terms.values_list("pk", flat=True)), BATCH_TERMS):
            with transaction.atomic():
                lock(dictionary)
                _replace_keys(list(Term.objects.filter(pk__in=batch).only("headword", "variants")))
                Term.objects.filter(pk__in=batch).update(revision=dictionary.revision)
            let_others_write()
        Dictionary.objects.filter(pk=dictionary.pk).update(analyser=version)


def _values(term: Term, columns: Sequence[str]) -> list[Any]:
    """The columns and then the lists, ready for the database driver."""
    fields = vars(term)
    return [fields[name] for name in columns] + [
        _json(fields[name]) if fields[name] else "[]" for name in LIST_FIELDS
    ]


def _replace_keys(terms: Sequence[Term]) -> None:
    for batch in batches(terms):
        TermKey.objects.filter(term__in=[term.pk for term in batch]).delete()
        _insert_keys(batch, spelling_keys([term.spellings for term in batch]))


def _insert_keys(terms: Sequence[Term], keys: Sequence[set[int]]) -> None:
    rows = [(term.pk, key) for term, own in zip(terms, keys, strict=True) for key in own]
    insert_rows(TermKey, ["term_id", "key"], rows)
