"""The tests of whether the leading sense is far enough ahead (Utiyama and Itahashi; Dagan and Itai)."""

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple


class Lead(NamedTuple):
    """How far the first sense is ahead of the second: ⟨D⟩ and var D. `shares` sum to one."""

    leader: int
    mean: float
    variance: float
    shares: list[float]

    def bound(self, alpha: float) -> float:
        """Pl = ⟨D⟩ − α√var D."""
        return self.mean - alpha * sqrt(self.variance)


def smoothed(counts: Sequence[float]) -> list[float]:
    """pᵢ = (nᵢ + 1) / (n + k)."""
    total = sum(counts) + len(counts)
    return [(count + 1) / total for count in counts]


def ranked(scores: Sequence[float]) -> list[int]:
    """Senses by falling score; ties keep the order of the inventory."""
    return sorted(range(len(scores)), key=scores.__getitem__, reverse=True)


def fixed(counts: Sequence[float]) -> Lead:
    p = smoothed(counts)
    a, b = ranked(p)[:2]
    variance = (p[a] * (1 - p[a]) + p[b] * (1 - p[b]) + 2 * p[a] * p[b]) / (sum(counts) + len(counts) + 1)
    return Lead(a, p[a] - p[b], variance, p)


def dagan(counts: Sequence[float]) -> Lead:
    """The log ratio of the two largest counts."""
    a, b = ranked(counts)[:2]
    correction = 0 if counts[b] else 0.5
    first, second = counts[a] + correction, counts[b] + correction
    return Lead(a, log(first / second), 1 / first + 1 / second, smoothed(counts))


def variable(class_counts: Sequence[float], leaves: int, word_counts: Sequence[float], senses: int) -> Lead:
    """F = p·q, from the counts N over the class U of `leaves`, and n over the word's `senses` W′ in it."""
    p = smoothed(class_counts)
    q = [(n + senses) / (total + leaves) for n, total in zip(word_counts, class_counts, strict=True)]
    f = [pj * qj for pj, qj in zip(p, q, strict=True)]
    a, b = ranked(f)[:2]
    spread = sum(class_counts) + len(p) + 1
    variance = 2 * f[a] * f[b] / spread
    for j in (a, b):
        var_p = p[j] * (1 - p[j]) / spread
        var_q = q[j] * (1 - q[j]) / (class_counts[j] + leaves + 1)
        variance += var_p * var_q + var_p * q[j] ** 2 + var_q * p[j] ** 2
    total = sum(f)
    return Lead(a, f[a] - f[b], variance, [fj / total for fj in f])
