"""The files inside an upload: folders and archives are opened, and compression is undone."""

import bz2
import functools
import gzip
import io
import lzma
import operator
import os
import re
import tarfile
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO

from curation.errors import InputError
from curation.formats.archives import (
    BoundedTarInfo,
    display_name,
    leading_zip_members,
    open_zip,
    open_zip_member,
    too_many_members,
    zip_name,
)
from curation.formats.limits import limits, past_limit
from curation.formats.problems import FileError, UploadLimitError, damaged
from curation.formats.streams import Expanded, Stored
from curation.translation import gettext as _

OnSkip = Callable[[str, str], None]

# However well a file compresses, it may grow to this size.
FREE_EXPANSION = 256 * 2**20
_DECOMPRESSORS: dict[bytes, Callable[[BinaryIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
# What is left of each suffix once the compression is undone.
COMPRESSED = {".gz": "", ".bz2": "", ".xz": "", ".tgz": ".tar", ".tbz2": ".tar", ".txz": ".tar"}
_ZIPPED_DOCUMENTS = {".docx", ".xlsx", ".xlsm", ".ods"}
_CLUTTER = re.compile(r"(^|/)(\.(?!\.?/)|~\$|__MACOSX/|(thumbs\.db|desktop\.ini)$)", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """One file, readable until the next is yielded. `progress()` is the share of the upload read so far."""

    name: str
    open: Callable[[], BinaryIO]
    progress: Callable[[], float]
    partial: bool = False

    @property
    def suffix(self) -> str:
        return _suffix(self.name)


def named(paths: Iterable[str | Path]) -> list[tuple[str, Path]]:
    """Pairs each path with its last component, which is the name that reports show."""
    return [(Path(os.path.abspath(path)).name, Path(path)) for path in paths]  # noqa: PTH100


def walk(
    files: Iterable[tuple[str, Path]], on_skip: OnSkip | None = None, *, partial: bool = False
) -> Generator[Source, None, None]:
    """Yields every file under a name of its own: folders and zips by name, tars in their stored order.

    A bad file goes to `on_skip(name, reason)`, or without it raises InputError. Data is expanded as it is
    read, so reading a Source can raise too. `partial` says that only the start of each file is present.
    """
    return _Walk(on_skip, partial).upload(files)


class _Walk:
    def __init__(self, on_skip: OnSkip | None, partial: bool) -> None:
        self.on_skip = on_skip
        self.partial = partial
        self.limits = limits()
        self.names: Counter[str] = Counter()
        self.members = 0
        self.expanded = 0
        self.allowance = 0
        self.done = 0.0
        self.share = 0.0

    def upload(self, files: Iterable[tuple[str, Path]]) -> Generator[Source, None, None]:
        found = [entry for name, path in files for entry in self.listing(display_name(name), path)]
        total = sum(size for _name, _path, size in found)
        if total > self.limits.upload_bytes:
            raise UploadLimitError(_("The upload has too many bytes.") + " " + past_limit("upload_bytes"))
        for name, path, size in found:
            self.allowance = max(FREE_EXPANSION, size * self.limits.expansion_ratio)
            self.share = size / max(total, 1)
            with self.skipping(name), closing(Stored(name, _open(name, path), size)) as stored:
                yield from self.unpack(name, stored, stored.progress, depth=0)
            self.done += self.share

    def listing(self, name: str, path: Path) -> Iterator[tuple[str, Path, int]]:
        with self.skipping(name):
            try:
                if path.is_dir():
                    for child in sorted(path.iterdir()):
                        # A link to a folder can lead back to its own parent.
                        if not _CLUTTER.search(child.name + "/" * child.is_dir()) and not (
                            child.is_symlink() and child.is_dir()
                        ):
                            yield from self.listing(f"{name}/{display_name(child.name)}", child)
                elif not path.is_file():
                    raise FileError(name, _("There is no such file or folder."))
                else:
                    yield name, path, path.stat().st_size
            except OSError as error:
                raise _unreadable(name, error) from error

    @contextmanager
    def skipping(self, name: str) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            if self.on_skip is None:
                raise
            self.on_skip(self.unique(name), error.reason)

    def unique(self, name: str) -> str:
        """Callers drop a broken file's documents by name, so a namesake must not share it."""
        self.names[name] += 1
        if self.names[name] == 1:
            return name
        stem = name[: len(name) - len(_suffix(name))]
        return self.unique(f"{stem} ({self.names[name]}){name[len(stem) :]}")

    def unpack(
        self, name: str, stored: Stored, progress: Callable[[], float], depth: int
    ) -> Iterator[Source]:
        if depth > self.limits.nesting:
            raise FileError(name, _("Archives are nested too deeply.") + " " + past_limit("nesting"))
        start = stored.open().read(10)
        decompress = next(
            (opener for magic, opener in _DECOMPRESSORS.items() if re.match(magic, start)), None
        )
        suffix = _suffix(name)
        if suffix in COMPRESSED:
            name = name[: -len(suffix)] + COMPRESSED[suffix]
        if decompress:
            stream = decompress(stored.open())
            expanded = Expanded(name, stream, stored, lambda size: self.charge(name, size), self.partial)
            with closing(expanded):
                yield from self.unpack(name, expanded, progress if depth else expanded.progress, depth + 1)
        elif _suffix(name) == ".zip" and self.partial:
            for inner, data in leading_zip_members(stored.open()):
                if not inner.endswith("/") and not _CLUTTER.search(inner):
                    path = _member_path(name, inner)
                    yield from self.unpack(
                        path, Stored(path, io.BytesIO(data), len(data)), progress, depth + 1
                    )
        elif _suffix(name) == ".zip":
            yield from self.zip_members(name, stored, progress, depth + 1)
        elif _suffix(name) == ".tar":
            yield from self.tar_members(name, stored, progress, depth + 1)
        else:
            if start.startswith(b"PK\x03\x04") and _suffix(name) in _ZIPPED_DOCUMENTS and not self.partial:
                self.charge(
                    name, sum(member.file_size for member in open_zip(name, stored.open()).infolist())
                )
            yield Source(
                self.unique(name), stored.open, lambda: self.done + self.share * progress(), self.partial
            )

    def zip_members(
        self, name: str, stored: Stored, progress: Callable[[], float], depth: int
    ) -> Iterator[Source]:
        archive = open_zip(name, stored.open())
        self.count(len(archive.infolist()))
        members = [(zip_name(member), member) for member in archive.infolist()]
        members = [pair for pair in members if not pair[0].endswith("/") and not _CLUTTER.search(pair[0])]
        if not members:
            raise FileError(name, _("The archive is empty."))
        # zipfile never reads past a declared size, so the declarations can be trusted.
        sizes = (member.file_size for _inner, member in members if member.file_size <= self.allowance)
        self.check_total(name, min(sum(sizes), self.allowance))
        for index, (inner, member) in enumerate(sorted(members, key=lambda pair: pair[0])):
            path = _member_path(name, inner)
            with self.skipping(path):
                self.charge(path, member.file_size)
                stream = open_zip_member(path, archive, member)
                with closing(Expanded(path, stream, stored, lambda size: None)) as expanded:
                    passed = functools.partial(operator.truediv, index, len(members))
                    yield from self.unpack(path, expanded, progress if depth > 1 else passed, depth)

    def tar_members(
        self, name: str, stored: Stored, progress: Callable[[], float], depth: int
    ) -> Iterator[Source]:
        empty = True
        try:
            with tarfile.open(fileobj=stored.open(), mode="r:", tarinfo=BoundedTarInfo) as archive:
                for member in archive:
                    self.count(1)
                    inner = display_name(member.name)
                    if not member.isfile() or _CLUTTER.search(inner):
                        continue
                    empty = False
                    path = _member_path(name, inner)
                    with self.skipping(path):
                        self.charge(path, member.size if member.issparse() else 0)
                        if self.partial:
                            member.size = min(member.size, stored.size() - member.offset_data)
                        file = archive.extractfile(member)
                        assert file is not None
                        yield from self.unpack(path, Stored(path, file, member.size), progress, depth)
                # tarfile takes a damaged header for the end, which in a sound archive is all zeros.
                if stored.read_at(archive.offset, tarfile.BLOCKSIZE).strip(b"\0"):
                    raise damaged(name)
        except (tarfile.TarError, ValueError, OverflowError, RecursionError) as error:
            raise damaged(name) from error
        if empty:
            raise FileError(name, _("The archive is empty."))

    def count(self, members: int) -> None:
        self.members += members
        if self.members > self.limits.archive_members:
            raise too_many_members()

    def check_total(self, name: str, size: int) -> None:
        if self.expanded + size > self.limits.expanded_bytes:
            reason = _("%(name)s: The upload expands to too many bytes.") % {"name": name}
            raise UploadLimitError(reason + " " + past_limit("expanded_bytes"))

    def charge(self, name: str, size: int) -> None:
        if size > self.allowance:
            reason = _("The file expands to too many times its size, as a decompression bomb does.")
            raise FileError(name, reason + " " + past_limit("expansion_ratio"))
        self.check_total(name, size)
        self.allowance -= size
        self.expanded += size


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _open(name: str, path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise _unreadable(name, error) from error


def _unreadable(name: str, error: OSError) -> InputError:
    return FileError(name, _("The file cannot be opened: %(cause)s.") % {"cause": error.strerror})


def _member_path(archive: str, inner: str) -> str:
    return "/".join([archive, *(part for part in inner.split("/") if part not in ("", ".", ".."))])
