"""Fitting the `learned` order to a dictionary's verdicts, and keeping its scores."""

from functools import lru_cache

import numpy as np

from curation.compounds.arrays import Array
from curation.compounds.filters import Aside
from curation.compounds.learner import Learner
from curation.compounds.packing import pack, unpack
from curation.compounds.ranking import Ranking, frequency_floor
from curation.corpora.columns import analysis_of, ranking_of
from curation.corpora.models import Corpus
from curation.dictionary.models import Dictionary, Status
from curation.review.models import LearnedScores
from curation.review.statuses import CODES, status_codes

# A known term is a term too, and lets an imported list teach the learner.
_WANTED = [CODES[Status.ACCEPTED], CODES[Status.KNOWN]]
_UNWANTED = [CODES[Status.REJECTED], CODES[Status.WITHDRAWN]]


def stored_scores(corpus: Corpus, dictionary: Dictionary) -> Array | None:
    fit = LearnedScores.objects.filter(analysis=corpus.analysis_id, dictionary=dictionary).first()
    return unpack(bytes(fit.scores))["scores"] if fit and fit.scores else None


def revisions_behind(corpus: Corpus, dictionary: Dictionary) -> int:
    fits = LearnedScores.objects.filter(analysis=corpus.analysis_id, dictionary=dictionary)
    return dictionary.revision - (fits.values_list("revision", flat=True).first() or 0)


def refit(corpus: Corpus, dictionary: Dictionary) -> None:
    """Scores the queue's candidates. Those that are set aside or rare keep their order, after them."""
    ranking, analysis = ranking_of(corpus), analysis_of(corpus)
    statuses = status_codes(ranking.table, dictionary)
    judged = np.flatnonzero(np.isin(statuses, _WANTED + _UNWANTED))
    accepted = np.isin(statuses[judged], _WANTED)
    packed = None
    if accepted.any() and not accepted.all():
        rows = _queue_rows(ranking, analysis.text_bytes)
        rows = np.union1d(rows, judged)
        found = _learner(ranking, rows.tobytes()).scores(np.searchsorted(rows, judged), accepted)
        scores = np.full(len(statuses), -np.inf, np.float32)
        scores[rows] = found
        packed = pack({"scores": scores})
    fit = {"revision": dictionary.revision, "verdicts": len(judged), "scores": packed}
    LearnedScores.objects.update_or_create(analysis=analysis, dictionary=dictionary, defaults=fit)


def _queue_rows(ranking: Ranking, text_bytes: int) -> Array:
    frequency, offered = ranking.table["frequency"], ranking.table["aside"] == Aside.NO
    return np.flatnonzero(offered & (frequency >= frequency_floor(frequency[offered], text_bytes)))


@lru_cache(1)
def _learner(ranking: Ranking, rows: bytes) -> Learner:
    """Describing the candidates costs more than fitting, and they are nearly always the same ones."""
    return Learner(ranking, np.frombuffer(rows, np.int64))
