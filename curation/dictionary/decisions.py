"""Deciding on terms, editing them and undoing either. Each call is one action, saved whole or not at all."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.dictionary.models import Action, Choice, Dictionary, Reason, Status, Term
from curation.dictionary.signals import verdicts_changed
from curation.dictionary.terms import change_term, create_terms, fields_of, lock, matching_terms
from curation.dictionary.validation import MAX_LISTED, clean_entry, clean_text
from curation.dictionary.verdicts import record, refresh_statuses
from curation.errors import ConflictError, FieldError
from curation.formats.entry import Entry
from curation.language.spelling import fold

MAX_TERMS = 5000


@transaction.atomic
def decide(
    dictionary: Dictionary,
    user: User | None,
    subjects: Sequence[Entry | Term],
    choice: str,
    *,
    reason: str = "",
    is_ruling: bool = False,
    request: str = "",
) -> Action:
    """A subject is a term, or a clean entry that becomes one unless the dictionary already has it."""
    if is_ruling and user and not user.is_admin:
        raise PermissionDenied(_("Only an admin can rule."))
    if not 0 < len(subjects) <= MAX_TERMS:
        raise FieldError("terms", _("Decide on 1 to %(limit)d terms at a time.") % {"limit": MAX_TERMS})
    reason = clean_text(reason, "reason")
    lock(dictionary)
    if repeated := sent_as(dictionary, user, request):
        return repeated
    first = subjects[0].term if isinstance(subjects[0], Entry) else subjects[0].headword
    action = begin(dictionary, user, Action.Kind.DECISION, subject=first, size=len(subjects), request=request)
    terms = terms_for(
        action, [s for s in subjects if isinstance(s, Entry)], add_spellings=choice == Choice.ACCEPT
    )
    terms += [current(subject) for subject in subjects if isinstance(subject, Term)]
    if (
        choice == Choice.WITHDRAW
        and user
        and not user.is_admin
        and any(t.status == Status.DISPUTED for t in terms)
    ):
        raise ConflictError(_("A disputed term waits for an admin's ruling."))
    record(action, list(dict.fromkeys(terms)), choice, reason, is_ruling)
    return action


@transaction.atomic
def save_term(
    dictionary: Dictionary,
    user: User | None,
    entry: Entry,
    *,
    term: Term | None = None,
    revision: int | None = None,
    confirm_readings: bool = True,
    accept: bool = False,
    replaces: Entry | None = None,
) -> Term:
    """Edit `term`, or add the entry as a new one.

    `revision` is the term's as the editor saw it. `replaces` is a wrongly cut candidate, which is rejected.
    """
    clean = clean_entry(entry)
    fields = {**fields_of(clean), "readings_confirmed": confirm_readings and any(entry.readings)}
    lock(dictionary)
    action = begin(dictionary, user, Action.Kind.EDIT, subject=clean.term)
    twin = _same_term(dictionary, clean, other_than=term)
    if term is None and twin and twin.status == Status.UNDECIDED and not twin.changes.exists():
        term, twin = twin, None
    if twin:
        message = _(
            "%(term)s is already in this dictionary (%(status)s). Edit that entry, or give another reading."
        )
        raise FieldError("term", message % {"term": twin.headword, "status": twin.get_status_display()})
    if term is None:
        [term] = create_terms(dictionary, [fields])
    else:
        term = current(term)
        if revision is not None and term.changes.filter(action__revision__gt=revision).exists():
            raise ConflictError(_("Someone has edited this term since you opened it. Open it again."))
        change_term(action, term, fields)
    if accept:
        record(action, [term], Choice.ACCEPT)
    if replaces and term not in (cut := terms_for(action, [replaces])):
        record(action, cut, Choice.REJECT, Reason.BOUNDARY.value)
    return term


@transaction.atomic
def undo(
    dictionary: Dictionary, user: User | None, action: Action | None = None, request: str = ""
) -> Action:
    """Undo the user's latest action, or the one given. An admin may undo anyone's."""
    lock(dictionary)
    if repeated := sent_as(dictionary, user, request):
        return repeated
    if action and user and action.user_id != user.pk and not user.is_admin:
        raise PermissionDenied(_("You can undo only your own work."))
    target = undoable(dictionary).filter(pk=action.pk).first() if action else latest_action(dictionary, user)
    if target is None:
        raise ConflictError(_("There is nothing to undo."))
    undoing = begin(
        dictionary,
        user,
        Action.Kind.UNDO,
        subject=target.subject,
        size=target.size,
        undoes=target,
        request=request,
    )
    for change in target.changes.order_by("-pk"):
        _revert(undoing, change.term, change.before, change.after)
    refresh_statuses(dictionary, set(target.verdicts.values_list("term", flat=True)))
    return undoing


def undoable(dictionary: Dictionary) -> QuerySet[Action]:
    return dictionary.actions.filter(undone_by=None).exclude(kind=Action.Kind.UNDO)


def latest_action(dictionary: Dictionary, user: User | None) -> Action | None:
    """What the undo key would undo. An import is too large to go by one key."""
    return undoable(dictionary).filter(user=user).exclude(kind=Action.Kind.IMPORT).order_by("pk").last()


def affected_terms(action: Action) -> QuerySet[Term]:
    done = action.undoes or action
    return Term.objects.filter(Q(pk__in=done.verdicts.values("term")) | Q(pk__in=done.changes.values("term")))


def begin(dictionary: Dictionary, user: User | None, kind: str, **fields: Any) -> Action:
    """The dictionary must be locked."""
    transaction.on_commit(lambda: verdicts_changed.send_robust(Action, dictionary=dictionary), robust=True)
    return Action.objects.create(
        dictionary=dictionary, user=user, kind=kind, revision=dictionary.revision, **fields
    )


def current(term: Term) -> Term:
    """The term as it is now that the dictionary is locked."""
    term.refresh_from_db()
    if term.status == Status.MERGED:
        raise ConflictError(_("%(term)s has been merged into another entry.") % {"term": term.headword})
    return term


def terms_for(action: Action, entries: Sequence[Entry], add_spellings: bool = False) -> list[Term]:
    """The term of each entry, made if need be. The dictionary must be locked."""
    matches = matching_terms(action.dictionary, [(entry.term, *entry.variants) for entry in entries])
    terms = []
    new: dict[str, dict[str, Any]] = {}
    for entry, found in zip(entries, matches, strict=True):
        if not found:
            new.setdefault(fold(entry.term), fields_of(entry))
            continue
        terms.append(term := found[0])
        if add_spellings and entry.term not in term.spellings and len(term.variants) < MAX_LISTED:
            change_term(action, term, {"variants": [*term.variants, entry.term]})
    return terms + create_terms(action.dictionary, list(new.values()))


def sent_as(dictionary: Dictionary, user: User | None, request: str) -> Action | None:
    sent = Action.objects.filter(request=request) if request else []
    return next((a for a in sent if (a.dictionary_id, a.user_id) == (dictionary.pk, user and user.pk)), None)


def _same_term(dictionary: Dictionary, entry: Entry, other_than: Term | None) -> Term | None:
    """Homographs with different readings are different terms."""
    for term in matching_terms(dictionary, [[entry.term]])[0]:
        reads_alike = (
            not term.readings or not entry.readings or "".join(term.readings) == "".join(entry.readings)
        )
        if term != other_than and fold(term.headword) == fold(entry.term) and reads_alike:
            return term
    return None


def _revert(action: Action, term: Term, before: dict[str, Any], after: dict[str, Any]) -> None:
    """A field edited since is left alone. The spelling's fields go back together or not at all."""
    spelling = {"headword", "language", "parts", "readings", "readings_confirmed"}
    edited = {name for name, value in after.items() if getattr(term, name) != value}
    fields = {name: value for name, value in before.items() if name not in edited}
    parts, readings = fields.get("parts", term.parts), fields.get("readings", term.readings)
    spells = "".join(parts) == "".join(fields.get("headword", term.headword).split())
    if edited & spelling or not spells or len(readings) not in (0, len(parts)):
        fields = {name: value for name, value in fields.items() if name not in spelling}
    change_term(action, term, fields)
