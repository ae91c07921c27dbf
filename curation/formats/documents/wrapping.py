"""Undoes hard wrapping, and leaves every other line break alone.

Wrapped text has a margin: a width that many lines reach in mid-sentence and hardly any pass. A line that
reaches it goes on in the next, provided that the lines so joined read as prose. Headings and list items stop
short of the margin, and text with a paragraph to a line has none.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from curation.formats.documents.joining import JAPANESE, Joiner

ENDED = re.compile(r"[。．！？.!?][」』）)\]\"”’']*\s*$")
ITEM = re.compile(
    r"\s*(?:[・･●○◎■□◆◇▲△▼▽★☆※•◦▪‣①-⑳㈠-㈩]|[-*+–>#]+\s|\|"
    r"|(?:\d{1,2}(?:\.\d{1,2})*[.)）]|[a-z]\))\s|\d{1,2}[．）](?!\d)|\d{1,2}\.(?=[^\x00-\x7f])"
    r"|[（(](?:\d{1,2}|[a-z]|[一二三四五六七八九十])[）)](?![のにをはがとで、。及又])"
    r"|(?:[\d一二三四五六七八九十]{1,3}|[イロハニホヘト])\u3000|第[\d一二三四五六七八九十百]+[編章節款条]\s)"
)
HEADING = re.compile(
    r"\s*(?:#+\s|第[\d一二三四五六七八九十百]+[編章節款]\s|【[^】]*】\s*$|[（(][^（()）]*[）)]\s*$)"
)
# A clause is under way: there is a topic, an object or a comma, which a heading or a name rarely has.
CLAUSE = re.compile(
    r"[、，。を]|[^ぁ-ん][はが]|[にでと][はも]|から|, |\b(?:is|are|was|were|ha[sd]|have|will|can|that|[Tt]he)\b"
)
_OPEN_BREAK = re.compile(r"\n(?<![。\n]\n)(?!\n)")
_SENTENCE_END = re.compile(r"[。．！？](?![）)])|[a-z)][.!?](?:\s|$)")
_ABBREVIATION = re.compile(r"(?:\b(?:[A-Z][a-z]{0,3}|al|vs)|\.[A-Za-z])\.$")
_LATIN_WORD = re.compile(r"[!-~À-ɏ‐-”]*")
_KANA = re.compile("[ぁ-ん]")
_NARROWEST, _WIDEST = 16, 260


@dataclass(frozen=True)
class _Ruler:
    """Line widths in one unit, such as characters or columns, and how they relate to letters."""

    widths: Sequence[int]
    full_width: int
    # How far short of the margin a line may stop: 禁則 pushes a character or two down.
    slack: int


def unwrap(text: str, widths: Sequence[int] | None = None) -> str:
    """`widths` gives each line's printed width in half-ems, where it is known."""
    if not _OPEN_BREAK.search(text):
        return text
    lines = text.split("\n")
    joined: dict[int, bool] = {}
    for span in _spans(lines):
        part = lines[span]
        for ruler in [_Ruler(widths[span], 2, 5)] if widths else _rulers(part):
            joined.update((span.start + at, exact) for at, exact in _wrapped_breaks(part, ruler))
    if not joined:
        return text
    joiner = Joiner(text)
    pieces = []
    for at, line in enumerate(lines):
        start = line.lstrip() if at - 1 in joined else line
        if at not in joined:
            pieces.append(start + "\n")
        elif joined[at] and _is_folded(line, lines[at + 1]):
            pieces.append(start)
        else:
            pieces.append(joiner.ending(start.rstrip(), lines[at + 1].lstrip()))
    return "".join(pieces)[:-1]


def _is_folded(line: str, following: str) -> bool:
    """Japanese is cut at the margin even inside a Latin word or a number, and keeps its spaces."""
    return bool(JAPANESE.search(line[-12:] + following[:12])) and not following[0].isspace()


def _spans(lines: list[str]) -> Iterator[slice]:
    """The whole text, then each block between blank lines, since a quotation may have its own margin."""
    yield slice(0, len(lines))
    if "" in lines:
        start = 0
        for filled, group in groupby(lines, key=bool):
            end = start + sum(1 for _line in group)
            if filled and end - start > 1:
                yield slice(start, end)
            start = end


def _rulers(lines: list[str]) -> Iterator[_Ruler]:
    lengths = list(map(len, lines))
    if sum(length for length in lengths if length > _WIDEST) * 2 > sum(lengths):
        return
    yield _Ruler(lengths, 1, 2)
    if not all(map(str.isascii, lines)):
        # Shift_JIS gives a character as many bytes as it has columns.
        yield _Ruler([len(line.encode("cp932", "replace")) for line in lines], 2, 4)


