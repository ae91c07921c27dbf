"""Clauses as sparse vectors, whose dot product says how alike two uses of a verb are.

A clause is a weighted sum of parts: its arguments, context words and cues. Parts recur, so each is
encoded and scored once for a whole batch.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from wsd.clause import Clause
from wsd.thesaurus import ROOT, Thesaurus

# Kinds of feature. Each of a noun's three kinds occurs once with its relation and once without.
WORD, CLASS, LETTER, ANY_WORD, ANY_CLASS, ANY_LETTER, RELATION, FRAME, CONTEXT, CUE = range(10)
KINDS = 10
_KIND_BITS = 4


class Batch(NamedTuple):
    """Two sparse matrices in coordinate form: clauses by parts, and parts by features."""

    size: int
    clauses: np.ndarray
    parts: np.ndarray
    weights: np.ndarray
    part_count: int
    owners: np.ndarray
    keys: np.ndarray
    values: np.ndarray


def kinds(keys: np.ndarray) -> np.ndarray:
    return keys & (1 << _KIND_BITS) - 1


def encode(clauses: Sequence[Clause], thesaurus: Thesaurus) -> Batch:
    arguments: dict[tuple[str, tuple[str, ...]], int] = {}
    rows, parts = [], []
    for row, clause in enumerate(clauses):
        for argument in clause.arguments:
            rows.append(row)
            parts.append(arguments.setdefault(argument[:2], len(arguments)))
    columns = [(np.array(rows, int), np.array(parts, int), np.ones(len(rows)))]
    features = [_argument_features(list(arguments), thesaurus)] if arguments else []
    part_count = len(arguments)

    frames = [(" ".join(sorted([argument.relation for argument in c.arguments])),) for c in clauses]
    for kind, lists in (
        (FRAME, frames),
        (CONTEXT, [c.context for c in clauses]),
        (CUE, [c.cues for c in clauses]),
    ):
        numbers: dict[str, int] = {}
        used = np.array([numbers.setdefault(name, len(numbers)) for names in lists for name in names], int)
        lengths = np.fromiter(map(len, lists), int, len(lists))
        owners = np.repeat(np.arange(len(lists)), lengths)
        # A long sentence must not outweigh a short one.
        weights = lengths[owners] ** -0.5 if kind == CONTEXT else np.ones(len(used))
        columns.append((owners, used + part_count, weights))
        keys = np.fromiter(map(_key, numbers), np.int64, len(numbers)) | kind
        features.append((np.arange(len(keys)) + part_count, keys, np.ones(len(keys))))
        part_count += len(numbers)
    return Batch(len(clauses), *_joined(columns), part_count, *_joined(features))


def _joined(
    triples: list[tuple[np.ndarray, np.ndarray, np.ndarray]],
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    first, second, third = map(np.concatenate, zip(*triples, strict=True))
    return first, second, third


def _argument_features(
    arguments: list[tuple[str, tuple[str, ...]]], thesaurus: Thesaurus
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    nouns = [_noun_features(forms, thesaurus) for _, forms in arguments]
    relations = np.array([_key(relation) for relation, _ in arguments])
    numbers = np.arange(len(arguments))
    owners = np.repeat(numbers, [len(keys) for keys, _ in nouns])
    keys, values = map(np.concatenate, zip(*nouns, strict=True))
    return _joined(
        [
            (owners, keys ^ relations[owners], values),
            (owners, keys + ANY_WORD, values),
            (numbers, relations | RELATION, np.ones(len(arguments))),
        ]
    )


@lru_cache(maxsize=1 << 17)
def _noun_features(forms: tuple[str, ...], thesaurus: Thesaurus) -> tuple[np.ndarray, np.ndarray]:
    """The noun's forms, the classes above it and its Chinese characters, each as a vector of length one."""
    _, leaves = thesaurus.look_up(forms)
    classes: Counter[int] = Counter()
    for leaf in leaves:
        classes.update(thesaurus.ancestors(leaf))
    del classes[ROOT]
    letters = {letter for letter in forms[-1] if "㐀" <= letter <= "鿿"}
    keys: list[int] = []
    values: list[float] = []
    for vector in (
        {_key(form) | WORD: 1 for form in forms},
        {concept << _KIND_BITS | CLASS: count for concept, count in classes.items()},
        {_key(letter) | LETTER: 1 for letter in sorted(letters)},
    ):
        length = sum(value * value for value in vector.values()) ** 0.5
        keys += vector
        values += [value / length for value in vector.values()]
    return np.array(keys), np.array(values)


def _key(name: str) -> int:
    """A positive number whose low bits are left for the kind."""
    return xxh3_64_intdigest(name.encode(errors="surrogatepass")) >> _KIND_BITS + 1 << _KIND_BITS
