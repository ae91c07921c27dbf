"""What a process keeps in memory of a dictionary's terms, brought up to date a revision at a time."""

import threading
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from curation.compounds.arrays import Array
from curation.dictionary.models import Status, TermKey

CODES = {status: code for code, status in enumerate(Status.values)}
State = TypeVar("State")


class Changes(NamedTuple):
    """A row for each key of each term that has changed. `code` is its status in `CODES`."""

    term: Array
    key: Array
    code: Array


class Follower(Generic[State]):
    def __init__(self, dictionary: int, empty: State, update: Callable[[State, Changes], State]) -> None:
        self._dictionary, self._state, self._update = dictionary, empty, update
        self._lock = threading.Lock()
        self._revision = -1

    def as_of(self, revision: int) -> State:
        with self._lock:
            if revision > self._revision:
                keys = TermKey.objects.filter(
                    term__dictionary=self._dictionary, term__revision__gt=self._revision
                )
                listed = keys.values_list("term", "key", "term__status")
                rows = np.array([(term, key, CODES[status]) for term, key, status in listed], np.int64)
                self._state = self._update(self._state, Changes(*rows.reshape(-1, 3).T))
                self._revision = revision
            return self._state
