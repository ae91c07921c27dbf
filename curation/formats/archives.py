"""Opening zip and tar files safely, and the names of their members."""

import re
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO

from curation.formats.limits import limits, past_limit
from curation.formats.problems import FileError, UploadLimitError, damaged, password_protected
from curation.formats.streams import DAMAGE
from curation.language.spelling import join_marks
from curation.translation import gettext as _

_ZIP_DAMAGE = (*DAMAGE, ValueError, NotImplementedError, OverflowError)
_LOCAL_HEADER = struct.Struct("<6xHH16xHH")
_LEADING_BYTES = 2**21


class BoundedTarInfo(tarfile.TarInfo):
    """tarfile reads a long name or an extended header into memory, whatever size it claims."""

    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        if self.size < 0 or (self.type in (b"x", b"X", b"g", b"L", b"K") and self.size > 2**20):
            raise tarfile.ReadError("oversized header")
        return super()._proc_member(archive)  # type: ignore[misc]


def too_many_members() -> UploadLimitError:
    return UploadLimitError(_("The archives hold too many files.") + " " + past_limit("archive_members"))


def open_zip(name: str, stream: BinaryIO) -> zipfile.ZipFile:
    try:
        # ZipFile loads the whole directory, so its length is checked first.
        if end := zipfile._EndRecData(stream):  # type: ignore[attr-defined]
            members, directory_bytes = end[4:6]
            if max(members, directory_bytes // 1000) > limits().archive_members:
                raise too_many_members()
        return zipfile.ZipFile(stream)
    except _ZIP_DAMAGE as error:
        raise damaged(name) from error


def open_zip_member(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Any:
    if member.flag_bits & 1:
        raise password_protected(name)
    # zipfile expands the other methods without any bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError(name, _("The zip uses an unusual compression method. Zip it again with Deflate."))
    try:
        return archive.open(member)
    except _ZIP_DAMAGE as error:
        raise damaged(name) from error


def zip_name(member: zipfile.ZipInfo) -> str:
    name = member.orig_filename
    if not member.flag_bits & 0x800:
        name = name.encode("cp437").decode("utf-8", "surrogateescape")
    return display_name(name).replace("\\", "/")


def display_name(name: str) -> str:
    """A name that is not UTF-8 was written by Japanese Windows; macOS separates voicing marks."""
    with suppress(UnicodeError):
        raw = name.encode("utf-8", "surrogateescape")
        if raw.decode("utf-8", "replace") != name:
            name = raw.decode("cp932")
    return re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", "\ufffd", join_marks(name))


def leading_zip_members(stream: BinaryIO) -> Iterator[tuple[str, bytes]]:
    """The start of each deflated member of a zip whose end, and so whose directory, is missing."""
    data = stream.read(_LEADING_BYTES)
    for found in re.finditer(rb"PK\x03\x04.{26}", data, re.DOTALL):
        flags, method, name_length, extra_length = _LOCAL_HEADER.unpack(found[0])
        member = zipfile.ZipInfo()
        member.orig_filename = data[found.end() :][:name_length].decode("cp437")
        if method == zipfile.ZIP_DEFLATED and not flags & 1:
            with suppress(zlib.error):
                deflated = data[found.end() + name_length + extra_length :]
                yield zip_name(member), zlib.decompressobj(-15).decompress(deflated, _LEADING_BYTES)
