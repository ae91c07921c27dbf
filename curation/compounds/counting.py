"""Counting the compounds of two to four words in noun runs."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from curation.compounds import filters
from curation.compounds.arrays import Array, changes, offsets, pair, tally, unpair
from curation.compounds.filters import Aside
from curation.compounds.runs import Runs

MAX_WORDS = 4


class Grams(NamedTuple):
    """The sequences of `length` words. Their occurrences are grouped by sequence, then in text order."""

    length: int
    frequency: Array
    # For each occurrence: its first token, and the number of its sequence.
    start: Array
    number: Array
    # For each sequence: the numbers of the shorter ones that it starts and ends with.
    head: Array
    tail: Array


def find_grams(runs: Runs) -> Iterator[Grams]:
    shorter = runs.word
    start = np.arange(len(runs.word), dtype=np.int32)
    continues = np.append(runs.joined, False)
    for length in range(2, MAX_WORDS + 1):
        start = start[continues[start + length - 1]]
        distinct, number = np.unique(pair(shorter[start], shorter[start + 1]), return_inverse=True)
        shorter = np.zeros(len(runs.word), np.int32)
        shorter[start] = number
        grouped_number, grouped_start = unpair(np.sort(pair(number, start)))
        yield Grams(length, np.bincount(number), grouped_start, grouped_number, *unpair(distinct))


def describe(grams: Grams, runs: Runs) -> dict[str, Array]:
    """The columns that follow from each sequence's own occurrences."""
    size = len(grams.frequency)
    before, after = runs.neighbours[0][grams.start], runs.neighbours[1][grams.start + grams.length - 1]
    whole = ~runs.joined[grams.start] & ~np.append(runs.joined, False)[grams.start + grams.length]
    original = runs.is_original[grams.start]
    in_document = pair(grams.number, runs.document[grams.start])

    def documents(places: Array) -> Array:
        return np.bincount(unpair(places[changes(places)])[0], minlength=size).astype(np.int32)

    left_entropy, right_entropy = _entropy(grams, before), _entropy(grams, after)
    aside = _commonest_reason(grams, runs)
    aside[(aside == Aside.NO) & filters.is_fragment(grams.frequency, left_entropy, right_entropy)] = (
        Aside.FRAGMENT
    )
    original_whole = np.bincount(grams.number[whole & original], minlength=size)
    forms = np.full((size, MAX_WORDS), -1, np.int32)
    forms[:, : grams.length] = runs.tokens.token_form[
        _typical(grams, runs)[:, None] + np.arange(grams.length)
    ]
    return {
        "forms": forms,
        "frequency": grams.frequency.astype(np.int32),
        "documents": documents(in_document),
        "whole": np.bincount(grams.number[whole], minlength=size).astype(np.int32),
        # The product orders as the sum of the logarithms does, and its ties are exact.
        "evidence": (1 + original_whole) * (1 + documents(in_document[original])),
        "left_entropy": left_entropy,
        "right_entropy": right_entropy,
        "aside": aside,
    }


def c_values(grams: list[Grams]) -> list[Array]:
    """C-value = log2(words) * (frequency - mean frequency of the sequences one word longer that hold it)."""
    values = []
    for own, longer in zip(grams, [*grams[1:], None], strict=True):
        nested = np.zeros(len(own.frequency))
        if longer is not None:
            held = np.concatenate([longer.head, longer.tail])
            total = np.bincount(held, np.tile(longer.frequency, 2), minlength=len(nested))
            nested = total / np.maximum(np.bincount(held, minlength=len(nested)), 1)
        values.append((np.log2(own.length) * (own.frequency - nested)).astype(np.float32))
    return values


def _entropy(grams: Grams, neighbour: Array) -> Array:
    """Bits among each sequence's neighbours. Every edge is a new neighbour, and so adds 1 log 1 = 0."""
    inside = neighbour >= 0
    pairs, counts = tally(pair(grams.number[inside], neighbour[inside]))
    repeated = np.bincount(unpair(pairs)[0], counts * np.log2(counts), minlength=len(grams.frequency))
    return (np.log2(grams.frequency) - repeated / grams.frequency).astype(np.float32)


def _commonest_reason(grams: Grams, runs: Runs) -> Array:
    """A word's class depends on its sentence, so the occurrences vote."""
    reason = filters.occurrence_reasons(grams.start, grams.length, runs.word_class, runs.reason)
    votes = np.bincount(
        grams.number * np.int64(len(Aside)) + reason, minlength=len(grams.frequency) * len(Aside)
    )
    return votes.reshape(-1, len(Aside)).argmax(axis=1).astype(np.uint8)


def _typical(grams: Grams, runs: Runs) -> Array:
    """The first token of each sequence's earliest occurrence in its commonest spelling."""
    firsts = offsets(grams.frequency)[:-1]
    spelling = runs.spelling_keys.joined(
        runs.tokens.token_form[grams.start[:, None] + np.arange(grams.length)]
    )
    as_first = np.bincount(grams.number[spelling == spelling[firsts][grams.number]], minlength=len(firsts))
    # The first spelling usually has a majority, and only the other sequences need a count.
    open_question = np.flatnonzero((2 * as_first < grams.frequency)[grams.number])
    marks = spelling[open_question] * 0x2545F4914F6CDD1D + grams.number[open_question]
    _, earliest, counts = np.unique(marks, return_index=True, return_counts=True)
    rivals = open_question[earliest]
    rivals = rivals[np.lexsort((rivals, -counts, grams.number[rivals]))]
    winners = rivals[changes(grams.number[rivals])]
    firsts[grams.number[winners]] = winners
    return grams.start[firsts]
