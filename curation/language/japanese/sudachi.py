"""The Sudachi dictionary, and sentences cut to a size that it accepts."""

import re
from collections.abc import Iterator
from functools import cache

from sudachipy import Dictionary

# Sudachi takes 49,149 bytes, and 65,535 once normalised. One character can normalise to 33 (U+FDFA).
LONGEST_SENTENCE = 1900

_ENDS = "。｡！？!?\n\r"
_SENTENCE = re.compile(
    rf"[^\s{_ENDS}](?:[^{_ENDS}]{{0,{LONGEST_SENTENCE - 10}}}+(?:[。｡！？!?]{{1,4}}[」』）)]{{0,4}}|(?=[\n\r]|\Z))"
    # An overlong sentence is cut after a comma, a space or kana, so that no compound is halved.
    rf"|.{{0,{LONGEST_SENTENCE - 10}}}[、，,．\s]|.{{0,{LONGEST_SENTENCE - 10}}}[ぁ-ん]|.{{{LONGEST_SENTENCE - 10}}})"
)


@cache
def dictionary() -> Dictionary:
    """Shared by all threads. A tokenizer is not: make one for each call."""
    return Dictionary(dict="core")


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence with its offset."""
    return ((match.start(), match.group()) for match in _SENTENCE.finditer(text))
