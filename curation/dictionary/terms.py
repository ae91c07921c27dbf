"""Finding terms by spelling, and writing them with all that is derived from their fields."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from curation.common.bulk import batches, insert_rows
from curation.compounds.keys import keys_of
from curation.dictionary.models import Action, Change, Dictionary, Status, Term, TermKey
from curation.formats.entry import Entry
from curation.language import language_of, noun_analyser
from curation.language.spelling import fold, kana_order, katakana


def lock(dictionary: Dictionary) -> None:
    """Begin a write, inside a transaction. Writers take turns, so revisions become visible in order."""
    last = Dictionary.objects.select_for_update().values_list("revision", flat=True).get(pk=dictionary.pk)
    dictionary.revision, dictionary.changed = last + 1, timezone.now()
    dictionary.save(update_fields=["revision", "changed"])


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


def matching_terms(dictionary: Dictionary, groups: Sequence[Sequence[str]]) -> list[list[Term]]:
    """For each group of spellings, the terms that share a key with it, by likeness to its first spelling."""
    wanted = spelling_keys(groups)
    by_key: dict[int, set[int]] = defaultdict(set)
    terms: dict[int, Term] = {}
    for batch in batches(set().union(*wanted)):
        # Filtering by dictionary here would make SQLite walk the whole dictionary instead of the keys.
        for found in TermKey.objects.filter(key__in=batch).select_related("term"):
            if found.term.dictionary_id == dictionary.pk and found.term.status != Status.MERGED:
                found.term.dictionary = dictionary
                terms.setdefault(found.term_id, found.term)
                by_key[found.key].add(found.term_id)
    return [
        sorted({terms[pk] for key in keys for pk in by_key[key]}, key=lambda term: _distance(term, group[0]))
        for group, keys in zip(groups, wanted, strict=True)
    ]


def find_term(dictionary: Dictionary, spellings: Sequence[str]) -> Term | None:
    return next(iter(matching_terms(dictionary, [spellings])[0]), None)


def fields_of(entry: Entry) -> dict[str, Any]:
    """A clean entry as the fields of a term."""
    return {
        "headword": entry.term,
        "language": entry.language,
        "pos": entry.pos,
        "definition": entry.definition,
        "note": entry.note,
        **{name: list(getattr(entry, name)) for name in ("parts", "readings", "variants", "synonyms")},
    }


def create_terms(dictionary: Dictionary, fields: Sequence[Mapping[str, Any]]) -> list[Term]:
    """The dictionary must be locked."""
    terms = [_derive(Term(dictionary=dictionary, revision=dictionary.revision, **each)) for each in fields]
    Term.objects.bulk_create(terms)
    _add_keys(terms)
    return terms


def change_term(action: Action, term: Term, fields: Mapping[str, Any]) -> bool:
    """Log and save the fields that differ, and say whether any did. The dictionary must be locked."""
    after = {name: value for name, value in fields.items() if getattr(term, name) != value}
    if not after:
        return False
    Change.objects.create(
        term=term, action=action, before={name: getattr(term, name) for name in after}, after=after
    )
    for name, value in after.items():
        setattr(term, name, value)
    term.revision = action.dictionary.revision
    _derive(term).save(update_fields=[*after, "revision", "sort_key", "search_text"])
    if after.keys() & {"headword", "variants"}:
        term.keys.all().delete()
        _add_keys([term])
    return True


def derive_stale_keys() -> None:
    """Normalised spellings change with the analyser's dictionary."""
    version = noun_analyser("ja").version()
    for dictionary in Dictionary.objects.exclude(analyser=version):
        for batch in batches(list(dictionary.terms.values_list("pk", flat=True))):
            with transaction.atomic():
                lock(dictionary)
                TermKey.objects.filter(term__in=batch).delete()
                _add_keys(list(Term.objects.filter(pk__in=batch)))
                Term.objects.filter(pk__in=batch).update(revision=dictionary.revision)
        Dictionary.objects.filter(pk=dictionary.pk).update(analyser=version)


def _distance(term: Term, spelling: str) -> tuple[bool, bool, bool, int]:
    written_alike = fold(spelling) in map(fold, term.spellings)
    return not written_alike, term.status == Status.UNDECIDED, term.headword != spelling, term.pk


def _derive(term: Term) -> Term:
    reading = "".join(term.readings)
    term.sort_key = f"{kana_order(reading or term.headword)}\x01{reading}\x01{term.headword}".encode()[:600]
    term.search_text = "\n".join(katakana(fold(text)) for text in (*term.spellings, reading, *term.synonyms))
    return term


def _add_keys(terms: Sequence[Term]) -> None:
    keys = spelling_keys([term.spellings for term in terms])
    rows = [(term.pk, key) for term, own in zip(terms, keys, strict=True) for key in own]
    insert_rows(TermKey, ["term_id", "key"], rows)
