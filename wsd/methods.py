"""Train any of the methods for one verb."""

from collections.abc import Iterable, Sequence

from wsd.clause import Clause
from wsd.combined import Combined
from wsd.counts import Counts
from wsd.decision import UNDECIDED, Example, Explanation, Label, Rival, Settings, Status, VerbModel
from wsd.paper import MostFrequent, Tested
from wsd.thesaurus import Thesaurus

METHODS = ("most-frequent", "fixed-word", "fixed-class", "dagan-word", "dagan-class", "variable", "combined")
_DEFAULTS = Settings()


def train(
    senses: Iterable[str],
    examples: Iterable[Example],
    thesaurus: Thesaurus,
    settings: Settings = _DEFAULTS,
    *,
    complete: bool = True,
) -> VerbModel:
    """`senses` are the verb's keys in the inventory's order; any others in the examples follow them.

    `complete` says that a dictionary listed the senses. If they are only those met in a few examples,
    `combined` leaves room in its confidence for a sense that it has not met.
    """
    return train_on(count(senses, examples, thesaurus), settings, complete=complete)


def count(senses: Iterable[str], examples: Iterable[Example], thesaurus: Thesaurus) -> Counts:
    numbers = {sense: number for number, sense in enumerate(dict.fromkeys(senses))}
    tagged = [(example.clause, numbers.setdefault(example.senses[0], len(numbers))) for example in examples]
    return Counts(list(numbers), tagged, thesaurus)


def train_on(counts: Counts, settings: Settings, *, complete: bool) -> VerbModel:
    """Several methods can share one verb's counts."""
    if settings.method not in METHODS:
        raise ValueError(f"No method is called {settings.method!r}")
    if not counts.senses:
        return _Constant(Explanation(UNDECIDED))
    if settings.method == "combined":
        return Combined(counts, settings, complete)
    if len(counts.senses) == 1:
        only = Rival(counts.senses[0], 1.0, counts.totals[0])
        status = Status.CONFIDENT if complete else Status.SUGGESTION
        return _Constant(Explanation(Label(only.sense, status), (only,)))
    return MostFrequent(counts) if settings.method == "most-frequent" else Tested(counts, settings)


class _Constant:
    def __init__(self, explanation: Explanation) -> None:
        self._explanation = explanation

    def label(self, clauses: Sequence[Clause]) -> list[Label]:
        return [self._explanation.label] * len(clauses)

    def explain(self, clause: Clause) -> Explanation:
        return self._explanation
