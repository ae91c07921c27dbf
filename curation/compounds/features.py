"""What the learner knows of a candidate before any verdict."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from curation.compounds.arrays import Array, offsets, ranges, unpair
from curation.compounds.ranking import Ranking
from curation.language.base import WordClass

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_DIMENSIONS = 24


class Features:
    """Arrays over `rows`. A compound is described by its first and last words."""

    def __init__(self, ranking: Ranking, rows: Array) -> None:
        self._ranking, self._table, self._rows = ranking, ranking.table, rows
        table = self._table
        self._forms = table["forms"][rows, 0], table["forms"][rows, table.length[rows] - 1]
        self._words = np.stack([table["form_to_word"][forms] for forms in self._forms])

    @cached_property
    def numbers(self) -> dict[str, Array]:
        """Each with mean 0 and, unless it is constant, variance 1."""
        ranking, table, rows = self._ranking, self._table, self._rows
        numbers = {name: np.log1p(table[name][rows]) for name in ("frequency", "documents", "evidence")}
        numbers |= {name: np.log1p(np.maximum(ranking.score(name)[rows], 0)) for name in ("llr", "flr")}
        numbers |= {name: ranking.score(name)[rows] for name in ("pmi", "logdice", "mediocrity")}
        numbers |= {name: table[name][rows] for name in ("left_entropy", "right_entropy")}
        numbers["whole"] = table["whole"][rows] / table["frequency"][rows]
        numbers["known"] = table.is_known(rows)
        if ranking.reference is not None:
            seen = ranking.reference_frequency[rows]
            numbers |= {"reference_frequency": np.log1p(seen), "in_reference": seen > 0}
        numbers |= self._of_words() | self._of_spellings()
        return {name: _standardised(values.astype(float)) for name, values in numbers.items()}

    def words(self) -> "csr_array":
        """Each word in its place, and wherever it stands."""
        from scipy import sparse

        return sparse.hstack([_one_hot(self._words[0]), _one_hot(self._words[1]), _one_hot(*self._words)])

    def shapes(self) -> "csr_array":
        """Word classes, and the characters that hint at a word's kind."""
        from scipy import sparse

        table = self._table
        first, last = (table["form_class"][forms].astype(int) for forms in self._forms)
        kinds = [table.length[self._rows], first, last, first * len(WordClass) + last]
        # A kanji has a meaning of its own. In English it takes an ending: -al, -ing.
        cuts = (slice(-2, None), slice(-3, None)) if table.language == "en" else (slice(1), slice(-1, None))
        for words in self._words.tolist():
            kinds += [np.array([table.words[word][cut] for word in words]) for cut in cuts]
        return sparse.hstack([_one_hot(kind) for kind in kinds])

    def vectors(self) -> Array:
        """Words with the same partners get similar vectors, so a verdict also speaks for its look-alikes."""
        from scipy import sparse
        from sklearn.preprocessing import normalize
        from sklearn.utils.extmath import randomized_svd

        left, right = unpair(self._table["graph"])
        size = len(self._table.words)
        word, partner = np.append(left, right), np.append(right, left + size)
        chance = np.bincount(word)[word] * np.bincount(partner)[partner] / len(word)
        own, index = np.unique(self._words, return_inverse=True)
        association = sparse.csr_array((np.maximum(-np.log(chance), 0), (word, partner)), (size, 2 * size))
        axes, lengths, _ = randomized_svd(
            association[own].astype(np.float32), _DIMENSIONS, n_iter=2, random_state=0
        )
        vectors = normalize(axes * lengths)[index.reshape(2, -1)]
        return np.hstack(vectors - vectors.mean(axis=(0, 1)))

    def _of_words(self) -> dict[str, Array]:
        table, numbers = self._table, {}
        sides = zip(("first", "last"), ("left", "right"), self._words, unpair(table["graph"]), strict=True)
        for place, side, words, graph_words in sides:
            for name in "word_frequency", "word_as_left", "word_as_right":
                numbers[f"{place}_{name}"] = np.log1p(table[name][words])
            # A technical word keeps to a few partners. “Good” and “problem” go with anything.
            partners = np.bincount(graph_words, minlength=len(table.words))[words]
            numbers[f"{place}_loyalty"] = np.log1p(table[f"word_as_{side}"][words]) - np.log1p(partners)
        return numbers

    def _of_spellings(self) -> dict[str, Array]:
        table, rows = self._table, self._rows
        token_form, frequency = table["token_form"], table["frequency"][rows]
        is_capital = np.array([spelling[:1].isupper() for spelling in table.raw_spellings])
        # A sentence starts with a capital whatever its first word.
        capitals = is_capital[token_form] & (table["token_start"] > 0)
        by_word = np.bincount(table["form_to_word"][token_form[capitals]], minlength=len(table.words))
        owner = np.repeat(np.arange(len(rows)), frequency)
        last = table["occurrences"][ranges(offsets(table["frequency"])[rows], frequency)]
        last = last + table.length[rows][owner] - 1
        numbers = {
            "capitalised": np.bincount(owner, capitals[last]) / frequency,
            # Above all as singular and plural, which a name or a set phrase is not.
            "varies": np.bincount(owner, token_form[last] != self._forms[1][owner]) > 0,
        }
        for place, forms, words in zip(("first", "last"), self._forms, self._words, strict=True):
            numbers[f"{place}_capitalised"] = by_word[words] / table["word_frequency"][words]
            numbers[f"{place}_length"] = np.log([len(table.raw_spellings[f]) or 1 for f in forms.tolist()])
        return numbers


def _standardised(values: Array) -> Array:
    return (values - values.mean()) / max(values.std(), 1e-6)


def _one_hot(*columns: Array) -> "csr_array":
    """A 1 for each of a row's values."""
    from scipy import sparse

    codes = np.unique(np.concatenate(columns), return_inverse=True)[1]
    rows = np.tile(np.arange(len(columns[0])), len(columns))
    return sparse.csr_array((np.ones(len(codes)), (rows, codes)))
