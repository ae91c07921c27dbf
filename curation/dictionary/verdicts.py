"""The verdict log, and how a term's status follows from it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from curation.common.bulk import batches, insert_rows
from curation.dictionary.models import Action, Choice, Dictionary, Status, Term, Verdict

# Where editors differ without being opposed, the first of these that anyone chose decides.
_OUTCOMES = {
    Choice.ACCEPT: Status.ACCEPTED,
    Choice.REJECT: Status.REJECTED,
    Choice.KNOWN: Status.KNOWN,
    Choice.HOLD: Status.HELD,
}
# These act on the entry as a whole, and the next verdict starts afresh.
_CLOSING = {Choice.WITHDRAW.value: Status.WITHDRAWN, Choice.MERGE.value: Status.MERGED}


def status_from(log: Iterable[tuple[int | None, str, bool]]) -> Status:
    """From the user, choice and ruling flag of each verdict that has not been undone, oldest first."""
    standing: dict[int | None, str] = {}
    otherwise = Status.UNDECIDED
    for user, choice, is_ruling in log:
        if is_ruling or choice in _CLOSING:
            standing.clear()
        if choice in _CLOSING:
            otherwise = _CLOSING[choice]
        else:
            standing[user] = choice
    choices = set(standing.values())
    if choices >= {Choice.ACCEPT, Choice.REJECT}:
        return Status.DISPUTED
    return next((status for choice, status in _OUTCOMES.items() if choice in choices), otherwise)


def record(
    action: Action, terms: Sequence[Term], choice: str, reason: str = "", is_ruling: bool = False
) -> None:
    """The dictionary must be locked."""
    columns = "term_id action_id choice reason is_ruling".split()
    insert_rows(Verdict, columns, [(term.pk, action.pk, str(choice), reason, is_ruling) for term in terms])
    statuses = refresh_statuses(action.dictionary, [term.pk for term in terms])
    for term in terms:
        term.status, term.revision = statuses[term.pk], action.dictionary.revision


def refresh_statuses(dictionary: Dictionary, term_ids: Iterable[int]) -> dict[int, Status]:
    """The dictionary must be locked."""
    statuses = {}
    for batch in batches(term_ids):
        logs = defaultdict(list)
        standing = Verdict.objects.filter(term__in=batch, action__undone_by=None).order_by("pk")
        for term, user, choice, is_ruling in standing.values_list(
            "term", "action__user", "choice", "is_ruling"
        ):
            logs[term].append((user, choice, is_ruling))
        statuses.update(found := {term: status_from(logs[term]) for term in batch})
        for status in set(found.values()):
            alike = [term for term in batch if found[term] == status]
            Term.objects.filter(pk__in=alike).update(status=status, revision=dictionary.revision)
    return statuses
