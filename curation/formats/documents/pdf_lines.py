"""The printed lines of a PDF, with where they stand. This runs in the isolated process."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import IO, Any, NamedTuple

from curation.formats.documents.joining import JAPANESE

_OPENERS = "「『（【〈《〔［"
_KANA = re.compile(r"[ぁ-ゖァ-ー\s]+")
# A font draws 月 and the radical ⽉ with one glyph, and many PDF writers record the wrong one of the two.
_GLYPH_TWINS = str.maketrans(
    {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
    | dict(zip("⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⼾⿊", "母民虎西長青食骨鬼麦黄斉歯竜亀戸黒", strict=True))
    | dict(zip("︑︒﹁﹂﹃﹄︵︶", "、。「」『』（）", strict=True))
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄ"}
    | {"\x02": "-", "\ufffe": "-"}  # PDFium's marks for a hyphen that ends a line.
)
Box = tuple[float, float, float, float]


class Line(NamedTuple):
    """A line, or one character. Points are measured along the writing and across it, in reading order."""

    text: str
    start: float
    end: float
    level: float
    size: float


def pages(stream: IO[bytes]) -> Iterator[Any]:
    """For each page, its extent across the lines and the lines; or a word for what is wrong."""
    import pypdfium2 as pdfium

    try:
        for page in pdfium.PdfDocument(stream):
            characters = list(_characters(page.get_textpage()))
            turn = _direction(characters)
            frame = _turned("", page.get_bbox(), 0, turn)
            left, bottom, right, top = page.get_bbox()
            extent = top - bottom if turn % 2 == 0 else right - left
            upright = [_turned(text, box, size, turn) for text, box, size in characters]
            lines = [line._replace(level=line.level - frame.level + extent / 2) for line in _lines(upright)]
            yield extent, _right_to_left(_between_margins(lines, frame)) if turn % 2 else lines
            page.close()
    except pdfium.PdfiumError as error:
        yield "password" if "password" in str(error).lower() else "corrupt"


def _right_to_left(lines: list[Line]) -> list[Line]:
    """PDFium takes vertical lines that start at one height for a row, and sorts them from the left."""
    if sum(other.level < one.level for one, other in pairwise(lines)) * 2 < len(lines) - 1:
        return lines
    tiers: list[list[Line]] = []
    reached = -math.inf
    for line in sorted(lines, key=lambda line: line.start):
        if line.start > reached:
            tiers.append([])
        tiers[-1].append(line)
        reached = max(reached, line.end)
    return [line for tier in tiers for line in sorted(tier, key=lambda line: line.level)]


def _between_margins(lines: list[Line], frame: Line) -> list[Line]:
    """Above and below vertical text, the running head and the page number are written across it."""
    margin = 0.1 * (frame.end - frame.start)
    long = [line for line in lines if line.end - line.start > margin]
    if not long:
        return lines
    first, last = min(line.start for line in long), max(line.end for line in long)
    first, last = min(first, frame.start + margin), max(last, frame.end - margin)
    return [line for line in lines if line.end > first and line.start < last]


def _characters(text: Any) -> Iterator[tuple[str, Box, float]]:
    from pypdfium2 import raw

    box, matrix, page = raw.FS_RECTF(), raw.FS_MATRIX(), text.raw
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(page, index)
        if code in (0, 10, 13) or code > 0x10FFFF or (code == 32 and raw.FPDFText_IsGenerated(page, index)):
            continue
        raw.FPDFText_GetLooseCharBox(page, index, ctypes.byref(box))
        raw.FPDFText_GetMatrix(page, index, ctypes.byref(matrix))
        size = abs(raw.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d)
        if 0 < size < 1e4 and math.isfinite(box.left + box.bottom + box.right + box.top):
            yield chr(code), (box.left, box.bottom, box.right, box.top), round(size, 1) or 0.1


def _direction(characters: list[tuple[str, Box, float]]) -> int:
    """Quarter turns clockwise from left-to-right: vertical Japanese is 1."""
    steps = Counter(
        round(math.atan2(one[1] - other[1], other[0] - one[0]) / (math.pi / 2)) % 4
        for one, other in pairwise(box for _text, box, _size in characters[:400])
    )
    return steps.most_common(1)[0][0] if steps else 0


def _turned(text: str, box: Box, size: float, turn: int) -> Line:
    left, bottom, right, top = box
    for _quarter in range(turn):
        left, bottom, right, top = -top, left, -bottom, right
    return Line(text, left, right, -(bottom + top) / 2, size)


def _lines(characters: list[Line]) -> Iterator[Line]:
    line: list[Line] = []
    for character in _without_ruby(characters):
        if line:
            last, size = line[-1], max(line[-1].size, character.size)
            if abs(character.level - last.level) > 0.7 * size or character.start < last.start - 2 * size:
                yield from _line(line)
                line = []
        line.append(character)
    yield from _line(line)


def _without_ruby(characters: list[Line]) -> Iterator[Line]:
    """Ruby is a run of kana at about half the size of the text before or after it."""
    runs = [list(run) for _size, run in groupby(characters, key=lambda character: character.size)]
    for at, run in enumerate(runs):
        around = max(other[0].size for other in runs[max(at - 1, 0) : at + 2])
        if run[0].size > 0.65 * around or not _KANA.fullmatch("".join(character.text for character in run)):
            yield from run


def _line(characters: list[Line]) -> Iterator[Line]:
    # An opening bracket is pulled half an em to the left, so PDFium can put it before its predecessor.
    if any(character.text in _OPENERS for character in characters):
        characters = sorted(
            characters, key=lambda each: each.end - 0.51 * each.size if each.text in _OPENERS else each.start
        )
    inked = [character for character in characters if not character.text.isspace()]
    if not inked:
        return
    pieces = [characters[0].text]
    gaps = [(other.start - one.end) / max(one.size, other.size) for one, other in pairwise(characters)]
    spread = max(0, median(gaps)) if len(gaps) > 2 else 0
    for (one, other), gap in zip(pairwise(characters), gaps, strict=True):
        # Justified Japanese spreads its characters, and sets Latin words a little apart.
        japanese = JAPANESE.match(one.text) or JAPANESE.match(other.text)
        spaced = gap > (spread + 1.2 if japanese else min(spread, 0.3) + 0.15) and not (
            one.text.isspace() or other.text.isspace()
        )
        pieces.append(" " * spaced + other.text)
    text = "".join(pieces).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    size = Counter(character.size for character in inked).most_common(1)[0][0]
    level = next(character.level for character in inked if character.size == size)
    yield Line(text.translate(_GLYPH_TWINS).strip(), inked[0].start, inked[-1].end, level, size)
