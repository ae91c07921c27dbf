"""A dictionary term as files hold it."""

from typing import NamedTuple

PARTS_OF_SPEECH = ("common", "sahen", "proper")
# The fields that an entry holds as tuples, and a stored term as lists.
LIST_FIELDS = ("parts", "readings", "variants", "synonyms")


class Entry(NamedTuple):
    """`parts` spell `term`, less its spaces. `readings` are katakana, one for each part, or none at all."""

    term: str
    parts: tuple[str, ...] = ()
    readings: tuple[str, ...] = ()
    pos: str = "common"
    variants: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    definition: str = ""
    note: str = ""
    citations: tuple[str, ...] = ()
    language: str = "ja"
    # The term's permanent UUID.
    id: str = ""
