"""The geometry of the suggestion graphs. The template draws it as SVG."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from curation.review.guide.suggestions import Result

_ROWS = 8
NODES = 2 * _ROWS
_ROW_HEIGHT = 46
_FONT_SIZE = 15
_WIDEST_LABEL = 145
_PADDING = 11
# The best suggestions take the rows nearest to the query.
_PLACES = [(side, row) for step in range(_ROWS // 2) for row in (-step - 0.5, step + 0.5) for side in (-1, 1)]


@dataclass(frozen=True)
class Label:
    text: str
    width: int

    @property
    def left(self) -> int:
        return -self.width // 2


@dataclass(frozen=True)
class Node:
    """Placed around the query, which is at (0, 0)."""

    result: Result
    label: Label
    # Whether the other graph lacks it.
    differs: bool
    x: int
    y: int
    # Where its line meets it, and how thick that is.
    line_x: int
    weight: int


def label(text: str) -> Label:
    """Shortened to fit a node. The browser's font is unknown, so widths are generous guesses."""
    width = 0.0
    for length, character in enumerate(text):
        is_wide = unicodedata.east_asian_width(character) in "WF"
        width += _FONT_SIZE * (1 if is_wide else 0.7 if character.isupper() else 0.56)
        if width > _WIDEST_LABEL:
            return Label(text[: length - 1] + "…", _WIDEST_LABEL + 2 * _PADDING)
    return Label(text, round(width) + 2 * _PADDING)


def side_by_side(first: Sequence[Result], second: Sequence[Result]) -> tuple[list[Node], list[Node]]:
    """What both graphs hold has the same place in each, so that only the differences move."""
    places = {result.term: place for result, place in zip(second, _PLACES, strict=False)}
    shared = {result.term for result in first} & places.keys()
    taken = {places[term] for term in shared}
    free = (place for place in _PLACES if place not in taken)
    places |= {result.term: next(free) for result in first if result.term not in shared}
    top = max((result.score for result in (*first, *second)), default=1)

    def node(result: Result) -> Node:
        (side, row), text = places[result.term], label(result.term)
        line_x = round(side * 125 * math.sqrt(1 - (row / (_ROWS / 2 - 0.25)) ** 2))
        x, y = line_x + side * text.width // 2, round(row * _ROW_HEIGHT)
        return Node(result, text, result.term not in shared, x, y, line_x, 1 + round(4 * result.score / top))

    return [node(result) for result in first], [node(result) for result in second]
