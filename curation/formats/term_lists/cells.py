"""How a term's fields are written in the cells of a table, and read back."""

import re
from collections.abc import Sequence

from curation.formats.tables import column_key
from curation.language import language_of
from curation.language.spelling import JAPANESE_LETTERS

COLUMNS = ("term", "parts", "reading", "pos", "variants", "synonyms", "definition", "note")


# A cell that already starts with apostrophes gets one more, so that removing one is always right.
_FORMULA = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r\n])")

_SEPARATORS = r"|;、｜；\n"
_ITEM = re.compile(rf"(?:\\[{_SEPARATORS}\\]|[^{_SEPARATORS}])+")
_ESCAPED = re.compile(rf"\\([{_SEPARATORS}\\])")
_SYNTAX = re.compile(rf"[{_SEPARATORS}\\]")
_SEPARATOR = re.compile(f"[{_SEPARATORS}]")
# A comma belongs to the name in 1,4-ジオキサン, 2',3'-cAMP and N,N-dimethyl.
COMMA = re.compile(r"(?<![\d'′])(?<!\b[A-Zα-ω])[,，]|[,，](?!\d|[A-Zα-ω]\b)")
_SPACE_BEFORE_NEXT = re.compile(rf"(?<=[{JAPANESE_LETTERS}])\s+(?=\S*[{JAPANESE_LETTERS}])")

_COMMON = {"common", "commonnoun", "noun", "n", "名詞", "一般", "一般名詞", "名詞一般", "カスタム名詞"}
_SAHEN = re.compile("サ変|sahen|suru|verbalnoun|する名詞")
_PROPER = re.compile("固有|人名|地名|組織名|^proper|^propn$")


def guarded(cell: str) -> str:
    """So that no spreadsheet runs it as a formula."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def join_list(items: Sequence[str]) -> str:
    cell = "|".join(_SYNTAX.sub(r"\\\g<0>", item) for item in items)
    # A closing bar says that the commas and spaces of a lone item are its own.
    if len(items) == 1 and (COMMA.search(cell) or _SPACE_BEFORE_NEXT.search(cell)):
        return cell + "|"
    return cell


def split_list(cell: str, term: str) -> tuple[str, ...]:
    """| ; 、 and line breaks separate. A cell without any is divided at commas and between Japanese words.

    Spaces stay inside English phrases, and inside other spellings of a `term` that is itself written apart.
    """
    if not cell:
        return ()
    items = _ITEM.findall(cell)
    if not _SEPARATOR.search(cell):
        items = COMMA.split(cell)
        if len(items) == 1 and not re.search(r"[\s・]", term) and "".join(cell.split()) != term:
            items = _SPACE_BEFORE_NEXT.split(cell)
    return tuple(filter(None, (_ESCAPED.sub(r"\1", item).strip() for item in items)))


def part_of_speech(name: str) -> str:
    """common, sahen or proper, from any of their usual names. Otherwise ""."""
    key = column_key(name)
    if _SAHEN.search(key):
        return "sahen"
    if _PROPER.search(key):
        return "proper"
    return "common" if key in _COMMON or "普通名詞" in key or key.startswith("名詞,一般") else ""


def language_named(name: str) -> str:
    """ja or en, from a language tag or name. Otherwise ""."""
    key = re.split("[-_]", name.strip().lower())[0]
    if key in {"ja", "jp", "jpn", "japanese", "日本語"}:
        return "ja"
    return "en" if key in {"en", "eng", "english", "英語"} else ""


def likely_language(term: str, readings: Sequence[str] = ()) -> str:
    return "ja" if readings else language_of(term)
