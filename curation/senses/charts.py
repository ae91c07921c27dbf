"""The geometry of the plot of precision against applicability."""

import math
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

    points: list[dict[str, Any]] = []
    for score in sorted(scores, key=lambda score: -score["precision"]):
        (x, y), width = place(score), _LETTER * len(score["method"])
        left, line = x + 9, y + 4
        # A label moves down until it is clear of those above it.
        for other in sorted(points, key=lambda other: other["line"]):
            if left < other["right"] and other["left"] < left + width and abs(line - other["line"]) < _LINE:
                line = other["line"] + _LINE
        points.append(
            {"method": score["method"], "x": x, "y": y, "left": left, "right": left + width, "line": line}
        )
    return {
        "points": points,
        "curve": " ".join("{},{}".format(*place(point)) for point in evaluation.curve),
        "across": [{"x": n * _WIDTH // 5, "value": n / 5} for n in range(6)],
        "up": [{"y": (10 - n) * _HEIGHT // (10 - lowest), "value": n / 10} for n in range(lowest, 11)],
    }
