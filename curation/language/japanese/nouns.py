"""Japanese noun runs, and the parts and readings of a term."""

import re
from array import array
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version as package_version

from sudachipy import Morpheme, MorphemeList

from curation.language.base import Form, Nouns, Part, WordClass
from curation.language.japanese.sudachi import dictionary, parts_of_speech
from curation.language.japanese.sudachi import sentences as sentences
from curation.language.spelling import has_kanji, join_marks, katakana

SEPARATOR = ""
EXAMPLE_LENGTH = 20, 70
CHARACTERS_A_SECOND = 1_000_000
STOP_WORDS = (
    "同 各 当該 本 該 両 全 計 約 第 翌 昨 元 前 御 他 その他 当 "
    "等 氏 的 さん 様 ちゃん 君 達 側 内 間 毎 目 頃 宛 付け 向け 事 為 旨 際 "
    # Words that only point at something said elsewhere.
    "同じ 同様 同国 同県 同府 同市 同町 同社 同氏 同法 同条 同項 同号 前条 前項 前号 次条 次項 次号 各号 各項"
).split()

# The first prefix of a part of speech that matches gives its class.
_CLASSES = {
    ("名詞", "助動詞語幹"): None,
    ("名詞", "固有名詞"): WordClass.NAME,
    ("名詞", "数詞"): WordClass.NUMERAL,
    ("名詞", "普通名詞", "サ変可能"): WordClass.VERBAL_NOUN,
    ("名詞", "普通名詞", "サ変形状詞可能"): WordClass.VERBAL_NOUN,
    ("名詞", "普通名詞", "副詞可能"): WordClass.ADVERBIAL_NOUN,
    ("名詞", "普通名詞", "助数詞可能"): WordClass.UNIT_NOUN,
    ("名詞",): WordClass.NOUN,
    ("形状詞", "助動詞語幹"): None,
    ("形状詞",): WordClass.ADJECTIVAL_NOUN,
    ("接頭辞",): WordClass.PREFIX,
    ("接尾辞", "名詞的", "助数詞"): WordClass.COUNTER,
    ("接尾辞", "名詞的", "副詞可能"): WordClass.ADVERBIAL_NOUN,
    ("接尾辞", "名詞的"): WordClass.SUFFIX,
}
_DEBRIS = re.compile(r"[ぁ-ヺー]|[\W_]*")
# Sudachi reads through a short reading in brackets, and leaves it in the token: 炭素(たんそ).
_BRACKETED_READING = re.compile("[(（][ぁ-ヿ]{1,4}[)）]")
_INITIALS = re.compile("[A-Z]{1,4}")
_LETTER_NAMES = (
    "エー ビー シー ディー イー エフ ジー エイチ アイ ジェー ケー エル エム "
    "エヌ オー ピー キュー アール エス ティー ユー ブイ ダブリュー エックス ワイ ゼット"
).split()


@cache
def version() -> str:
    return f"SudachiPy {package_version('sudachipy')}, core {package_version('sudachidict-core')}"


def phrases(sentence: str) -> list[tuple[int, str]]:
    """Cut at the commas that end a clause, as clauses repeat far more often than sentences.

    Both neighbours keep the comma, so each sees the context it would have had in the whole sentence.
    """
    found = []
    start = comma = 0
    while (comma := sentence.find("、", comma + 1)) >= 0:
        if "ぁ" <= sentence[comma - 1] <= "ん":
            found.append((start, sentence[start : comma + 1]))
            start = comma
    found.append((start, sentence[start:]))
    return found


def find_nouns(phrases: Iterable[str]) -> Nouns:
    tokenize = dictionary().tokenizer("B", fields={"pos", "normalized_form"}).tokenize
    morphemes = tokenize("")
    classes = _classes_by_pos()
    nouns = Nouns()
    numbers: dict[tuple[int, str], int] = {}
    # A spelling is nearly always the word it was last time, and a string is a much quicker key than a pair.
    latest: dict[str, int] = {}
    word_ids = array("q")
    add_form, add_start, add_joined = nouns.form.append, nouns.start.append, nouns.joined.append
    for phrase in phrases:
        in_run = False
        for morpheme in tokenize(phrase, out=morphemes):
            word_class = classes[morpheme.part_of_speech_id()]
            if word_class is None:
                in_run = False
                continue
            spelling, word_id = morpheme.surface(), morpheme.word_id()
            number = latest.get(spelling)
            if number is None or word_ids[number] != word_id:
                number = latest[spelling] = numbers.setdefault((word_id, spelling), len(word_ids))
                if number == len(word_ids):
                    word_ids.append(word_id)
                    nouns.forms.append(_form(spelling, morpheme.normalized_form(), word_class))
            add_form(number)
            add_start(morpheme.begin())
            add_joined(in_run)
            in_run = True
        nouns.phrase_end.append(len(nouns.form))
    return nouns


def display(spelling: str) -> str:
    return join_marks(_BRACKETED_READING.sub("", spelling))


def split(term: str) -> list[Part]:
    return [
        Part(morpheme.surface(), _reading(morpheme), _term_pos(morpheme))
        for morpheme in _tokenize(term)
        if morpheme.surface().strip()
    ]


def normalise(term: str) -> str:
    return "".join(morpheme.normalized_form() for morpheme in _tokenize(term))


def is_known(term: str) -> bool:
    return len(dictionary().lookup(term)) > 0


def _tokenize(term: str) -> MorphemeList:
    return dictionary().tokenizer("B").tokenize(term)


@cache
def _classes_by_pos() -> list[WordClass | None]:
    return [
        next((found for prefix, found in _CLASSES.items() if pos[: len(prefix)] == prefix), None)
        for pos in parts_of_speech()
    ]


def _form(spelling: str, word: str, word_class: WordClass) -> Form:
    is_debris = _DEBRIS.fullmatch(spelling) and word_class != WordClass.NUMERAL
    return Form(spelling, word, WordClass.DEBRIS if is_debris else word_class)


def _reading(morpheme: Morpheme) -> str:
    is_symbol = morpheme.part_of_speech()[0] == "補助記号"
    reading = katakana(morpheme.surface() if is_symbol else morpheme.reading_form() or morpheme.surface())
    # Sudachi takes a lone capital for a unit (T細胞 as トン), and has no kana for an unknown initialism.
    letters = katakana(morpheme.surface())
    if _INITIALS.fullmatch(letters) and (len(letters) == 1 or reading.isascii()):
        return "".join(_LETTER_NAMES[ord(letter) - ord("A")] for letter in letters)
    return "" if has_kanji(reading) else "".join(reading.split())


def _term_pos(morpheme: Morpheme) -> str:
    pos = morpheme.part_of_speech()
    return "proper" if pos[1] == "固有名詞" else "sahen" if pos[2].startswith("サ変") else "common"
