"""The forms under which verbs and nouns are looked up."""

from functools import lru_cache

from curation.language.japanese.sudachi import dictionary

# Sudachi leaves a kana verb alone when several kanji could spell it. These have one usual spelling.
_USUAL = {"為る": "する", "かける": "掛ける", "とる": "取る", "つける": "付ける", "ひく": "引く"}
_GENERIC = {"H": "人", "G": "場所", "O": "組織", "#": "数"}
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


def _verbs(spelling: str) -> dict[str, str]:
    entries = dictionary().lookup(spelling)
    return {m.reading_form(): m.normalized_form() for m in entries if m.part_of_speech()[0] == "動詞"}


def noun_forms(forms: list[str], tags: str) -> tuple[str, ...]:
    """From the whole compound to its head, and then what kind of thing a name or a number is."""
    if len(forms) == 1:
        return (forms[0], _GENERIC[tags]) if tags in _GENERIC else (forms[0],)
    whole = "".join(forms)
    if tags[-1] == "X" and (forms[-1] in _PERSON_SUFFIXES or forms[-1] == "等"):
        person = () if forms[-1] == "等" else ("人",)
        stem = noun_forms(forms[:-1], tags[:-1]) if tags[-2] != "X" else ("".join(forms[:-1]), forms[-2])
        return tuple(dict.fromkeys((whole, *stem, *person)))
    nouns = [whole]
    nouns += ["".join(forms[i:]) for i in range(max(1, len(forms) - _LONGEST_TAIL), len(forms))]
    if generic := _GENERIC.get(tags[-1]) or (tags[-2] == "#" and "数"):
        nouns.append(generic)
    return tuple(nouns)
