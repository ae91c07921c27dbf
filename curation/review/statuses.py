"""Each candidate's status in a dictionary, kept in memory and brought up to date a revision at a time."""

import threading
from functools import lru_cache

import numpy as np

from curation.compounds.arrays import Array
from curation.compounds.table import CandidateTable
from curation.dictionary.models import Dictionary, Status, TermKey

CODES = {status: code for code, status in enumerate(Status.values)}


def status_codes(table: CandidateTable, dictionary: Dictionary) -> Array:
    """For each candidate, an index in `Status.values`."""
    return _matches(table, dictionary.pk).as_of(dictionary.revision)


class _Matches:
    def __init__(self, table: CandidateTable, dictionary: int) -> None:
        self._table, self._dictionary = table, dictionary
        self._lock = threading.Lock()
        self._revision = -1
        # A row for each meeting of a term and a candidate: the term, the candidate and the status.
        self._meetings = np.zeros((0, 3), np.int64)
        self._codes = np.zeros(len(table), np.uint8)

    def as_of(self, revision: int) -> Array:
        with self._lock:
            if revision > self._revision:
                self._catch_up()
                self._revision = revision
            return self._codes

    def _catch_up(self) -> None:
        changed = TermKey.objects.filter(term__dictionary=self._dictionary, term__revision__gt=self._revision)
        listed = changed.values_list("term", "key", "term__status")
        terms, keys, codes = (
            np.array([(t, key, CODES[status]) for t, key, status in listed], np.int64).reshape(-1, 3).T
        )
        which, rows = self._table.match(keys)
        kept = self._meetings[~np.isin(self._meetings[:, 0], terms)]
        self._meetings = np.concatenate([kept, np.column_stack([terms[which], rows, codes[which]])])
        self._codes = np.zeros(len(self._table), np.uint8)
        np.maximum.at(self._codes, self._meetings[:, 1], self._meetings[:, 2].astype(np.uint8))
        # A merged term's spellings live on in the term that it joined, which speaks for them.
        self._codes[self._codes == CODES[Status.MERGED]] = CODES[Status.UNDECIDED]


_matches = lru_cache(8)(_Matches)
