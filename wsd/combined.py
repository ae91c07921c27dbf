"""`combined`: the sense prior, corrected by a regression on all arguments, their classes and the context."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wsd import features
from wsd.clause import Argument, Clause
from wsd.counts import Counts
from wsd.decision import Explanation, Label, Settings, Status
from wsd.features import Kind
from wsd.paper import Tested, rivals

CONFIDENT = 0.85
# In a list of senses drawn from n examples, the next use has a new sense with chance NOVELTY / (n + NOVELTY).
NOVELTY = 0.5
_LARGEST_DIRECT = 400
# Shared by all verbs and languages. benchmarks/sense_constants.py fits them on verbs that no table reports.
LIKENESS = {
    Kind.WORD: 0.0056,
    Kind.CLASS: 0.16,
    Kind.LETTER: 0.011,
    Kind.ANY_WORD: 0.0089,
    Kind.ANY_CLASS: 0.012,
    Kind.ANY_LETTER: 0.012,
    Kind.NEAR_WORD: 0.58,
    Kind.NEAR_CLASS: 0.29,
    Kind.NEAR_LETTER: 0.18,
    Kind.RELATION: 0.043,
    Kind.FRAME: 0.034,
    Kind.CUE: 0.024,
    Kind.EDGE: 0.13,
    Kind.PAIR: 0.72,
    Kind.TOPIC: 0.76,
}
EVIDENCE = 3.11
RARITY = 0.44


class Combined:
    def __init__(self, counts: Counts, settings: Settings, complete: bool) -> None:
        self._counts = counts
        self._settings = settings._replace(method="variable")
        totals = np.array(counts.totals, float)
        # Without examples, the order of the inventory is all there is to go by.
        prior = totals + 0.5 / np.arange(1, len(totals) + 1)
        self._prior = np.log(prior)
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
            logits[:, self._taught] += self._evidence(clauses)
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
        clauses, senses = zip(*self._counts.tagged, strict=True)
        x, self._keys = features.matrix(clauses, self._counts.thesaurus)
        scale = np.sqrt([LIKENESS[kind] for kind in Kind])[features.kinds(self._keys)]
        x.data *= scale[x.indices]
        self._taught = np.flatnonzero(self._counts.totals)
        y = np.equal.outer(senses, self._taught).astype(float)
        shares = y.mean(0)
        self._weights = (x.T @ _ridge(x, y - shares)) * scale[:, None] * (EVIDENCE / shares**RARITY)

    def _evidence(self, clauses: Sequence[Clause]) -> np.ndarray:
        """Clauses by the senses that have examples."""
        evidence = np.zeros((len(self._taught), len(clauses)))
        for (rows, parts, weights), size, (owners, keys, values) in features.encode(
            clauses, self._counts.thesaurus
        ):
            columns = np.searchsorted(self._keys[:-1], keys)
            seen = np.flatnonzero(self._keys[columns] == keys)
            columns, owners, values = columns[seen], owners[seen], values[seen]
            for sums, coefficients in zip(evidence, self._weights.T, strict=True):
                by_part = np.bincount(owners, coefficients[columns] * values, size)
                sums += np.bincount(rows, by_part[parts] * weights, len(clauses))
        return evidence.T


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
