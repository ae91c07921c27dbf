"""`combined`: the sense prior, corrected by a regression on all arguments, their classes and the context."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wsd import features
from wsd.clause import Argument, Clause
from wsd.counts import Counts
from wsd.decision import Explanation, Label, Settings, Status
from wsd.paper import Tested, rivals

CONFIDENT = 0.85
# In a list of senses drawn from n examples, the next use has a new sense with chance NOVELTY / (n + NOVELTY).
NOVELTY = 0.5
_LARGEST_DIRECT = 400


class Constants(NamedTuple):
    """Shared by all verbs and languages."""

    # The weight of each kind of feature in the likeness of two clauses.
    kinds: tuple[float, ...] = (0.1, 0.2, 0.1, 0.03, 0.05, 0.05, 0.1, 0.05, 0.1, 0.05)
    prior: float = 0.8
    evidence: float = 4.5


CONSTANTS = Constants()


class Combined:
    def __init__(self, counts: Counts, settings: Settings, complete: bool) -> None:
        self._counts = counts
        self._settings = settings._replace(method="variable")
        totals = np.array(counts.totals, float)
        # Without examples, the order of the inventory is all there is to go by.
        prior = totals + 0.5 / np.arange(1, len(totals) + 1)
        self._prior = np.log(prior) * CONSTANTS.prior
        self._coverage = 1.0 if complete else max(totals.sum(), 1) / (max(totals.sum(), 1) + NOVELTY)
        self._learns = np.count_nonzero(totals) > 1
        if self._learns:
            self._fit()

    def label(self, clauses: Sequence[Clause]) -> list[Label]:
        probabilities = self.probabilities(clauses)
        senses = self._counts.senses
        return [
            Label(senses[best], Status.CONFIDENT if chance >= CONFIDENT else Status.SUGGESTION, chance)
            for best, chance in zip(
                probabilities.argmax(1).tolist(), probabilities.max(1).tolist(), strict=True
            )
        ]

    def explain(self, clause: Clause) -> Explanation:
        [label], [shares] = self.label([clause]), self.probabilities([clause])
        climbs = Tested(self._counts, self._settings).climbs(clause) if len(shares) > 1 else ()
        return Explanation(
            label, rivals(self._counts, shares.tolist()), self._decider(clause, shares), climbs
        )

    def probabilities(self, clauses: Sequence[Clause]) -> np.ndarray:
        """Clauses by senses."""
        logits = np.tile(self._prior, (len(clauses), 1))
        if self._learns and clauses:
            logits += CONSTANTS.evidence * self._evidence(clauses)
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return odds * (self._coverage / odds.sum(1, keepdims=True))

    def _decider(self, clause: Clause, shares: np.ndarray) -> Argument | None:
        """The argument whose loss would cost the chosen sense most."""
        arguments, best = clause.arguments, shares.argmax()
        without = [
            clause._replace(arguments=arguments[:i] + arguments[i + 1 :]) for i in range(len(arguments))
        ]
        left = self.probabilities(without)[:, best]
        return arguments[left.argmin()] if arguments and left.min() < shares[best] - 1e-9 else None

    def _fit(self) -> None:
        from scipy import sparse

        clauses, senses = zip(*self._counts.tagged, strict=True)
        batch = features.encode(clauses, self._counts.thesaurus)
        self._keys, columns = np.unique(batch.keys, return_inverse=True)
        scale = np.sqrt(CONSTANTS.kinds)[features.kinds(self._keys)]
        x = sparse.csr_array((batch.weights, (batch.clauses, batch.parts)), (batch.size, batch.part_count))
        x = x @ sparse.csr_array(
            (batch.values * scale[columns], (batch.owners, columns)), (batch.part_count, len(scale))
        )
        y = np.eye(len(self._counts.senses))[list(senses)]
        self._weights = (x.T @ _ridge(x, y - y.mean(0))) * scale[:, None]

    def _evidence(self, clauses: Sequence[Clause]) -> np.ndarray:
        batch = features.encode(clauses, self._counts.thesaurus)
        columns = np.searchsorted(self._keys, batch.keys).clip(max=len(self._keys) - 1)
        seen = self._keys[columns] == batch.keys
        columns, owners, values = columns[seen], batch.owners[seen], batch.values[seen]
        evidence = np.empty((batch.size, self._weights.shape[1]))
        for sense, weights in enumerate(self._weights.T):
            parts = np.bincount(owners, weights[columns] * values, batch.part_count)
            evidence[:, sense] = np.bincount(batch.clauses, parts[batch.parts] * batch.weights, batch.size)
        return evidence


def _ridge(x: Any, y: np.ndarray) -> np.ndarray:
    """Solve (XXᵀ + I) a = y."""
    if len(y) <= _LARGEST_DIRECT:
        return np.linalg.solve((x @ x.T).toarray() + np.eye(len(y)), y)
    from scipy.sparse.linalg import LinearOperator, cg

    def product(flat: np.ndarray) -> np.ndarray:
        return flat + (x @ (x.T @ flat.reshape(y.shape))).ravel()

    return cg(LinearOperator((y.size, y.size), product, dtype=float), y.ravel(), rtol=1e-2)[0].reshape(
        y.shape
    )
