"""Compressing what is stored in a release's rows."""

import json
from typing import Any

import zstandard


def pack(data: bytes) -> bytes:
    return zstandard.compress(data)


def unpack(packed: bytes | memoryview) -> bytes:
    return zstandard.decompress(packed)


def pack_json(value: Any) -> bytes:
    return pack(json.dumps(value, ensure_ascii=False).encode())


def unpack_json(packed: bytes | memoryview) -> Any:
    return json.loads(unpack(packed))
