"""Ruby and editorial notes written into plain text in the style of Aozora Bunko."""

import re

from curation.language.spelling import KANJI

_KANJI = f"[々〆ヶ〇{KANJI}]"
_MARKED_RUBY = re.compile(r"[｜|]([^｜|《》\n]{1,40})《[^《》\n]{1,60}》")
_HIRAGANA_RUBY = re.compile(rf"《(?<={_KANJI}《)[ぁ-ゖゝゞー／″＼]{{1,30}}》")
_KANA_RUBY = re.compile(rf"《(?<=(?:{_KANJI}|[※A-Za-zＡ-Ｚａ-ｚ])《)[ぁ-ゖゝゞァ-ヾ／″＼]{{1,30}}》")
_NOTE = re.compile(r"［＃[^［］\n]{0,200}］")
_LEGEND = re.compile(
    r"^-{20,99}\n【テキスト中に現れる記号について】\n(?:.*\n){1,40}?-{20,99}\n", re.MULTILINE
)


def without_ruby(text: str) -> str:
    if "［＃" in text or "《" in text:
        plain = _HIRAGANA_RUBY.sub("", _MARKED_RUBY.sub(r"\1", _NOTE.sub("", _LEGEND.sub("", text))))
        # 《》 also quote titles, so katakana in them is ruby only in a text that uses the notation.
        if len(plain) < len(text):
            return _KANA_RUBY.sub("", plain).partition("\n\n底本：")[0]
    return text
