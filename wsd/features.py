"""Clauses as sparse vectors, whose dot product says how alike two uses of a verb are.

A clause is a weighted sum of parts, such as its arguments and context words, and a part is a vector of
features. Parts recur, so each is encoded and scored once for a whole batch.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from enum import IntEnum
from itertools import chain, count
from struct import Struct
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, proxy

import numpy as np
from xxhash import xxh3_64_intdigest

from wsd.clause import AFTER, BEFORE, Clause
from wsd.thesaurus import ROOT, Thesaurus


class Kind(IntEnum):
    """Kinds of feature. A feature's key is a number whose low bits hold its kind."""

    # An argument's forms and classes: in its relation, then in any.
    WORD = 0
    CLASS = 1
    ANY_WORD = 2
    ANY_CLASS = 3
    # The same two for a word nearby.
    NEAR_WORD = 4
    NEAR_CLASS = 5
    RELATION = 6
    # All the relations together.
    FRAME = 7
    CUE = 8
    # The characters that touch the verb, pairs of them just before it, and the sentence's Chinese characters.
    EDGE = 9
    PAIR = 10
    TOPIC = 11


_KIND_BITS = 4
# A verb's object says more about its sense than the other arguments do.
_STRESS = {"を": 1.5, "obj": 1.5}
_PAIRED = 8
# Each column packs one run of characters into a number: 1, 2 and 3 after the verb, and 1 and 3 before it.
_EDGES = np.zeros((_PAIRED + 3, 5), np.int64)
for _column, (_start, _length) in enumerate([(0, 1), (0, 2), (0, 3), (-1, 1), (-3, 3)]):
    _EDGES[_PAIRED + _start :, _column][:_length] = 8 << 18 * np.arange(_length)
_MOST_VECTORS = 300_000
_ENTRY = np.dtype([("key", "=i8"), ("value", "=f8")])
_pack = Struct("=qd").pack

# A sparse matrix: rows, columns and values.
Entries = tuple[np.ndarray, np.ndarray, np.ndarray]


class Encoded(NamedTuple):
    """`size` counts the parts. `uses` is clauses by parts, and `features` is parts by keys."""

    uses: Entries
    size: int
    features: Entries


def kinds(keys: np.ndarray) -> np.ndarray:
    return keys & (1 << _KIND_BITS) - 1


def slots(keys: np.ndarray, size: int) -> np.ndarray:
    """Places in a table whose size is a power of two."""
    return keys >> _KIND_BITS & size - 1


def encode(clauses: Sequence[Clause], thesaurus: Thesaurus) -> Encoded:
    arguments = [clause.arguments for clause in clauses]
    blocks = [
        _block([[a[:2] for a in own] for own in arguments], lambda parts: _arguments(parts, thesaurus)),
        _block([clause.context for clause in clauses], lambda words: _near(words, thesaurus), unit=True),
        _block([(" ".join(sorted([a.relation for a in own])),) for own in arguments], _named(Kind.FRAME)),
        _block([clause.cues for clause in clauses], _named(Kind.CUE)),
        _characters(clauses),
    ]
    uses, features, size = [], [], 0
    for (rows, parts, weights), block_size, (owners, keys, values) in filter(None, blocks):
        uses.append((rows, parts + size, weights))
        features.append((owners + size, keys, values))
        size += block_size
    return Encoded(_joined(uses), size, _joined(features))


def matrix(clauses: Sequence[Clause], thesaurus: Thesaurus) -> tuple[Any, np.ndarray]:
    """A sparse matrix of clauses by features, and the sorted keys of its columns."""
    from scipy import sparse

    (rows, parts, weights), size, (owners, keys, values) = encode(clauses, thesaurus)
    keys, columns = np.unique(keys, return_inverse=True)
    by_part = sparse.csr_array((weights, (rows, parts)), (len(clauses), size))
    return by_part @ sparse.csr_array((values, (owners, columns)), (size, len(keys))), keys


def _block(
    lists: Sequence[Collection[Hashable]], describe: Callable[[list[Any]], Entries], unit: bool = False
) -> Encoded | None:
    """With `unit`, a clause's parts have a length of one together, so a long sentence weighs no more."""
    used = list(chain.from_iterable(lists))
    if not used:
        return None
    numbers = dict(zip(dict.fromkeys(used), count()))
    lengths = np.fromiter(map(len, lists), int, len(lists))
    rows = np.repeat(np.arange(len(lists)), lengths)
    weights = 1 / np.sqrt(lengths[rows]) if unit else np.ones(len(used))
    parts = np.fromiter(map(numbers.__getitem__, used), int, len(used))
    return Encoded((rows, parts, weights), len(numbers), describe(list(numbers)))


