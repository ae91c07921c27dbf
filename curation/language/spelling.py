"""Comparing and sorting spellings."""

import re
import unicodedata

# Ranges for a regular expression's brackets. They are escaped, as NFC turns U+F900 into another kanji.
KANJI = r"\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
JAPANESE_LETTERS = f"々〆〇ぁ-ヿｦ-ﾟ{KANJI}"

_VOICED = re.compile("[ぁ-ヿ][\u3099\u309a]|[A-Za-z][\u0300-\u036f]+")
_KANJI = re.compile(f"[々{KANJI}]")
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_FULL_SIZE = str.maketrans("ァィゥェォッャュョヮヵヶ", "アイウエオツヤユヨワカケ", "\u3099\u309a・")
_VOWELS = {
    kana: row[0]
    for row in (
        "アカサタナハマヤラワ",
        "イキシチニヒミリヰ",
        "ウクスツヌフムユル",
        "エケセテネヘメレヱ",
        "オコソトノホモヨロヲ",
    )
    for kana in row
}


def join_marks(text: str) -> str:
    """Join separated voicing marks and accents. Plain NFC would also replace compatibility kanji."""
    return _VOICED.sub(lambda match: unicodedata.normalize("NFC", match.group()), text)


def has_kanji(text: str) -> bool:
    return bool(_KANJI.search(text))


def fold(text: str) -> str:
    """Drop the differences of width, case and spacing."""
    return "".join(unicodedata.normalize("NFKC", text).lower().split())


def katakana(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_TO_KATAKANA)


def kana_order(reading: str) -> str:
    """A key that sorts as Japanese dictionaries do: voicing and size are ignored, and ー is its vowel."""
    plain = unicodedata.normalize("NFD", katakana(fold(reading))).translate(_FULL_SIZE)
    return re.sub("(.)ー", lambda match: match[1] + _VOWELS.get(match[1], "ー"), plain)
