"""What the readers of term lists give."""

from typing import NamedTuple

from curation.formats.entry import Entry

# A line, and its entry or its error.
Found = tuple[int, Entry | str]


class TermRow(NamedTuple):
    """`entry` is None when there is an `error`, which names neither the file nor the line."""

    file: str
    line: int
    entry: Entry | None
    error: str
