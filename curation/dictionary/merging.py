"""Making one entry of two."""

from django.db import transaction
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.dictionary.actions import begin
from curation.dictionary.models import Action, Choice, Dictionary, Status, Term
from curation.dictionary.terms import change_term, current, fields_of, lock
from curation.dictionary.validation import clean_entry
from curation.dictionary.verdicts import OUTCOMES, record
from curation.errors import ConflictError, FieldError

_CHOICE_FOR = {status.value: choice for choice, status in OUTCOMES.items()} | {
    Status.WITHDRAWN.value: Choice.WITHDRAW
}


@transaction.atomic
def merge(dictionary: Dictionary, user: User | None, term: Term, survivor: Term) -> Action:
    """The survivor takes the spellings, synonyms, citations and texts, and the verdict if it has none."""
    lock(dictionary)
    term, survivor = current(term), current(survivor)
    if term == survivor:
        raise FieldError("into", _("Choose another entry to merge it into."))
    if Status.DISPUTED in (term.status, survivor.status):
        raise ConflictError(_("A disputed term waits for an admin's ruling."))
    is_open = survivor.status in (Status.UNDECIDED, Status.HELD)
    if term.status == Status.ACCEPTED != survivor.status and not is_open:
        message = _("%(term)s is accepted and %(survivor)s is not. Accept it first, or merge the other way.")
        raise ConflictError(message % {"term": term.headword, "survivor": survivor.headword})

    action = begin(dictionary, user, Action.Kind.MERGE, subject=f"{term.headword} → {survivor.headword}")
    joined = survivor.entry()._replace(
        variants=(*survivor.variants, *term.spellings),
        synonyms=(*survivor.synonyms, *term.synonyms),
        definition=_both(survivor.definition, term.definition),
        note=_both(survivor.note, term.note),
    )
    fields = fields_of(clean_entry(joined))
    change_term(
        action, survivor, {name: fields[name] for name in ("variants", "synonyms", "definition", "note")}
    )
    for citation in term.citations.exclude(text__in=survivor.citations.values("text")).order_by("pk"):
        citation.pk, citation.term, citation.action = None, survivor, action
        citation.save()
    Term.objects.filter(pk=survivor.pk).update(revision=dictionary.revision)
    if is_open and term.status not in (Status.UNDECIDED, survivor.status):
        record(action, [survivor], _CHOICE_FOR[term.status])
    change_term(action, term, {"merged_into_id": survivor.pk})
    record(action, [term], Choice.MERGE)
    return action


def _both(own: str, other: str) -> str:
    return own if other in own else f"{own}\n{other}"
