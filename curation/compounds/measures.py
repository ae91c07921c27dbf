"""The classic association measures, over arrays of counts.

A compound of three or four words is taken as a pair: its last word, and all that precedes it.
"""

import numpy as np

from curation.compounds.arrays import Array


def pmi(both: Array, first: Array, second: Array, total: float) -> Array:
    return np.log2(both * (total / first) / second)


def log_dice(both: Array, first: Array, second: Array) -> Array:
    return 14 + np.log2(2.0 * both / (first + second))


def log_likelihood(both: Array, first: Array, second: Array, total: float) -> Array:
    """Dunning's G², negative where the pair is rarer than chance."""
    both, first, second = (np.asarray(counts, dtype=float) for counts in (both, first, second))
    cells = both, first - both, second - both, total - first - second + both
    margins = first, total - first, second, total - second
    g2 = 2 * (sum(map(_x_log_x, cells)) - sum(map(_x_log_x, margins)) + _x_log_x(np.array(total)))
    return np.copysign(g2, both * total - first * second)


def flr(whole: Array, words: Array, as_left: Array, as_right: Array) -> Array:
    """Times it stands alone × the geometric mean of how often its words join others on each side.

    `words` has a row for each compound, padded with -1.
    """
    productivity = np.append(np.log1p(as_left) + np.log1p(as_right), 0)
    return whole * np.exp(productivity[words].sum(axis=1) / (2 * (words >= 0).sum(axis=1)))


def keyness(frequency: Array, size: float, reference_frequency: Array, reference_size: float) -> Array:
    """G² of a compound's share in this corpus against its share in the reference."""
    overall = frequency.astype(float) + reference_frequency
    return log_likelihood(frequency, overall, np.array(size), size + reference_size)


def _x_log_x(x: Array) -> Array:
    return x * np.log(np.maximum(x, 1))
