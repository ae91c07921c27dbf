"""JSON as an array of bytes, so that strings can be stored beside numbers without a pickle."""

import json
from typing import Any

import numpy as np


def to_array(value: object) -> np.ndarray:
    return np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), np.uint8)


def from_array(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())
