"""A sense inventory as plain records."""

from typing import NamedTuple


class SenseRecord(NamedTuple):
    """`key` is unique within the verb. `order` counts from 0; with no other evidence, 0 is suggested."""

    verb: str
    key: str
    gloss: str = ""
    order: int = 0


class ExampleRecord(NamedTuple):
    """A tagged sentence. Only a test file gives several senses. `headword` is the source's own spelling."""

    verb: str
    senses: tuple[str, ...]
    text: str
    start: int | None = None
    end: int | None = None
    document: str = ""
    headword: str = ""


class Inventory(NamedTuple):
    """`complete` says that a dictionary listed the senses, not just the examples that came to hand."""

    senses: list[SenseRecord]
    examples: list[ExampleRecord]
    complete: bool
