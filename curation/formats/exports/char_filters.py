"""What the character filters in front of a tokenizer do to text."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from string import ascii_lowercase, ascii_uppercase

_nfkc = partial(unicodedata.normalize, "NFKC")

_FULL_WIDTH = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_HALF_WIDTH = {chr(code): _nfkc(chr(code)) for code in range(0xFF65, 0xFFA0)}
_VOICED = {
    kana + mark: _nfkc(kana + mark)
    for kana in (*_HALF_WIDTH, *map(chr, range(0x30A1, 0x30FE)))
    for mark in "ﾞﾟ"
    if len(_nfkc(kana + mark)) == 1
}
_LOWER = dict(zip(ascii_uppercase, ascii_lowercase, strict=True))

WIDTH = _FULL_WIDTH | _HALF_WIDTH | _VOICED
WIDTH_AND_CASE = {before: _LOWER.get(after, after) for before, after in WIDTH.items()} | _LOWER


def replacing(table: dict[str, str]) -> Callable[[str], str]:
    """The equal of Lucene's MappingCharFilter, for a table of single characters and voiced kana."""
    singles = re.escape("".join(key for key in table if len(key) == 1))
    pattern = re.compile(f"[ァ-ヽｦ-ﾝ][ﾞﾟ]|[{singles}]")

    def replacement(match: re.Match[str]) -> str:
        return table.get(match[0]) or "".join(table.get(character, character) for character in match[0])

    return partial(pattern.sub, replacement)


def _nfkc_casefold(text: str) -> str:
    return _nfkc(_IGNORABLE.sub("", _nfkc(text)).casefold())


_IGNORABLE = re.compile(
    r"[\xad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\U000e0000-\U000e0fff]"
)

# `width` is Lucene's CJKWidthCharFilter. The last two are ICU's normalisers of the same names.
CHAR_FILTERS: dict[str, Callable[[str], str]] = {
    "none": str,
    "width": replacing(WIDTH),
    "nfkc": _nfkc,
    "nfkc_cf": _nfkc_casefold,
}
