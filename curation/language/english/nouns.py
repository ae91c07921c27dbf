"""English noun runs, and the words of a term."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from curation.language.base import Form, Nouns, Part, WordClass
from curation.language.english.pipeline import pipeline
from curation.language.spelling import join_marks

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

SEPARATOR = " "
EXAMPLE_LENGTH = 50, 170
CHARACTERS_A_SECOND = 100_000
STOP_WORDS = (
    "al et etc fig figure table page chapter section certain different following new particular "
    "previous similar specific"
).split()

_CLASSES = {"NOUN": WordClass.NOUN, "PROPN": WordClass.PROPER_NOUN, "ADJ": WordClass.ADJECTIVE}
_HYPHENS = "-‐‑"
_WORD = re.compile(r"[^\W\d_][\w‐‑-]*\w")
# A sentence ends at a line's end, or at a stop that no abbreviation explains and a capital follows.
_SENTENCE = re.compile(
    r"\S(?:.{0,2000}?(?:(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|No|vs|Eq))(?<!\b(?:Mrs|Fig|e\.g|i\.e))"
    r"[.!?][\"')”’]?(?=\s+[\"'(“‘]?[A-Z])|$)|.{0,2000}\s|.{2000})",
    re.MULTILINE,
)
_PLURAL = re.compile(r"(?<=\w\w)(ies|(?<=ss|sh|ch)es|(?<=x)es|(?<![sui])s)$")
_LOOKS_PLURAL = re.compile(r"\w{3}[^\Waiosu]s$", re.IGNORECASE)


def version() -> str:
    meta = pipeline().meta
    return f"spaCy en_{meta['name']} {meta['version']}"


def sentences(text: str) -> Iterator[tuple[int, str]]:
    return ((match.start(), match.group()) for match in _SENTENCE.finditer(text))


def phrases(sentence: str) -> list[tuple[int, str]]:
    """The tagger needs the whole sentence."""
    return [(0, sentence)]


def find_nouns(phrases: Iterable[str]) -> Nouns:
    nouns = Nouns()
    numbers: dict[Form, int] = {}
    for sentence in pipeline().pipe(phrases, disable=["parser"], batch_size=128):
        for run in _runs(sentence):
            for position, (start, form) in enumerate(run):
                nouns.form.append(numbers.setdefault(form, len(numbers)))
                nouns.start.append(start)
                nouns.joined.append(position > 0)
        nouns.phrase_end.append(len(nouns.form))
    nouns.forms.extend(numbers)
    return nouns


def display(spelling: str) -> str:
    return join_marks(spelling)


def split(term: str) -> list[Part]:
    return [Part(word) for word in term.split()]


def normalise(term: str) -> str:
    """By rule, so that a dictionary can be kept on a machine that has no model."""
    return _PLURAL.sub(lambda ending: "y" if ending[0] == "ies" else "", term.lower())


def is_known(term: str) -> bool:
    """spaCy's models list no compounds."""
    return False


def _runs(sentence: "Doc") -> Iterator[list[tuple[int, Form]]]:
    run: list[tuple[int, Form]] = []
    for word in [*_words(sentence), None]:
        if word and (form := _form(word)):
            run.append((word[0].idx, form))
            continue
        while run and run[-1][1].word_class == WordClass.ADJECTIVE:
            run.pop()
        yield run
        run = []


def _words(sentence: "Doc") -> list[list["Token"]]:
    """Put hyphenated words, which spaCy cuts, together again."""
    words: list[list[Token]] = []
    for token in sentence:
        last = words[-1][-1] if words else None
        if last is not None and not last.whitespace_ and (token.text in _HYPHENS or last.text in _HYPHENS):
            words[-1].append(token)
        elif token.text.strip(" "):
            words.append([token])
    return words


def _form(word: list["Token"]) -> Form | None:
    spelling, head = "".join(token.text for token in word), word[-1]
    hyphenated = len(word) > 1
    word_class = _CLASSES.get(head.pos_, WordClass.ADJECTIVE if hyphenated or _modifies(head) else None)
    if word_class is None or not _WORD.fullmatch(spelling):
        return None
    # spaCy's stop words include nouns that terms are made of: front, side, show.
    if head.is_stop and not hyphenated and word_class == WordClass.ADJECTIVE:
        return None
    return Form(spelling, (spelling.removesuffix(head.text) + _singular(head)).lower(), word_class)


def _modifies(token: "Token") -> bool:
    """Whether it is a participle inside a noun phrase: a rotating shaft, of distilled water."""
    if token.tag_ not in ("VBG", "VBN") or token.i == 0:
        return False
    before = token.nbor(-1)
    # After a preposition an -ing form takes an object: by rotating shafts.
    return before.tag_ in ("DT", "PRP$", "JJ") or (token.tag_ == "VBN" and before.pos_ == "ADP")


def _singular(token: "Token") -> str:
    # spaCy takes “taxes” for the plural of the Greek “taxis”.
    if token.pos_ == "NOUN" and token.lemma_.lower() not in (token.lower_, "taxis"):
        return token.lemma_
    # The lemmatiser leaves a plural alone when a capital makes it look like a name.
    is_plural = token.tag_ in ("NNS", "NNPS") or (token.tag_ == "NNP" and _LOOKS_PLURAL.search(token.text))
    return normalise(token.text) if is_plural else token.text
