"""Puts the two sides of a soft line break together."""

import re
from collections import Counter
from functools import cached_property

JAPANESE = re.compile(r"[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_HYPHENATED = re.compile(r"([^\W\d_]+(?:-[^\W\d_]+)*)[-‐]$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_KEEPS_HYPHEN = re.compile("self|non|well|high|low|long|short|large|small|cross|half|anti|semi|full")
_NEEDS_HYPHEN = re.compile("based|related|like|free|scale|term|specific|oriented|driven|powered|level")


class Joiner:
    """Joins lines of one document, whose own words tell a broken word from a hyphenated compound."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> Counter[str]:
        words = Counter(_WORD.findall(self._text[:2_000_000].lower()))
        for word, count in list(words.items()):
            if "-" in word:
                words.update(dict.fromkeys(word.split("-"), count))
        return words

    def ending(self, line: str, following: str) -> str:
        """`line` as it must end to be continued by `following`. Neither has spaces at the break."""
        if not line or not following:
            return line
        if line[-1] == "\u00ad":
            return line[:-1]
        if JAPANESE.match(line[-1]) or JAPANESE.match(following[0]):
            return line
        if line[-1] in "-‐" and line[-2:-1].isalnum():
            if following.startswith(("and ", "or ", "to ")) and "-" in following[:30]:
                return line + " "  # short- and long-term
            return line[:-1] if self._is_broken_word(line, following) else line
        return line if line[-1] in "—/" and line[-2:-1] != " " else line + " "

    def join(self, lines: list[str]) -> str:
        return "".join(map(self.ending, lines, [*lines[1:], ""]))

    def _is_broken_word(self, line: str, following: str) -> bool:
        before, after = _HYPHENATED.search(line[-40:]), _WORD.match(following)
        if not before or not after:
            return False
        left, right = before[1].lower(), after[0].lower()
        whole, hyphenated = self._words[left + right], self._words[f"{left}-{right}"]
        if whole or hyphenated:
            return whole > hyphenated
        if after[0][0].isupper() or len(left) == 1 or before[1].isupper() or "-" in left:
            return False
        # Each half has been counted once for this very break.
        both_words = self._words[left] > 1 and self._words[right] > 1 and min(len(left), len(right)) > 2
        return not (both_words or _KEEPS_HYPHEN.fullmatch(left) or _NEEDS_HYPHEN.fullmatch(right))
