"""A sentence as a string with one tag for each word, and the pattern that finds its phrases in that string.

A capital stands for a word class, and a kana or kanji for the function words that it looks like.
"""

import re
from functools import cache
from itertools import count, takewhile
from typing import NamedTuple

from sudachipy import Morpheme, Tokenizer

from curation.language.japanese.sudachi import dictionary

# The longest prefix of a part of speech that is listed here gives its tag.
_CLASSES = {
    "名詞": "N",
    "名詞-普通名詞-サ変可能": "S",
    "名詞-普通名詞-サ変形状詞可能": "S",
    "名詞-普通名詞-副詞可能": "T",
    "名詞-数詞": "#",
    "名詞-固有名詞": "O",
    "名詞-固有名詞-人名": "H",
    "名詞-固有名詞-地名": "G",
    "名詞-助動詞語幹": "U",
    "代名詞": "R",
    "記号": "N",
    "接頭辞": "P",
    "接尾辞-名詞的": "X",
    "接尾辞-名詞的-サ変可能": "Z",
    "接尾辞-形状詞的": "J",
    "接尾辞-形容詞的": "I",
    "接尾辞-動詞的": "M",
    "形状詞": "J",
    "形状詞-助動詞語幹": "U",
    "形容詞": "A",
    "副詞": "B",
    "連体詞": "D",
    "動詞": "V",
    "助動詞": "M",
    "助詞": "F",
    "助詞-接続助詞": "C",
    "助詞-終助詞": "M",
    "助詞-準体助詞": "ん",
    "補助記号-読点": ",",
    "補助記号-句点": "。",
    "補助記号-括弧開": "「",
    "補助記号-括弧閉": "」",
}
# Within a word class, the normalised forms that have a tag of their own.
_WORDS = {
    "助詞-格助詞": {
        "が": "が",
        "を": "を",
        "に": "に",
        "で": "で",
        "と": "と",
        "の": "の",
        "K": "へ から より",
    },
    "助詞-係助詞": {"は": "は", "も": "も"},
    "助詞-副助詞": {"K": "まで", "や": "や"},
    "助詞-接続助詞": {"て": "て で"},
    "助動詞": {"れ": "れる られる", "せ": "せる させる しめる", "だ": "だ です"},
    "形容詞": {"無": "無い", "欲": "欲しい"},
    "補助記号-一般": {"・": "・"},
    "動詞": {
        "す": "為る",
        "能": "出来る 致す 為さる",
        "有": "有る 御座る",
        "居": "居る おる 行く 来る 仕舞う おく 置く 見る 呉れる 貰う 頂く 下さる いらっしゃる 参る",
        "始": "始める 続ける 終える 終わる 過ぎる 得る 兼ねる",
        "対": "つく 就く よる 因る 依る 対する 関する 際する とる 渡る わたる 当たる",
        "言": "言う",
        "知": "知れる",
    },
}

NOUN = "NSTOHGRPXZJ#"
CONTENT = frozenset("NSOHGJAV")
_VERB = "Vす能有居始対言知"
_RUN = rf"[{NOUN}](?:[{NOUN}]|・(?=[{NOUN}]))*+"
_AUXILIARY = "[Mれせ始IU]|(?<=[UMI])[だ有]|だ(?![はも])|て[はも]?[居有欲無]|んだ(?:は?[有無])?|Fも知"
_ENDING = f"(?:{_AUXILIARY})*+(?:[てC]も?)?"
NOUN_RUN = re.compile(rf"[D「]*+({_RUN})")
_COMPOUND_PARTICLE = (
    rf"に(?:対|居(?=[てM]))(?:て(?!居)|M?(?=[{NOUN},「]))|とすて(?!居)|と言M?(?=[{NOUN}「んA])"
)
PHRASE = re.compile(
    rf"""
    (?P<verb>[{NOUN}]{{0,8}}?[NSZXOB][す能]|[{_VERB}]V?)(?P<ending>{_ENDING})
    | (?P<noun>{_RUN}|ん)(?:「[^「」]{{0,20}}」(?=[がをにではも]))?」?F*+
      (?: (?P<compound>{_COMPOUND_PARTICLE})[はも]?
        | (?P<copula>(?:だ|で(?=[はも]?有|は無))(?:[はも]?[有無])?{_ENDING})
        | (?P<case>[がをにでとK])F?(?:(?P<genitive>の)|(?P<focus>[はも]))?
        | (?P<topic>[はも])
      )?
    | (?P<adjective>[A無欲]{_ENDING})
    | {_COMPOUND_PARTICLE}
    """,
    re.VERBOSE,
)


class Words(NamedTuple):
    morphemes: list[Morpheme]
    forms: list[str]
    tags: str


def new_tokenizer() -> Tokenizer:
    return dictionary().tokenizer("B", fields={"pos", "normalized_form", "dictionary_form"})


@cache
def _tables() -> tuple[list[dict[str, str]], list[str]]:
    """For each part-of-speech id, the tags of particular words and the tag of the rest."""
    particular, general = [], []
    for pos in takewhile(bool, map(dictionary().pos_of, count())):
        prefixes = ["-".join((pos or ())[:length]) for length in (3, 2, 1)]
        words = next((_WORDS[prefix] for prefix in prefixes if prefix in _WORDS), {})
        particular.append({form: tag for tag, forms in words.items() for form in forms.split()})
        general.append(next((_CLASSES[prefix] for prefix in prefixes if prefix in _CLASSES), "_"))
    return particular, general


def tag(tokenizer: Tokenizer, sentence: str) -> Words:
    """Runs once for every word of a corpus, so its loops are left to `map`."""
    particular, general = _tables()
    morphemes = list(tokenizer.tokenize(sentence))
    forms = list(map(Morpheme.normalized_form, morphemes))
    ids = list(map(Morpheme.part_of_speech_id, morphemes))
    tags = map(dict.get, map(particular.__getitem__, ids), forms, map(general.__getitem__, ids))
    return Words(morphemes, forms, "".join(tags))
