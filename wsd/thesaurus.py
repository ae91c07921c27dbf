"""A thesaurus: a graph of concepts under one root, whose leaves are the senses of nouns."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from io import BytesIO
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from wsd import json_arrays

ROOT = 0
# WordNet is 19 deep. Memory grows with the square of a chain's length.
DEEPEST = 100


class ThesaurusCycleError(ValueError):
    """`keys` are concepts that lie above one another, each the parent of the next; the last is the first."""

    def __init__(self, keys: list[Any]) -> None:
        super().__init__(keys)
        self.keys = keys


class ThesaurusDepthError(ValueError):
    def __init__(self, key: Any) -> None:
        super().__init__(key)
        self.key = key
        self.limit = DEEPEST


class Concept(NamedTuple):
    """A concept as a reader finds it. Its parents are the keys of other concepts."""

    label: str
    parents: Sequence[Hashable] = ()


class Thesaurus:
    """Concepts are numbered from the root, 0, with every parent before its children.

    `class_depth` is the depth of the classes that the fixed-class methods count.
    """

    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        self._arrays = arrays
        self._parent_starts: list[int] = arrays["parent_starts"].tolist()
        self._parents: list[int] = arrays["parents"].tolist()
        self.depths: list[int] = arrays["depths"].tolist()
        self.class_depth = int(arrays["class_depth"])
        self.ranks_senses = bool(arrays["ranks_senses"])
        self._ancestors: dict[int, tuple[int, ...]] = {}
        self._leaf_counts: dict[frozenset[int], int] = {}

    @classmethod
    def build(
        cls,
        concepts: dict[Any, Concept],
        words: Iterable[tuple[str, Hashable]] = (),
        *,
        normalise: Callable[[str], str] = str,
        class_depth: int = 4,
        ranks_senses: bool = False,
        verb_senses: Sequence[tuple[str, str, str]] = (),
    ) -> "Thesaurus":
        """`words` pairs each word with the key of a concept; with `ranks_senses`, its commonest sense first.

        A word is found by its own spelling and by `normalise`d spelling. `verb_senses` are the verb,
        key and gloss of the senses that come with a thesaurus such as WordNet, commonest first.
        """
        graph = {key: dict.fromkeys(concept.parents) for key, concept in concepts.items()}
        try:
            order = list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            raise ThesaurusCycleError(error.args[1]) from None
        has_root = sum(not parents for parents in graph.values()) == 1
        numbers = {key: number for number, key in enumerate(order, 0 if has_root else 1)}
        labels = [concepts[key].label for key in order]
        parents = [[numbers[parent] for parent in graph[key]] for key in order]
        if not has_root:
            labels = ["", *labels]
            parents = [[], *(above or [ROOT] for above in parents)]

        inner = set(chain.from_iterable(parents))
        own_leaves: dict[int, int] = {}
        senses: dict[str, dict[int, None]] = {}
        for word, key in words:
            leaf = numbers[key]
            if leaf in inner:
                if leaf not in own_leaves:
                    own_leaves[leaf] = len(labels)
                    labels.append(labels[leaf])
                    parents.append([leaf])
                leaf = own_leaves[leaf]
            senses.setdefault(word, {})[leaf] = None
        spelt = len(senses)
        for word, leaves in [(word, dict(leaves)) for word, leaves in senses.items()]:
            senses.setdefault(normalise(word), {}).update(leaves)

        depths: list[int] = []
        for above in parents:
            depths.append(max((depths[parent] + 1 for parent in above), default=0))
        if max(depths) > DEEPEST:
            raise ThesaurusDepthError(max(order, key=lambda key: depths[numbers[key]]))
        return cls(
            {
                "labels": json_arrays.to_array(labels),
                "parent_starts": _starts(parents),
                "parents": np.fromiter(chain.from_iterable(parents), np.int32),
                "depths": np.array(depths, np.int32),
                "words": json_arrays.to_array(list(senses)),
                "word_count": np.array(spelt),
                "sense_starts": _starts(senses.values()),
                "senses": np.fromiter(chain.from_iterable(senses.values()), np.int32),
                "class_depth": np.array(class_depth),
                "ranks_senses": np.array(ranks_senses),
                "verb_senses": json_arrays.to_array(verb_senses),
            }
        )

    def to_bytes(self) -> bytes:
        packed = BytesIO()
        np.savez_compressed(packed, allow_pickle=False, **self._arrays)
        return packed.getvalue()

    @classmethod
    def from_bytes(cls, packed: bytes) -> "Thesaurus":
        return cls(dict(np.load(BytesIO(packed), allow_pickle=False)))

    def __len__(self) -> int:
        return len(self.depths)

    @property
    def word_count(self) -> int:
        return int(self._arrays["word_count"])

    @cached_property
    def labels(self) -> list[str]:
        """By concept. A root that was put above several top concepts has an empty label."""
        return json_arrays.from_array(self._arrays["labels"])

    def verb_senses(self) -> list[tuple[str, str, str]]:
        return [tuple(sense) for sense in json_arrays.from_array(self._arrays["verb_senses"])]

    def senses(self, word: str) -> list[int]:
        """The leaves of a word; none if it is unknown."""
        number = self._words.get(word)
        if number is None:
            return []
        starts = self._arrays["sense_starts"]
        return self._arrays["senses"][starts[number] : starts[number + 1]].tolist()

    def look_up(self, nouns: Sequence[str]) -> tuple[str, list[int]]:
        """The first known of an argument's forms with its leaves, or else its last form with none."""
        for noun in nouns:
            if leaves := self.senses(noun):
                return noun, leaves
        return nouns[-1], []

    def search(self, query: str, limit: int = 50) -> list[str]:
        """Words that hold the query: itself, then those that begin with it, the shorter first."""
        found = [word for word in self._words if query in word]
        return sorted(found, key=lambda word: (not word.startswith(query), len(word), word))[:limit]

    def words(self, concept: int) -> list[str]:
        """The words of a leaf, in every spelling that finds it."""
        places = np.flatnonzero(self._arrays["senses"] == concept)
        numbers = np.searchsorted(self._arrays["sense_starts"], places, side="right") - 1
        return [self._word_list[number] for number in numbers]

    def parents(self, concept: int) -> list[int]:
        return self._parents[self._parent_starts[concept] : self._parent_starts[concept + 1]]

    def children(self, concept: int) -> list[int]:
        places = np.flatnonzero(self._arrays["parents"] == concept)
        return (np.searchsorted(self._arrays["parent_starts"], places, side="right") - 1).tolist()

    def path(self, concept: int) -> list[int]:
        """The longest path from the root down to a concept, with both ends."""
        path = [concept]
        while above := self.parents(path[-1]):
            path.append(max(above, key=self.depths.__getitem__))
        return path[::-1]

    def ancestors(self, concept: int) -> tuple[int, ...]:
        """The concept and all above it. The garbage collector skips tuples of numbers, but not sets."""
        if concept not in self._ancestors:
            above = chain.from_iterable(map(self.ancestors, self.parents(concept)))
            self._ancestors[concept] = (*dict.fromkeys(above), concept)
        return self._ancestors[concept]

    def leaf_count(self, concepts: frozenset[int]) -> int:
        """How many leaves lie under any of the concepts. A leaf with several parents counts once."""
        if concepts not in self._leaf_counts:
            under = np.zeros(len(self), bool)
            for concept in concepts:
                under[self._leaves_under(concept)] = True
            self._leaf_counts[concepts] = int(np.count_nonzero(under))
        return self._leaf_counts[concepts]

    def _leaves_under(self, concept: int) -> np.ndarray:
        reach = self._reach
        return reach.indices[reach.indptr[concept] : reach.indptr[concept + 1]]

    @cached_property
    def _reach(self) -> Any:
        """A sparse matrix with a row of leaves for each concept."""
        from scipy import sparse

        parents, size = self._arrays["parents"], len(self)
        down = sparse.csc_array(
            (np.ones(len(parents), bool), parents, self._arrays["parent_starts"]), shape=(size, size)
        ).tocsr()
        reach = layer = sparse.diags_array(np.diff(down.indptr) == 0, dtype=bool, format="csr")
        while (layer := down @ layer).nnz:
            reach = reach + layer
        return reach

    @cached_property
    def _word_list(self) -> list[str]:
        return json_arrays.from_array(self._arrays["words"])

    @cached_property
    def _words(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self._word_list)}


def _starts(rows: Iterable[Any]) -> np.ndarray:
    return np.cumsum([0, *map(len, rows)], dtype=np.int32)
