"""Tells the language of a file from its scripts, well enough to catch one uploaded by mistake."""

import re

from curation.formats.problems import FileError
from curation.language.spelling import KANJI
from curation.translation import gettext as _

_WINDOW, _WINDOWS = 200, 40
_KANA = re.compile(r"[ぁ-ゖァ-ヺｦ-ﾝ]+")
_HAN = re.compile(f"[{KANJI}]+")
_HANGUL = re.compile(r"[\uac00-\ud7a3\u1100-\u11ff]+")
_LATIN = re.compile(r"[A-Za-zÀ-ɏＡ-Ｚａ-ｚ]+")
_ENGLISH_GRAMMAR = re.compile(r"\b(?:[Tt]he|of|and|to|in|is|are|was|for|that|with|an?|it|as|by|on)\b")
_CHINESE_GRAMMAR = re.compile("[的是了這們在和於與為將也很都沒說]")


def guess_language(texts: list[str]) -> str:
    """ "ja", "en" (any Latin script), "zh", "ko", "other", or "" when there are no letters."""
    sample = _spread(texts)
    kana, han, hangul, latin = ("".join(script.findall(sample)) for script in (_KANA, _HAN, _HANGUL, _LATIN))
    letters = sum(map(str.isalpha, sample))
    japanese = len(kana) + len(han)
    if not letters:
        return ""
    if len(hangul) > japanese and len(hangul) * 3 > len(latin):
        return "ko"
    if (japanese + len(latin)) * 2 < letters:
        return "other"
    # Japanese about software can be mostly Latin letters, but has none of English's grammar.
    if japanese * 50 < letters or japanese <= 2 * len(_ENGLISH_GRAMMAR.findall(sample)):
        return "en"
    if len(kana) * 20 >= len(han):
        return "ja"
    return _misdecoded(sample, han) or ("zh" if _is_chinese(sample, han) else "ja")


def check_language(name: str, texts: list[str], language: str) -> None:
    found = guess_language(texts)
    if found == language or (found == "ja" and language == "en" and _mostly_latin(texts)):
        return
    if not found:
        raise FileError(name, _("The file holds no words, only numbers or symbols."))
    names = {"ja": _("Japanese"), "en": _("English"), "zh": _("Chinese"), "ko": _("Korean")}
    reason = _(
        "The text looks like %(found)s, but the language of the corpus is %(language)s. "
        "Check the language and the encoding."
    )
    details = {"found": names.get(found, _("another language")), "language": names.get(language, language)}
    raise FileError(name, reason % details)


def _spread(texts: list[str]) -> str:
    """Windows from all over the text, so that an abstract in another language does not decide."""
    whole = texts[0] if len(texts) == 1 else "\n".join(texts)
    if len(whole) <= _WINDOW * _WINDOWS:
        return whole
    return "\n".join(whole[start : start + _WINDOW] for start in range(0, len(whole), len(whole) // _WINDOWS))


def _mostly_latin(texts: list[str]) -> bool:
    """English that quotes Japanese passes as either language."""
    sample = _spread(texts)
    latin = sum(map(len, _LATIN.findall(sample)))
    return latin > 0.75 * sum(map(str.isalpha, sample)) and bool(_ENGLISH_GRAMMAR.search(sample))


def _misdecoded(sample: str, han: str) -> str:
    """EUC-KR and GB2312 decode as EUC-JP without an error, into kanji from telltale rows of its table."""
    rows = [code[0] for letter in set(han) if (code := letter.encode("euc_jp", "ignore"))]
    if len(rows) >= 20 and max(rows) <= 0xC8 and sample.count(" ") * 8 > len(han):
        return "ko"
    return (
        "zh"
        if len(rows) >= 20 and "。" in sample and sum(row >= 0xD0 for row in rows) * 6 > len(rows)
        else ""
    )


def _encodes(letter: str, codec: str) -> bool:
    return bool(letter.encode(codec, "ignore"))


def _is_chinese(sample: str, han: str) -> bool:
    """Kanji alone prove nothing: a Japanese heading or list of terms has no kana either."""
    foreign = sum(
        not _encodes(letter, "euc_jis_2004") or (_encodes(letter, "gb2312") and not _encodes(letter, "cp932"))
        for letter in han
        if letter <= "\uffff"
    )
    if foreign * 25 > len(han):
        return True
    in_sentences = sample.count("，") + sample.count("。") > len(han) // 100
    grammar = len(_CHINESE_GRAMMAR.findall(han))
    return in_sentences and (len(han) > 200 or (grammar >= 2 and grammar * 30 > len(han)))
