"""The Sudachi dictionary, and sentences cut to a size that it accepts."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import count, takewhile

from sudachipy import Dictionary

# Sudachi takes 49,149 bytes, and 65,535 once normalised. One character can normalise to 33 (U+FDFA).
LONGEST_SENTENCE = 1900
_UP_TO_LIMIT = f"{{0,{LONGEST_SENTENCE}}}"
_SENTENCE = re.compile(
    rf"""[^\s。｡！？!?] (?:
        [^。｡！？!?\n\r]{_UP_TO_LIMIT}+ (?: [。｡！？!?]{{1,4}} [」』）)]{{0,4}} | (?=[\n\r]|\Z) )
        # An overlong sentence is cut after a comma, a space or kana, so that no compound is halved.
        | .{_UP_TO_LIMIT} [、，,．\s] | .{_UP_TO_LIMIT} [ぁ-ん] | .{_UP_TO_LIMIT}
    )""",
    re.VERBOSE,
)
# Papers end their sentences with ．, which elsewhere is a decimal point.
_ACADEMIC_STOP = re.compile("(?<=[ぁ-ん）])．")


@cache
def dictionary() -> Dictionary:
    """Shared by all threads. A tokenizer is not: make one for each call."""
    return Dictionary(dict="core")


def parts_of_speech() -> list[tuple[str, ...]]:
    """In the order of their ids."""
    return list(filter(None, takewhile(bool, map(dictionary().pos_of, count()))))


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence with its offset."""
    for match in _SENTENCE.finditer(_ACADEMIC_STOP.sub("。", text) if "．" in text else text):
        start, end = match.span()
        yield start, text[start:end]
