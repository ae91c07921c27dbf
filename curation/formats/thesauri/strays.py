"""Files that are not the data. A published resource has many; beside a user's table, one is an error."""

import re
from collections.abc import Callable

from curation.formats.problems import FileError
from curation.formats.sources import Source

_DOCUMENTATION = re.compile(
    r"(^|[/_-])(readme|licen[cs]e|copying|changelog)([._-][^/]*)?(?<!\.csv)(?<!\.tsv)(?<!\.jsonl)(?<!\.xlsx)$"
    r"|\.(md|bib|pdf|html?)$",
    re.IGNORECASE,
)


def is_documentation(source: Source) -> bool:
    return bool(_DOCUMENTATION.search(source.name))


class Strays:
    """Holds back the complaint about an unknown file until it is clear what came with it."""

    def __init__(self) -> None:
        self._first: FileError | None = None

    def add(self, error: FileError) -> None:
        self._first = self._first or error

    def passes(self, recognises: Callable[[Source], bool], source: Source) -> bool:
        try:
            return recognises(source)
        except FileError as error:
            self.add(error)
            return False

    def refuse(self) -> None:
        if self._first:
            raise self._first
