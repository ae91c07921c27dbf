"""The forms under which verbs and nouns are looked up."""

from functools import lru_cache

from curation.language.japanese.sudachi import dictionary

# Sudachi leaves a kana verb alone when several kanji could spell it. These have one usual spelling.
_USUAL = {
    "かける": "掛ける",
    "つく": "付く",
    "とる": "取る",
    "とれる": "取れる",
    "つける": "付ける",
    "ひく": "引く",
    "うつ": "打つ",
    "たてる": "立てる",
    "たつ": "立つ",
    "おくる": "送る",
    "めざす": "目指す",
    "おる": "居る",
    # Nobody writes 為る, and サ変 verbs end in する.
    "為る": "する",
}
_GENERIC = {"H": "人", "G": "場所", "O": "組織", "9": "数"}
_PERSON_SUFFIXES = frozenset(["さん", "氏", "君", "ちゃん", "様", "達"])
_LONGEST_TAIL = 4


@lru_cache(maxsize=50_000)
def verb_lemma(written: str, normalised: str) -> str:
    """One form for a verb, given Sudachi's dictionary form and normalised form."""
    # Sudachi may read 立てる as "can 立つ". Where it is also a verb in its own right, that is far likelier.
    if written != normalised and written in _verbs(written).values():
        normalised = written
    # 課す and 課する share 課した, so they must be one verb. 解す (ほぐす) and 解する are two.
    if normalised.endswith("す"):
        longer = _verbs(normalised + "る")
        if any(longer.get(reading + "ル") == normalised + "る" for reading in _verbs(normalised)):
            normalised += "る"
    return _USUAL.get(normalised, normalised)


@lru_cache(maxsize=50_000)
def listed_verb(written: str) -> str | None:
    """The lemma of a verb that the dictionary lists under this spelling."""
    return next((verb_lemma(written, normalised) for normalised in _verbs(written).values()), None)


@lru_cache(maxsize=50_000)
def is_word(spelling: str) -> bool:
    return len(dictionary().lookup(spelling)) > 0


def _verbs(spelling: str) -> dict[str, str]:
    """The normalised form of each reading."""
    entries = dictionary().lookup(spelling)
    return {m.reading_form(): m.normalized_form() for m in entries if m.part_of_speech()[0] == "動詞"}


@lru_cache(maxsize=50_000)
def noun_forms(forms: tuple[str, ...], tags: str) -> tuple[str, ...]:
    """From the whole compound to its head, and then what kind of thing a name or a number is."""
    nouns = ["".join(forms)]
    person = False
    # Titles and plural endings are not the head: 田中さん, 子供達, 車両等.
    while len(forms) > 1 and tags[-1] == "X" and (forms[-1] in _PERSON_SUFFIXES or forms[-1] == "等"):
        person |= forms[-1] != "等"
        forms, tags = forms[:-1], tags[:-1]
    nouns.append("".join(forms))
    nouns += ["".join(forms[i:]) for i in range(max(1, len(forms) - _LONGEST_TAIL), len(forms))]
    if tags[-1] in _GENERIC:
        nouns.append(_GENERIC[tags[-1]])
    elif len(forms[-1]) > 2:
        nouns.append(_head(forms[-1]))
    if tags[-2:-1] == "9":
        nouns.append("数")
    if person:
        nouns.append("人")
    return tuple(dict.fromkeys(nouns))


@lru_cache(maxsize=50_000)
def _head(word: str) -> str:
    """The last of a word's shortest units: 税 for 宿泊税, which is one word in mode B."""
    return dictionary().tokenizer("A", fields={"normalized_form"}).tokenize(word)[-1].normalized_form()
