"""`combined`: the sense prior, corrected by a regression on all arguments, their classes and the context."""

from collections.abc import Sequence

import numpy as np

from wsd import features, regression
from wsd.clause import Argument, Clause
from wsd.constants import NOVELTY, constants_for
from wsd.counts import Counts
from wsd.decision import Explanation, Label, Settings, Status
from wsd.paper import Tested, rivals

CONFIDENT = 0.9
# The order of the inventory counts as this much of an example for the first sense, half that for the second.
_FIRST_LISTED = 0.3


class Combined:
    def __init__(self, counts: Counts, settings: Settings, complete: bool) -> None:
        self._counts = counts
        self._settings = settings._replace(method="variable")
        totals = np.array(counts.totals, float)
        prior = totals + _FIRST_LISTED / np.arange(1, len(totals) + 1)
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
        return regression.softmax(logits) * self._coverage

    def _decider(self, clause: Clause, shares: np.ndarray) -> Argument | None:
        """The argument whose loss would cost the chosen sense most."""
        arguments, best = clause.arguments, shares.argmax()
        without = [
            clause._replace(
                arguments=tuple(other for other in arguments if other is not argument),
                context=tuple(word for word in clause.context if word not in argument.nouns),
            )
            for argument in arguments
        ]
        left = self.probabilities(without)[:, best]
        return arguments[left.argmin()] if arguments and left.min() < shares[best] - 1e-9 else None

    def _fit(self) -> None:
        clauses, senses = zip(*self._counts.tagged, strict=True)
        x, self._keys = features.matrix(clauses, self._counts.thesaurus)
        evidence, rarity, likeness = constants_for(clauses)
        scale = np.sqrt([likeness[kind.name] for kind in features.Kind])[features.kinds(self._keys)]
        x.data *= scale[x.indices]
        self._taught = np.flatnonzero(self._counts.totals)
        y = np.equal.outer(senses, self._taught).astype(float)
        self._weights = np.ascontiguousarray(regression.coefficients(x, y, evidence, rarity).T * scale)
        self._sieve = np.zeros(8 << len(self._keys).bit_length(), bool)
        self._sieve[features.slots(self._keys, len(self._sieve))] = True

    def _evidence(self, clauses: Sequence[Clause]) -> np.ndarray:
        """Clauses by the senses that have examples."""
        (rows, parts, weights), size, (owners, keys, values) = features.encode(
            clauses, self._counts.thesaurus
        )
        # Most features were never met in training, and the sieve drops them faster than a search can.
        likely = np.flatnonzero(self._sieve[features.slots(keys, len(self._sieve))])
        columns = np.searchsorted(self._keys[:-1], keys[likely])
        met = self._keys[columns] == keys[likely]
        columns, owners, values = columns[met], owners[likely[met]], values[likely[met]]
        telling = np.flatnonzero(np.bincount(owners, minlength=size)[parts])
        rows, parts, weights = rows[telling], parts[telling], weights[telling]
        evidence = np.empty((len(clauses), len(self._taught)))
        for sense, coefficients in enumerate(self._weights):
            by_part = np.bincount(owners, coefficients[columns] * values, size)
            evidence[:, sense] = np.bincount(rows, by_part[parts] * weights, len(clauses))
        return evidence