def _characters(clauses: Sequence[Clause]) -> Encoded | None:
    """Features of the text around each verb. They are many and seldom recur, so each is its own part."""
    written = [row for row, clause in enumerate(clauses) if clause.before or clause.after]
    if not written:
        return None
    # A row of code points for each clause, with the verb always at the same place, and 0 beyond the text.
    lines = [clauses[i].before[-BEFORE:].rjust(BEFORE, "\0") + clauses[i].after for i in written]
    text = np.array(lines, f"U{BEFORE + AFTER}").view(np.uint32).reshape(len(lines), -1)
    near = text[:, BEFORE - _PAIRED : BEFORE + 3].astype(np.int64)
    edges = near @ _EDGES + np.arange(_EDGES.shape[1])
    pairs = (near[:, : _PAIRED - 1] << 21 | near[:, 1:_PAIRED]) << _KIND_BITS
    paired, chinese = near[:, : _PAIRED - 1] > 0, (text >= ord("㐀")) & (text <= ord("鿿"))
    rows, keys, weights = _joined(
        [
            (
                np.arange(edges.size) // edges.shape[1],
                edges.ravel() << _KIND_BITS | Kind.EDGE,
                np.ones(edges.size),
            ),
            _unit_rows(paired, pairs[paired] | Kind.PAIR),
            _unit_rows(chinese, text[chinese].astype(np.int64) << _KIND_BITS | Kind.TOPIC),
        ]
    )
    parts = np.arange(len(keys))
    return Encoded((np.array(written)[rows], parts, weights), len(keys), (parts, keys, np.ones(len(keys))))


def _unit_rows(present: np.ndarray, keys: np.ndarray) -> Entries:
    lengths = present.sum(1)
    rows = np.repeat(np.arange(len(present)), lengths)
    return rows, keys, 1 / np.sqrt(lengths[rows])


def _named(kind: Kind) -> Callable[[list[str]], Entries]:
    return lambda names: (np.arange(len(names)), _keys(names) | kind, np.ones(len(names)))


def _arguments(arguments: list[tuple[str, tuple[str, ...]]], thesaurus: Thesaurus) -> Entries:
    relations, nouns = zip(*arguments, strict=True)
    owners, keys, values = _nouns(nouns, thesaurus)
    marks = _keys(relations)
    stress = np.array([_STRESS.get(relation, 1.0) for relation in relations])
    return _joined(
        [
            (owners, keys ^ marks[owners], values * stress[owners]),
            (owners, keys + Kind.ANY_WORD, values),
            (np.arange(len(marks)), marks | Kind.RELATION, np.ones(len(marks))),
        ]
    )


def _near(words: list[str], thesaurus: Thesaurus) -> Entries:
    owners, keys, values = _nouns(words, thesaurus)
    return owners, keys + Kind.NEAR_WORD, values


def _nouns(nouns: Sequence[str | tuple[str, ...]], thesaurus: Thesaurus) -> Entries:
    if thesaurus not in _VECTORS or len(_VECTORS[thesaurus]) > _MOST_VECTORS:
        _VECTORS[thesaurus] = _NounVectors(proxy(thesaurus))
    vectors = list(map(_VECTORS[thesaurus].__getitem__, nouns))
    entries = np.frombuffer(b"".join(vectors), _ENTRY)
    owners = np.repeat(
        np.arange(len(nouns)), np.fromiter(map(len, vectors), int, len(nouns)) // _ENTRY.itemsize
    )
    return owners, entries["key"], entries["value"]


class _NounVectors(dict[str | tuple[str, ...], bytes]):
    """A noun's forms and its classes, each as a vector of length one. Bytes join faster than arrays do."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus = thesaurus
        self._classes: dict[str, bytes] = {}

    def __missing__(self, noun: str | tuple[str, ...]) -> bytes:
        forms = (noun,) if isinstance(noun, str) else noun
        known, leaves = self._thesaurus.look_up(forms)
        if leaves and known not in self._classes:
            self._classes[known] = self._class_vector(leaves)
        words = [_pack(_key(form) | Kind.WORD, len(forms) ** -0.5) for form in forms]
        self[noun] = b"".join(words) + self._classes.get(known, b"")
        return self[noun]

    def _class_vector(self, leaves: list[int]) -> bytes:
        classes: dict[int, float] = {}
        for rank, leaf in enumerate(leaves, 1):
            share = 1 / rank if self._thesaurus.ranks_senses else 1
            for concept in self._thesaurus.ancestors(leaf):
                classes[concept] = classes.get(concept, 0) + share
        del classes[ROOT]
        total, kind = sum(classes.values()), int(Kind.CLASS)
        return b"".join(
            [_pack(c << _KIND_BITS | kind, (share / total) ** 0.5) for c, share in classes.items()]
        )


_VECTORS: WeakKeyDictionary[Thesaurus, _NounVectors] = WeakKeyDictionary()


def _joined(matrices: list[Entries]) -> Entries:
    rows, columns, values = map(np.concatenate, zip(*matrices, strict=True))
    return rows, columns, values


def _keys(names: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(_key, names), np.int64, len(names))


def _key(name: str) -> int:
    """Python's own hash differs between processes, and with it the order of every sum."""
    return xxh3_64_intdigest(name.encode(errors="surrogatepass")) >> _KIND_BITS + 1 << _KIND_BITS
