"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator

from curation.errors import InputError
from curation.formats.limits import limits, past_limit
from curation.formats.problems import FileError
from curation.formats.sources import Source
from curation.formats.streams import CHUNK
from curation.translation import gettext as _

_SELF_EVIDENT = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "iso2022_jp_2")
# People name the standard, and their files hold its extensions too, such as ① and 髙.
_SUPERSETS = {"shift_jis": "cp932", "euc_jp": "euc_jis_2004", "ascii": "utf-8", "utf-8-sig": "utf-8"}
_LABELS = {"euc_jis_2004": "EUC-JP", "iso2022_jp_2": "ISO-2022-JP"}
_SAMPLE_BYTES = 2**15
_KANA_PAIRS = {
    "utf-8": rb"(?:\xe3[\x81-\x83][\x80-\xbf]){2}",
    "euc_jis_2004": rb"[\xa4\xa5][\xa1-\xf6](?:[\xa4\xa5][\xa1-\xf6]|\xa1\xbc)",
    "cp932": rb"(?:[\x82\x83][\x40-\xf1]){2}",
}
_BEYOND_ASCII = re.compile(rb"[\x00\x1b\x80-\xff]")


def detect_encoding(source: Source) -> str:
    """The name of the file's encoding, fit to show and to pass as `encoding`."""
    sample = _telling_sample(source)
    if not sample:
        return "UTF-8"
    import chardet

    candidates = _candidates(sample)
    found = chardet.detect(
        sample,
        include_encodings=(*_SELF_EVIDENT, *candidates),
        no_match_encoding=candidates[0],
        compat_names=False,
    )
    if found["encoding"] is None:
        raise FileError(
            source.name,
            _("The file is binary, or text in an unknown encoding. Save it as UTF-8 or name its encoding."),
        )
    codec = codec_named(found["encoding"])
    return _LABELS.get(codec, codec.upper())


def _candidates(sample: bytes) -> tuple[str, ...]:
    """Left to itself, chardet takes a list of katakana terms for Western text: it has too few lead bytes."""
    kana = {codec: len(re.findall(sign, sample)) for codec, sign in _KANA_PAIRS.items()}
    likely = max(kana, key=kana.__getitem__)
    if kana[likely] * 100 > len(_BEYOND_ASCII.findall(sample)):
        return (likely,)
    return "cp932", "euc_jis_2004", "cp1252"


def _telling_sample(source: Source) -> bytes:
    """The parts of a file that are not plain ASCII, which reads the same in every encoding."""
    sample = b""
    with source.open() as stream:
        while len(sample) < _SAMPLE_BYTES and (chunk := stream.read(_SAMPLE_BYTES)):
            if b"\0" in chunk and stream.tell() == len(chunk):
                return chunk
            if not chunk.isascii() or b"\x1b" in chunk:
                if stream.tell() == len(chunk) and chunk.startswith((codecs.BOM_LE, codecs.BOM_BE)):
                    return chunk
                lines = (chunk + stream.readline(_SAMPLE_BYTES)).splitlines(keepends=True)
                sample += b"".join(filter(_BEYOND_ASCII.search, lines))
    return sample


def codec_named(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding.strip().lower().replace("windows-31j", "cp932")).name
        b"text".decode(name, "ignore")  # Refuses codecs that do not make text, such as zlib.
    except (LookupError, ValueError) as error:
        raise InputError(
            _("%(encoding)s is not a known encoding. Try UTF-8, UTF-16, CP932 or EUC-JP.")
            % {"encoding": encoding}
        ) from error
    return _SUPERSETS.get(name, name)


def decoded_chunks(source: Source, encoding: str | None = None) -> Iterator[str]:
    """The text in pieces that are never empty, with no BOM and \\n for every line end, or FileError."""
    encoding = encoding or detect_encoding(source)
    codec = codec_named(encoding)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec)(), translate=True)
    line = 1
    with source.open() as stream:
        data = b"start"
        while data:
            data = stream.read(CHUNK)
            try:
                text = decoder.decode(data, final=not data and not source.partial)
            except UnicodeError as error:
                if isinstance(error, UnicodeDecodeError):
                    line += error.object[: error.start].decode(codec, "ignore").count("\n")
                reason = _("The text is not valid %(encoding)s. Save the file as UTF-8 or name its encoding.")
                raise FileError(source.name, reason % {"encoding": encoding}, line) from error
            line += text.count("\n")
            # Joined files have a BOM at each seam, and old Japanese editors end a file with Ctrl-Z.
            if text := text.replace("\ufeff", "").replace("\x1a", ""):
                yield text


def read_lines(source: Source, encoding: str | None = None) -> Iterator[str]:
    """Lines with their ends, none longer than a document may be."""
    longest = limits().document_characters
    pending: list[str] = []
    length = 0
    for chunk in decoded_chunks(source, encoding):
        *ended, rest = chunk.split("\n")
        for line in ended:
            check_length(source.name, length + len(line), longest)
            if pending:
                line = "".join([*pending, line])
                pending, length = [], 0
            yield line + "\n"
        if rest:
            pending.append(rest)
            length += len(rest)
            check_length(source.name, length, longest)
    if pending:
        yield "".join(pending)


def read_text(source: Source, encoding: str | None = None) -> str:
    """The whole text, if it is no longer than a document may be."""
    longest = limits().document_characters
    chunks, length = [], 0
    for chunk in decoded_chunks(source, encoding):
        length += len(chunk)
        check_length(source.name, length, longest)
        chunks.append(chunk)
    return "".join(chunks)


def check_length(name: str, length: int, longest: int) -> None:
    if length > longest:
        reason = _("A document or line has too many characters. Split it.")
        raise FileError(name, reason + " " + past_limit("document_characters"))


def storable(text: str) -> str:
    """Without NULs and lone surrogates, which PostgreSQL refuses, and with \\n for every line end."""
    try:
        text.encode("utf-16-le")
    except UnicodeEncodeError:
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "") if "\0" in text else text
