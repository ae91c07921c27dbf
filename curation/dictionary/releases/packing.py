"""JSON as it is stored in a release's rows."""

import json
from typing import Any

import zstandard


def pack_json(value: Any) -> bytes:
    return zstandard.compress(json.dumps(value, ensure_ascii=False).encode())


def unpack_json(packed: bytes | memoryview) -> Any:
    return json.loads(zstandard.decompress(packed))
