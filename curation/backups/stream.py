"""A backup file: JSON Lines in one Zstandard frame, whose checksum covers all of it.

The first line is the header. Each later line is a piece of a file or a batch of a table's rows, and the last
marks the end. Values are written as SQLite stores them, which PostgreSQL reads too, with bytes in base64.
"""

import io
import json
import os
from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from uuid import UUID

import zstandard

from curation.errors import InputError

Record = dict[str, Any]

FORMAT = 1
_START = b'{"hibon_backup":'
_END = b'{"end":true}\n'


def write(path: Path, header: Record, records: Iterable[Record]) -> None:
    """The file is private to its owner, and takes its name only once it is whole and on the disk."""
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as file:
        try:
            with zstandard.ZstdCompressor(1, write_checksum=True).stream_writer(
                file, closefd=False
            ) as stream:
                stream.write(_line({"hibon_backup": FORMAT, **header}))
                for record in records:
                    stream.write(_line(record))
                stream.write(_END)
            file.flush()
            os.fsync(file.fileno())
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)


def read(path: Path) -> Iterator[Record]:
    """The header, then the records. The whole file is checked before the first of them is given."""
    if not is_backup(path):
        raise InputError(f"{path} is not a Hibon backup. Give a file that `hibon backup` wrote.")
    if not _is_whole(path):
        raise InputError(f"{path} is damaged or cut short. Copy it again, or use another backup.")
    with _open(path) as stream:
        yield from (json.loads(line) for line in stream if line != _END)


def is_backup(path: Path) -> bool:
    try:
        with _open(path) as stream:
            return stream.read(len(_START)) == _START
    except zstandard.ZstdError:
        return False


def _is_whole(path: Path) -> bool:
    ending = b""
    try:
        with _open(path) as stream:
            while piece := stream.read(2**20):
                ending = (ending + piece)[-len(_END) :]
    except zstandard.ZstdError:
        return False
    return ending == _END


def _open(path: Path) -> io.BufferedReader:
    return io.BufferedReader(zstandard.open(path, "rb"), 2**17)


def _line(record: Record) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"), default=_plain).encode() + b"\n"


def _plain(value: Any) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, UUID):
        return value.hex
    if isinstance(value, datetime) and value.tzinfo:
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return str(value)