def _wrapped_breaks(lines: list[str], ruler: _Ruler) -> Iterator[tuple[int, bool]]:
    """The index of each line that goes on in the next, and whether it fills the line exactly."""
    opened = [
        at for at in range(len(lines) - 1) if lines[at + 1].strip() and _is_open(lines[at], lines[at + 1])
    ]
    margin = _margin(lines, opened, ruler)
    if not margin:
        return
    full = [at for at in opened if _reaches(lines, at, ruler, margin) and _continues(lines, at)]
    # Consecutive indexes share their distance from their position in the list.
    runs = [[at for _n, at in run] for _key, run in groupby(enumerate(full), lambda pair: pair[1] - pair[0])]
    prose = [_is_prose(lines[run[0] : run[-1] + 2]) for run in runs]
    evidence = sum(len(run) for run, sure in zip(runs, prose, strict=True) if sure)
    # A line or two may reach the margin by chance, when it is merely the longest.
    if (
        evidence < 3
        and evidence * 6 < sum(map(bool, lines))
        and not any(_cuts_sentence(lines[at]) for at in full)
    ):
        return
    for run, sure in zip(runs, prose, strict=True):
        if sure or (evidence >= 3 and _may_be_wrapped(lines[run[0] : run[-1] + 2])):
            yield from ((at, 0 <= margin - ruler.widths[at] < ruler.full_width) for at in run)


def _is_open(line: str, following: str) -> bool:
    end = line[-8:].rstrip()
    if not ENDED.search(end):
        return bool(line.strip())
    following = following.lstrip()
    if end[-1] in "。．！？":
        return following[0] in "」』）)" or line.count("（") + line.count("「") > line.count(
            "）"
        ) + line.count("」")
    return following[0].islower() or bool(_KANA.match(following) or _ABBREVIATION.search(end))


def _margin(lines: list[str], opened: list[int], ruler: _Ruler) -> int:
    """The width that the most open lines reach, less those that pass it; 0 if none stands out."""
    reached = sorted(ruler.widths[at] for at in opened)
    every = sorted(ruler.widths)
    japanese = any(JAPANESE.search(lines[at]) for at in opened[:20])
    slack = ruler.slack if japanese else 12
    narrowest = _NARROWEST * ruler.full_width // 2 if japanese else _NARROWEST
    widest = _WIDEST * ruler.full_width // 2 if japanese else _WIDEST
    best, margin = 0.0, 0
    for width in sorted(set(reached)):
        if narrowest <= width <= widest:
            past = len(every) - bisect_right(every, width + (ruler.slack if japanese else 8))
            at_width = bisect_right(reached, width) - bisect_left(reached, width)
            near = bisect_right(reached, width) - bisect_left(reached, width - slack)
            score = (near + at_width) / 2 - 3 * past if japanese else near - 3 * past
            if score > 0 and score >= best:
                best, margin = score, width
    return margin


def _reaches(lines: list[str], at: int, ruler: _Ruler, margin: int) -> bool:
    width, following = ruler.widths[at], lines[at + 1].lstrip()
    word = len(_LATIN_WORD.match(following)[0])  # type: ignore[index]
    if JAPANESE.search(lines[at]):
        return margin - ruler.slack - word <= width <= margin + ruler.slack
    if following[0].islower():
        return margin * 0.6 <= width + word and width <= margin + 8
    return margin - ruler.slack < width + word + 1 and width <= margin + 8


def _continues(lines: list[str], at: int) -> bool:
    line, following = lines[at], lines[at + 1]
    if HEADING.match(line) or HEADING.match(following) or "\t" in line.strip() or line.rstrip()[-1] in "|:：":
        return False
    if not any(map(str.isalnum, line)) or re.match(r"\s*[-=_─━＝]{3}", following):
        return False
    if ITEM.match(following):
        # The dot of アメリカ・イリノイ can fall at the start of a line.
        return (
            following[0] == "・"
            and "ァ" <= line[-1] <= "ー"
            and not ITEM.match(line)
            and _cuts_sentence(line)
        )
    # A deeper indent starts a paragraph, except under the marker of a list item.
    return _indent(following) <= _indent(line) + (following[0] == " ") or bool(ITEM.match(line))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _cuts_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line))


def _is_prose(run: list[str]) -> bool:
    """Whether full lines, and the line after them, make sentences instead of a list."""
    start = "".join(run[:-1])
    if not ENDED.search(run[-1][-8:]) and not _cuts_sentence(start):
        return False
    if not JAPANESE.search(start):
        broken = sum(line.lstrip()[0].islower() for line in run[1:])
        return (
            broken > 0 or _cuts_sentence(start) or bool(re.search(r"\b(?:is|are|was|were|will|has)\b", start))
        )
    if len(run) > 2:
        return bool(CLAUSE.search(start)) or len(_KANA.findall(start)) * 5 > len(start)
    return bool(CLAUSE.search(start) or _KANA.match(run[1])) and not ITEM.match(start)


def _may_be_wrapped(run: list[str]) -> bool:
    """In a text known to be wrapped, a long list item is wrapped too; only rows of names are left alone."""
    return len(run) <= 3 or bool(CLAUSE.search("".join(run)) or ENDED.search(run[-1][-8:]))
