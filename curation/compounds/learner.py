"""A logistic regression that learns from the verdicts which candidates an editor accepts."""

import numpy as np

from curation.compounds.arrays import Array
from curation.compounds.ranking import Ranking
from curation.language.base import WordClass

REFIT_EVERY = 20


class Learner:
    """Describes some candidates once, and can then be fitted as often as verdicts arrive."""

    def __init__(self, ranking: Ranking, rows: Array) -> None:
        from scipy import sparse

        numbers = np.column_stack(_numbers(ranking, rows))
        numbers = (numbers - numbers.mean(axis=0)) / np.maximum(numbers.std(axis=0), 1e-9)
        blocks = [sparse.csr_array(numbers * 0.5)]
        for values in _categories(ranking, rows):
            codes = np.unique(values, return_inverse=True)[1]
            blocks.append(sparse.csr_array((np.ones(len(rows)), codes, np.arange(len(rows) + 1))))
        self._features = sparse.hstack(blocks, format="csr")

    def scores(self, judged: Array, accepted: Array) -> Array | None:
        """Log-odds of acceptance for all the rows, given the verdicts on those at the positions `judged`.

        None until there are verdicts of both kinds.
        """
        from sklearn.linear_model import LogisticRegression

        if accepted.all() or not accepted.any():
            return None
        seen = self._features[judged]
        used = np.unique(seen.indices)
        model = LogisticRegression(C=1.0, max_iter=300).fit(seen[:, used], accepted)
        weights = np.zeros(self._features.shape[1])
        weights[used] = model.coef_[0]
        return self._features @ weights + model.intercept_[0]


def _numbers(ranking: Ranking, rows: Array) -> list[Array]:
    table = ranking.table
    frequency = table["frequency"][rows]
    first, last = table.word_rows[rows, 0], table.last_word[rows]
    counts = [frequency, table["documents"][rows], table["evidence"][rows]]
    for word in first, last:
        counts += [table[name][word] for name in ("word_frequency", "word_as_left", "word_as_right")]
    counts += [np.maximum(ranking.score(measure)[rows], 0) for measure in ("llr", "flr")]
    numbers = [np.log1p(count) for count in counts]
    numbers += [ranking.score(measure)[rows] for measure in ("pmi", "logdice", "mediocrity")]
    numbers += [table["left_entropy"][rows], table["right_entropy"][rows], table["whole"][rows] / frequency]
    numbers.append(table.is_known(rows).astype(float))
    if ranking.reference:
        seen = ranking.reference_frequency[rows]
        numbers += [np.log1p(seen), (seen > 0).astype(float)]
    return numbers


def _categories(ranking: Ranking, rows: Array) -> list[Array]:
    table = ranking.table
    first, last = table["forms"][rows, 0], table["forms"][rows, table.length[rows] - 1]
    spellings = table.raw_spellings
    categories = [table.length[rows], table["aside"][rows]]
    for forms in first, last:
        edges = [(spellings[form][:1], spellings[form][-1:]) for form in forms.tolist()]
        categories += [table["form_to_word"][forms], table["form_class"][forms], *np.array(edges).T]
    categories.append(table["form_class"][first].astype(int) * len(WordClass) + table["form_class"][last])
    return categories
