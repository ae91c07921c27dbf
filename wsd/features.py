"""Clauses as sparse vectors, whose dot product says how alike two uses of a verb are.

A clause is a weighted sum of parts, such as its arguments and context words, and a part is a vector of
features. Parts recur, so each is encoded and scored once for a whole batch.
"""

import re
from collections.abc import Callable, Collection, Hashable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from wsd.clause import Clause
from wsd.thesaurus import ROOT, Thesaurus


class Kind(IntEnum):
    """Kinds of feature. A feature's key is a number whose low bits hold its kind."""

    # An argument's forms, classes and Chinese characters: in its relation, then in any.
    WORD = 0
    CLASS = 1
    LETTER = 2
    ANY_WORD = 3
    ANY_CLASS = 4
    ANY_LETTER = 5
    # The same three for a word nearby.
    NEAR_WORD = 6
    NEAR_CLASS = 7
    NEAR_LETTER = 8
    RELATION = 9
    # All the relations together.
    FRAME = 10
    CUE = 11
    # The characters that touch the verb, pairs of them just before it, and the sentence's Chinese characters.
    EDGE = 12
    PAIR = 13
    TOPIC = 14


_KIND_BITS = 4
# A verb's object says more about its sense than the other arguments do.
_STRESS = {"を": 1.5, "obj": 1.5}
_CHINESE = re.compile("[㐀-鿿]")

# A sparse matrix: rows, columns and values.
Entries = tuple[np.ndarray, np.ndarray, np.ndarray]


class Block(NamedTuple):
    """One sort of part. `uses` is clauses by parts, and `features` is parts by keys."""

    uses: Entries
    size: int
    features: Entries


def kinds(keys: np.ndarray) -> np.ndarray:
    return keys & (1 << _KIND_BITS) - 1


def encode(clauses: Sequence[Clause], thesaurus: Thesaurus) -> list[Block]:
    blocks = [
        _block([[a[:2] for a in c.arguments] for c in clauses], lambda parts: _arguments(parts, thesaurus)),
        _block([c.context for c in clauses], lambda words: _near(words, thesaurus), unit=True),
        _block([(" ".join(sorted([a.relation for a in c.arguments])),) for c in clauses], _named(Kind.FRAME)),
        _block([c.cues for c in clauses], _named(Kind.CUE)),
    ]
    if any(c.before or c.after for c in clauses):
        blocks += [
            _block([_edges(c.before, c.after) for c in clauses], _named(Kind.EDGE)),
            _block([_pairs(c.before[-8:]) for c in clauses], _named(Kind.PAIR), unit=True),
            _block([_CHINESE.findall(c.before + c.after) for c in clauses], _named(Kind.TOPIC), unit=True),
        ]
    return [block for block in blocks if block]


def matrix(clauses: Sequence[Clause], thesaurus: Thesaurus) -> tuple[Any, np.ndarray]:
    """A sparse matrix of clauses by features, and the sorted keys of its columns."""
    from scipy import sparse

    uses, features, size = [], [], 0
    for (rows, parts, weights), block_size, (owners, keys, values) in encode(clauses, thesaurus):
        uses.append((rows, parts + size, weights))
        features.append((owners + size, keys, values))
        size += block_size
    (rows, parts, weights), (owners, keys, values) = _joined(uses), _joined(features)
    keys, columns = np.unique(keys, return_inverse=True)
    by_part = sparse.csr_array((weights, (rows, parts)), (len(clauses), size))
    return by_part @ sparse.csr_array((values, (owners, columns)), (size, len(keys))), keys


def _block(
    lists: Sequence[Collection[Hashable]], describe: Callable[[list[Any]], Entries], unit: bool = False
) -> Block | None:
    """With `unit`, a clause's parts have a length of one together, so a long sentence weighs no more."""
    used = list(chain.from_iterable(lists))
    if not used:
        return None
    numbers = dict(zip(dict.fromkeys(used), count()))
    lengths = np.fromiter(map(len, lists), int, len(lists))
    rows = np.repeat(np.arange(len(lists)), lengths)
    weights = 1 / np.sqrt(lengths[rows]) if unit else np.ones(len(used))
    parts = np.fromiter(map(numbers.__getitem__, used), int, len(used))
    return Block((rows, parts, weights), len(numbers), describe(list(numbers)))


def _edges(before: str, after: str) -> tuple[str, ...]:
    if not (before or after):
        return ()
    return f"1>{after[:1]}", f"2>{after[:2]}", f"3>{after[:3]}", f"1<{before[-1:]}", f"3<{before[-3:]}"


def _pairs(text: str) -> list[str]:
    return list(map(str.__add__, text, text[1:]))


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
    owners, keys, values = _nouns(list(zip(words)), thesaurus)
    return owners, keys + Kind.NEAR_WORD, values


def _nouns(nouns: Sequence[tuple[str, ...]], thesaurus: Thesaurus) -> Entries:
    keys, values = zip(*[_noun(forms, thesaurus) for forms in nouns], strict=True)
    owners = np.repeat(np.arange(len(keys)), np.fromiter(map(len, keys), int, len(keys)) // 8)
    return owners, np.frombuffer(b"".join(keys), np.int64), np.frombuffer(b"".join(values))


@lru_cache(maxsize=1 << 18)
def _noun(forms: tuple[str, ...], thesaurus: Thesaurus) -> tuple[bytes, bytes]:
    """Its forms, classes and Chinese characters, each of length one. Bytes join faster than arrays."""
    _, leaves = thesaurus.look_up(forms)
    classes: dict[int, float] = {}
    for rank, leaf in enumerate(leaves, 1):
        for concept in thesaurus.ancestors(leaf):
            classes[concept] = classes.get(concept, 0) + (1 / rank if thesaurus.ranks_senses else 1)
    classes.pop(ROOT, None)
    letters = _CHINESE.findall(forms[-1])
    total = sum(classes.values())
    keys = [
        *(_key(form) | Kind.WORD for form in forms),
        *(concept << _KIND_BITS | Kind.CLASS for concept in classes),
        *(_key(letter) | Kind.LETTER for letter in letters),
    ]
    shares = [
        *(1 / len(forms) for _ in forms),
        *(n / total for n in classes.values()),
        *(1 / len(letters) for _ in letters),
    ]
    return np.array(keys, np.int64).tobytes(), np.sqrt(shares).tobytes()


def _joined(matrices: list[Entries]) -> Entries:
    rows, columns, values = map(np.concatenate, zip(*matrices, strict=True))
    return rows, columns, values


def _keys(names: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(_key, names), np.int64, len(names))


@lru_cache(maxsize=1 << 17)
def _key(name: str) -> int:
    """Python's own hash differs between processes, and with it the order of every sum."""
    return xxh3_64_intdigest(name.encode(errors="surrogatepass")) >> _KIND_BITS + 1 << _KIND_BITS
