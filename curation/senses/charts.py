"""The geometry of the plot of precision against applicability."""

import math
from itertools import pairwise
from typing import Any

from curation.senses.models import Evaluation

_WIDTH, _HEIGHT = 520, 280
_LINE, _LETTER = 14, 7


def precision_plot(evaluation: Evaluation) -> dict[str, Any]:
    scores = [score for score in evaluation.scores if score["precision"] is not None]
    lowest = min(math.floor(min(each["precision"] for each in scores + evaluation.curve) * 10), 9)

    def place(point: dict[str, Any]) -> tuple[int, int]:
        height = (10 - point["precision"] * 10) / (10 - lowest)
        return round(point["applicability"] * _WIDTH), round(height * _HEIGHT)

    curve = [place(point) for point in evaluation.curve]
    scores.sort(key=lambda score: -score["precision"])
    taken = [(x - 4, x + 4, y) for x, y in map(place, scores)] + _along(curve)
    points = []
    for score in scores:
        x, y = place(score)
        left, right, middle = x + 9, x + 9 + _LETTER * len(score["method"]), y
        # A label moves down until it is clear of the points, the curve and the labels above it.
        for start, end, level in sorted(taken, key=lambda span: span[2]):
            if left < end and start < right and abs(middle - level) < _LINE:
                middle = level + _LINE
        taken.append((left, right, middle))
        points.append({"method": score["method"], "x": x, "y": y, "left": left, "line": middle + 4})
    return {
        "points": points,
        "curve": " ".join(f"{x},{y}" for x, y in curve),
        "across": [{"x": n * _WIDTH // 5, "value": n / 5} for n in range(6)],
        "up": [{"y": (10 - n) * _HEIGHT // (10 - lowest), "value": n / 10} for n in range(lowest, 11)],
    }


def _along(curve: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
    """Each segment as a level span: its left, its right and its lower end."""
    return [(min(x1, x2), max(x1, x2), max(y1, y2)) for (x1, y1), (x2, y2) in pairwise(curve)]
