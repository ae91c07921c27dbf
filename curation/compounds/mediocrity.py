"""Exact mediocrity on the graph of distinct bigrams.

    weight(Y)      = -ln(|L(Y)| / Nl)
    norm(A)        = sqrt(sum of weight(Y) over Y in R(A))
    sim_B(A, A')   = sum of weight(Y) over Y in R(A) and R(A'), less B, / (norm(A) norm(A'))
    mediocrity(AB) = mean of the two highest sim_B(A, A') over bigrams A'B and the two highest mirrored values

R(A) are the right partners of A, L(Y) the left partners of Y, and Nl is the number of left words.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numba
import numpy as np

from curation.compounds.arrays import Array, offsets, pair, unpair

LOOK_ALIKES = 5
# Taking B's weight out of a sum that holds nothing else can leave this much behind.
_ROUNDING = 1e-12


class LookAlikes(NamedTuple):
    """For each bigram, the closest substitutes for one of its words, best first and padded with -1 and 0."""

    word: Array
    similarity: Array


class Scores(NamedTuple):
    mediocrity: Array
    left: LookAlikes
    right: LookAlikes


def score(left: Array, right: Array) -> Scores:
    """Score distinct bigrams, given as the numbers of their left and right words."""
    with ThreadPoolExecutor(2) as threads:
        for_left, for_right = threads.map(_look_alikes, (left, right), (right, left))
    best = for_left.similarity[:, :2].sum(axis=1) + for_right.similarity[:, :2].sum(axis=1)
    return Scores(best / 4, for_left, for_right)


def _look_alikes(varied: Array, fixed: Array) -> LookAlikes:
    size = int(max(varied.max(initial=0), fixed.max(initial=0))) + 1
    partners, sharers = np.bincount(varied, minlength=size), np.bincount(fixed, minlength=size)
    weight = np.log(max(np.count_nonzero(partners), 1) / np.maximum(sharers, 1))
    norm = np.sqrt(np.bincount(varied, weight[fixed], minlength=size))
    inverse_norm = np.divide(1, norm, out=np.zeros(size), where=norm > 0)
    # A word with a single partner shares nothing but B, so it neither has nor is a look-alike.
    useful = np.flatnonzero(partners[varied] > 1)
    bigrams = useful[np.argsort(pair(varied[useful], fixed[useful]))]
    found = LookAlikes(
        np.full((len(varied), LOOK_ALIKES), -1, np.int32), np.zeros((len(varied), LOOK_ALIKES))
    )
    _fill_best(
        offsets(np.bincount(varied[useful], minlength=size)),
        bigrams,
        fixed[bigrams].astype(np.uint32),
        offsets(np.bincount(fixed[useful], minlength=size)),
        unpair(np.sort(pair(fixed[useful], varied[useful])))[1].astype(np.uint32),
        weight,
        inverse_norm,
        *found,
    )
    return found


@numba.njit(cache=True, nogil=True)
def _fill_best(
    partner_start: Array,
    bigrams: Array,
    partner: Array,
    sharer_start: Array,
    sharer: Array,
    weight: Array,
    inverse_norm: Array,
    best_word: Array,
    best_similarity: Array,
) -> None:
    """For each A, add up the weight it shares with every other word, then read off each bigram's best."""
    shared = np.zeros(len(weight))
    for a in range(len(weight)):
        own = partner[partner_start[a] : partner_start[a + 1]]
        for y in own:
            y_weight = weight[y]
            for other in sharer[sharer_start[y] : sharer_start[y + 1]]:
                shared[other] += y_weight
        shared[a] = 0
        for position, b in enumerate(own):
            row = bigrams[partner_start[a] + position]
            words, values = best_word[row], best_similarity[row]
            b_weight, lowest = weight[b], _ROUNDING
            for other in sharer[sharer_start[b] : sharer_start[b + 1]]:
                value = (shared[other] - b_weight) * inverse_norm[other]
                if value > lowest:
                    slot = LOOK_ALIKES - 1
                    while slot and values[slot - 1] < value:
                        words[slot], values[slot] = words[slot - 1], values[slot - 1]
                        slot -= 1
                    words[slot], values[slot] = other, value
                    lowest = max(values[LOOK_ALIKES - 1], _ROUNDING)
            for slot in range(LOOK_ALIKES):
                values[slot] *= inverse_norm[a]
        for y in own:
            for other in sharer[sharer_start[y] : sharer_start[y + 1]]:
                shared[other] = 0
