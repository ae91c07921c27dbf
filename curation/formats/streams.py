"""Seekable views of files and of compressed data, which is expanded once and only as far as it is read."""

import io
import lzma
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from typing import IO, Any, BinaryIO

from curation.formats.problems import FileError, damaged

CHUNK = 2**18
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)


class Stored:
    """Bytes that can be read in any order."""

    def __init__(self, name: str, file: IO[bytes], size: int) -> None:
        self.name = name
        self._file = file
        self._size = size
        self._reached = 0

    def open(self) -> BinaryIO:
        return io.BufferedReader(_View(self), 2**16)

    def size(self) -> int:
        return self._size

    def progress(self) -> float:
        return self._reached / max(self._size, 1)

    def read_at(self, position: int, count: int) -> bytes:
        try:
            self._file.seek(position)
            data = self._file.read(count)
        except DAMAGE as error:
            raise damaged(self.name) from error
        self._reached = position + len(data)
        return data

    def close(self) -> None:
        self._file.close()


class Expanded(Stored):
    """The output of a decompressor, kept in a nameless temporary file so that going back costs nothing."""

    def __init__(
        self, name: str, stream: Any, parent: Stored, charge: Callable[[int], None], partial: bool = False
    ) -> None:
        super().__init__(name, tempfile.SpooledTemporaryFile(4 * CHUNK), 0)  # noqa: SIM115
        self._stream = stream
        self._parent = parent
        self._charge = charge
        self._partial = partial
        self._finished = False
        self._failure: FileError | None = None

    def size(self) -> int:
        while not self._finished:
            self._expand()
        return self._size

    def progress(self) -> float:
        return self._parent.progress() * super().progress()

    def read_at(self, position: int, count: int) -> bytes:
        while position >= self._size and not self._finished:
            self._expand()
        return super().read_at(position, count)

    def close(self) -> None:
        self._stream.close()
        super().close()

    def _expand(self) -> None:
        # A decompressor that has failed once may go on to report a clean end.
        if self._failure:
            raise self._failure
        try:
            data = self._next_chunk()
            self._charge(len(data))
        except FileError as error:
            self._failure = error
            raise
        self._file.seek(self._size)
        self._size += self._file.write(data)
        self._finished = not data

    def _next_chunk(self) -> bytes:
        try:
            return self._stream.read1(CHUNK)
        except DAMAGE as error:
            if self._partial:
                return b""
            raise damaged(self.name) from error


class _View(io.RawIOBase):
    """An independent position in stored bytes. Closing it leaves them open."""

    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence != io.SEEK_SET:
            offset += self._position if whence == io.SEEK_CUR else self._stored.size()
        if offset < 0:
            raise OSError("seek before the start")
        self._position = offset
        return offset

    def readinto(self, buffer: Any) -> int:
        data = self._stored.read_at(self._position, len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)
