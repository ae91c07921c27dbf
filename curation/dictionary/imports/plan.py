"""What a batch of rows would do to a dictionary. Planning writes nothing and needs no lock."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from curation.compounds.keys import keys_of
from curation.dictionary.imports.rows import Problem, Row, refusal
from curation.dictionary.models import Action, Change, Choice, Citation, Dictionary, Status, Term
from curation.dictionary.readings import Stated, correctable, corrections, read_alike
from curation.dictionary.terms import (
    assign,
    by_likeness,
    derive,
    fields_of,
    is_written,
    spelling_keys,
    terms_with_keys,
)
from curation.dictionary.validation import MAX_LISTED
from curation.dictionary.verdicts import OUTCOMES, Vote, status_from, votes_on
from curation.language.spelling import fold


@dataclass(slots=True)
class Item:
    """A term, changed in memory as its rows ask."""

    term: Term
    row: Row
    is_new: bool
    is_homograph: bool = False
    repeats: int = 0
    before: dict[str, Any] = field(default_factory=dict)
    citations: list[str] = field(default_factory=list)
    # What the import's verdict would make of it. Empty if it needs none.
    status: str = ""
    # The list says something that an editor has since overruled, and the editor's word stands.
    is_overruled: bool = False

    @property
    def has_work(self) -> bool:
        return bool(self.is_new or self.before or self.citations or self.status)


class Plan:
    def __init__(
        self, dictionary: Dictionary, groups: dict[str, list[Row]], vote: Vote, action: Action | None
    ) -> None:
        """`action` is the import's own, once it has written something."""
        self.revision = Dictionary.objects.filter(pk=dictionary.pk).values_list("revision", flat=True).first()
        self.keys = keys_of(list(groups)).value.tolist()
        self._items: dict[UUID, Item] = {}
        found = terms_with_keys(dictionary, [{key} for key in self.keys])
        self._by_id = self._named_terms(groups, {term.uuid: term for terms in found for term in terms})
        own = [term for term in self._by_id.values() if term.dictionary_id == dictionary.pk]
        self.term_ids = [term.pk for term in own]
        self._replaced = _replaced_by_editors(self.term_ids)
        for (spelling, rows), terms in zip(groups.items(), found, strict=True):
            # As in the dry run, a row is not swallowed by a variant that another row has just brought.
            alike = {
                term
                for term in terms
                if (action is None or term.origin_id != action.pk or fold(term.headword) == spelling)
                and is_written(term, rows[0].stated.entry.term)
            }
            self._meet(dictionary, rows, alike)
        self.items = list(self._items.values())
        self._judge(vote)
        self.new = [derive(item.term) for item in self.items if item.is_new]
        self.new_keys = spelling_keys([term.spellings for term in self.new])

    @staticmethod
    def _named_terms(groups: dict[str, list[Row]], known: dict[UUID, Term]) -> dict[UUID, Term]:
        """`known`, and the terms of any dictionary whose ids the rows carry."""
        ids = {uuid for rows in groups.values() for row in rows if (uuid := _uuid(row.stated.entry.id))}
        return known | Term.objects.in_bulk(ids - known.keys(), field_name="uuid")

    def _meet(self, dictionary: Dictionary, rows: Sequence[Row], existing: set[Term]) -> None:
        added: list[Term] = []
        listed_readings = {row.stated.reading for row in rows}
        # A row with no reading should join a row that has one, and not leave a guess beside it.
        for row in sorted(rows, key=lambda row: not row.stated.has_reading):
            stated = row.stated
            alike = by_likeness(existing, stated.entry.term) + added
            uuid = _uuid(stated.entry.id)
            named = self._by_id.get(uuid) if uuid else None
            term = (
                self._if_renamed(dictionary, named, stated)
                or read_alike(alike, stated)
                or next((each for each in alike if self._was_read(each, stated.reading)), None)
                or correctable([each for each in alike if each.reading not in listed_readings - {""}])
            )
            if term is not None:
                self._update(term, row)
                continue
            term = Term(**fields_of(stated.entry), readings_confirmed=stated.has_reading)
            if uuid and not named and uuid not in self._items:
                term.uuid = uuid
            citations = list(dict.fromkeys(stated.entry.citations))
            self._items[term.uuid] = Item(term, row, True, is_homograph=bool(alike), citations=citations)
            added.append(term)

    def _if_renamed(self, dictionary: Dictionary, named: Term | None, stated: Stated) -> Term | None:
        """An id alone is not enough: a copied line of JSON keeps its id, but is another term."""
        is_live = named and named.dictionary_id == dictionary.pk and named.status != Status.MERGED
        return named if named and is_live and self._was(named, "headword", stated.entry.term) else None

    def _update(self, term: Term, row: Row) -> None:
        if item := self._items.get(term.uuid):
            item.repeats += 1
        else:
            item = self._items[term.uuid] = Item(term, row, is_new=False)
        stated, entry = row.stated, row.stated.entry
        # A variant's row only fills gaps, or it and the headword's would take turns with each import.
        is_headword = fold(entry.term) == fold(term.headword)
        texts = [name for name in ("definition", "note") if is_headword or not getattr(term, name)]
        fields = {name: text for name in texts if (text := getattr(entry, name))}
        if stated.has_pos and entry.term == term.headword:
            fields["pos"] = entry.pos
        offered = {
            "variants": (*entry.variants, entry.term) if item.is_new else entry.variants,
            "synonyms": entry.synonyms,
        }
        division = {} if self._was_read(term, stated.reading) else corrections(term, stated)
        wanted = {name: value for name, value in (fields | division).items() if getattr(term, name) != value}
        overruled = {name for name, value in wanted.items() if self._was(term, name, value)}
        if overruled & {"parts", "readings"}:
            overruled |= division.keys()
        wanted = {name: value for name, value in wanted.items() if name not in overruled}
        taken = {*term.spellings, *term.synonyms}
        for name, spellings in offered.items():
            fresh = [spelling for spelling in dict.fromkeys(spellings) if spelling not in taken]
            removed = {each for old in self._replaced.get(term.pk, ()) for each in old.get(name, ())}
            if removed.intersection(fresh):
                overruled.add(name)
            wanted[name] = [*getattr(term, name), *(each for each in fresh if each not in removed)]
            taken.update(wanted[name])
            if len(wanted[name]) > MAX_LISTED:
                reason = _("List at most %(limit)d.") % {"limit": MAX_LISTED}
                raise refusal([Problem(row.file, row.line, f"{name}: {reason}")], 1)
        first = assign(term, wanted) | item.before
        item.before = {name: value for name, value in first.items() if getattr(term, name) != value}
        item.citations = list(dict.fromkeys([*item.citations, *entry.citations]))
        item.is_overruled |= bool(overruled) or self._was_read(term, stated.reading)

    def _was(self, term: Term, name: str, value: Any) -> bool:
        """Whether an editor has changed the field from this value, so that the list is merely out of date."""
        edits = self._replaced.get(term.pk, ())
        return name != "readings_confirmed" and any(name in old and old[name] == value for old in edits)

    def _was_read(self, term: Term, reading: str) -> bool:
        edits = self._replaced.get(term.pk, ()) if reading not in ("", term.reading) else ()
        return any("".join(old.get("readings", ())) == reading for old in edits)

    def _judge(self, vote: Vote) -> None:
        existing = [item for item in self.items if not item.is_new]
        wanted = OUTCOMES[vote.choice]
        logs = votes_on([item.term.pk for item in existing if item.term.status != wanted])
        citing = Citation.objects.filter(term__in=[item.term.pk for item in existing if item.citations])
        cited = set(citing.values_list("term", "text"))
        for item in self.items:
            term = item.term
            item.citations = [
                text for text in item.citations if text.strip() and (term.pk, text) not in cited
            ]
            if item.is_new:
                term.status = item.status = wanted.value
            elif term.status == wanted:
                continue
            elif _stands(term, logs[term.pk], vote):
                item.is_overruled = True
            elif (status := status_from([*logs[term.pk], vote])) != term.status:
                item.status = status


def _stands(term: Term, log: Sequence[Vote], vote: Vote) -> bool:
    """Whether the term's status is beyond this import's reach."""
    if vote.choice == Choice.KNOWN:
        return term.status != Status.UNDECIDED
    imported = [each.choice for each in log if each.is_imported]
    # What has happened since the same verdict was last imported is the editors' answer to it.
    return term.status == Status.WITHDRAWN or imported[-1:] == [vote.choice]


def _replaced_by_editors(term_ids: Sequence[int]) -> dict[int, list[dict[str, Any]]]:
    edits = Change.objects.filter(term__in=term_ids, action__undone_by=None)
    edits = edits.exclude(action__kind__in=[Action.Kind.IMPORT, Action.Kind.UNDO])
    replaced = defaultdict(list)
    for term, before in edits.values_list("term", "before"):
        replaced[term].append(before)
    # So that the row of an entry that was merged away does not bring it back as a homograph.
    absorbed = Term.objects.filter(merged_into__in=term_ids)
    for term, readings in absorbed.values_list("merged_into", "readings"):
        replaced[term].append({"readings": readings})
    return replaced


def _uuid(text: str) -> UUID | None:
    if text:
        with suppress(ValueError):
            return UUID(text)
    return None
