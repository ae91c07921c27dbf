"""The verdict log, and how a term's status follows from it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from curation.common.bulk import batches, insert_rows
from curation.dictionary.models import Action, Choice, Dictionary, Status, Term, Verdict

# Where editors differ without being opposed, the first of these that anyone chose decides.
OUTCOMES: dict[str, Status] = {
    Choice.ACCEPT: Status.ACCEPTED,
    Choice.REJECT: Status.REJECTED,
    Choice.KNOWN: Status.KNOWN,
    Choice.HOLD: Status.HELD,
}
# These act on the entry as a whole, and the next verdict starts afresh.
_CLOSING: dict[str, Status] = {Choice.WITHDRAW: Status.WITHDRAWN, Choice.MERGE: Status.MERGED}
_OPPOSED = {Choice.ACCEPT, Choice.REJECT}


class Vote(NamedTuple):
    """A verdict that has not been undone."""

    user: int | None
    choice: str
    is_ruling: bool = False
    is_imported: bool = False


def status_from(log: Iterable[Vote]) -> Status:
    """From a term's votes, oldest first.

    A user's verdict replaces their earlier ones, but a list that they import never replaces their own word.
    """
    standing: dict[tuple[int | None, bool], str] = {}
    otherwise = Status.UNDECIDED
    for user, choice, is_ruling, is_imported in log:
        if is_ruling or choice in _CLOSING:
            standing.clear()
        if choice in _CLOSING:
            otherwise = _CLOSING[choice]
        else:
            standing.pop((user, True), None)
            standing[user, is_imported] = choice
    choices = set(standing.values())
    if choices >= _OPPOSED:
        return Status.DISPUTED
    return next((status for choice, status in OUTCOMES.items() if choice in choices), otherwise)


def votes_on(term_ids: Sequence[int]) -> dict[int, list[Vote]]:
    logs = defaultdict(list)
    standing = Verdict.objects.filter(term__in=term_ids, action__undone_by=None).order_by("pk")
    for term, user, choice, is_ruling, kind in standing.values_list(
        "term", "action__user", "choice", "is_ruling", "action__kind"
    ):
        logs[term].append(Vote(user, choice, is_ruling, kind == Action.Kind.IMPORT))
    return logs


def append_verdicts(
    action: Action, terms: Iterable[Term], choice: str, reason: str = "", is_ruling: bool = False
) -> None:
    """Enough on its own for terms that were just inserted with the status that it gives."""
    columns = "term_id action_id choice reason is_ruling".split()
    insert_rows(Verdict, columns, [(term.pk, action.pk, str(choice), reason, is_ruling) for term in terms])


def record(
    action: Action, terms: Sequence[Term], choice: str, reason: str = "", is_ruling: bool = False
) -> None:
    """The dictionary must be locked."""
    append_verdicts(action, terms, choice, reason, is_ruling)
    statuses = refresh_statuses(action.dictionary, [term.pk for term in terms])
    for term in terms:
        term.status, term.revision = statuses[term.pk], action.dictionary.revision


def refresh_statuses(dictionary: Dictionary, term_ids: Iterable[int]) -> dict[int, Status]:
    """The dictionary must be locked."""
    statuses = {}
    for batch in batches(term_ids):
        logs = votes_on(batch)
        statuses.update(found := {term: status_from(logs[term]) for term in batch})
        for status in set(found.values()):
            alike = [term for term in batch if found[term] == status]
            Term.objects.filter(pk__in=alike).update(status=status, revision=dictionary.revision)
    return statuses
