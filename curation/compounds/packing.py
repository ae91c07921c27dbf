"""Arrays as compressed bytes, in NumPy's own format and never as pickles."""

import io
from collections.abc import Mapping

import numpy as np
import zstandard

from curation.compounds.arrays import Array


def pack(arrays: Mapping[str, Array]) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, np.array(list(arrays)))
    for array in arrays.values():
        np.save(buffer, array, allow_pickle=False)
    return zstandard.compress(buffer.getbuffer(), 1)


def unpack(packed: bytes) -> dict[str, Array]:
    buffer = io.BytesIO(zstandard.decompress(packed))
    return {str(name): np.load(buffer) for name in np.load(buffer)}
