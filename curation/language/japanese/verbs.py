"""Verbs and their arguments, without a parser: a noun and its particle belong to the next predicate."""

from collections.abc import Iterable, Iterator
from re import Match

from curation.language.japanese.lemmas import noun_forms, verb_lemma
from curation.language.japanese.phrases import CONTENT, NOUN, NOUN_RUN, PHRASE, Words, new_tokenizer, tag
from curation.language.japanese.sudachi import LONGEST_SENTENCE, sentences
from wsd.clause import Argument, Clause

CONTEXT_WIDTH = 10
# A clause before one of these says what the noun is, and has no gap for it to fill.
_NO_GAP = frozenset(
    [
        "こと",
        "事",
        "物",
        "為",
        "時",
        "際",
        "場合",
        "後",
        "前",
        "予定",
        "方針",
        "見込み",
        "見通し",
        "必要",
        "可能性",
        "訳",
        "筈",
        "所",
        "上",
        "他",
    ]
)

# A noun phrase that waits for its predicate: its particle, and the range of its words.
_Waiting = tuple[str, int, int]


def clauses(texts: Iterable[str]) -> Iterator[list[Clause]]:
    """The verbs of each text, in order. Relations are the particles of the active voice."""
    tokenizer = new_tokenizer()
    for text in texts:
        found: list[Clause] = []
        for offset, sentence in sentences(text):
            words = tag(tokenizer, sentence)
            found += [_clause(words, offset, *verb) for verb in _attach(words)]
        yield found


def normalise_verb(word: str) -> str:
    """A headword (行なう, 導入, 導入する) as `clauses` gives it. What is no verb comes back as it is."""
    for found in clauses([f"{word}。", f"{word}する。"]):
        if found:
            return found[-1].verb
    return word


def normalise_noun(word: str) -> str:
    """A thesaurus word as it stands in `Argument.nouns`."""
    if len(word) >= LONGEST_SENTENCE:
        return word
    # The particle makes Sudachi read 動き as a noun, not as a form of 動く.
    _, forms, tags = tag(new_tokenizer(), word + "を")
    return "".join(forms[:-1]) if tags[-1] == "を" and NOUN_RUN.fullmatch(tags[:-1]) else word


def _attach(words: Words) -> Iterator[tuple[Match[str], list[_Waiting]]]:
    """Each verb with the noun phrases that belong to it."""
    _, forms, tags = words
    waiting: list[_Waiting] = []
    topics: list[_Waiting] = []
    for phrase in PHRASE.finditer(tags):
        kind = phrase.lastgroup
        if kind == "case" or kind == "focus":
            waiting.append((forms[phrase.start("case")], *phrase.span("noun")))
        elif kind == "topic":
            particle = forms[phrase.start("topic")]
            (topics if particle == "は" else waiting).append((particle, *phrase.span("noun")))
        elif kind == "ending":
            if topics and not _modifies_noun(words, phrase.end()):
                waiting, topics = topics + waiting, []
            yield phrase, waiting
            waiting = []
        elif kind in ("adjective", "copula") and tags[phrase.end() : phrase.end() + 1] in ",。":
            waiting, topics = [], []


def _modifies_noun(words: Words, end: int) -> bool:
    return (
        end < len(words.tags)
        and words.tags[end] in NOUN + "ん「AD"
        and words.morphemes[end - 1].part_of_speech()[5].startswith(("連体", "終止"))
    )


def _clause(words: Words, offset: int, phrase: Match[str], attached: list[_Waiting]) -> Clause:
    morphemes, forms, tags = words
    first, end = phrase.span("verb")
    last = end - 1
    if tags[first] in NOUN + "B":
        first = last - 1 - (tags[last - 1] in "XZ" and last - 1 > first)
        verb = "".join(forms[first:last]) + "する"
    else:
        verb = verb_lemma(morphemes[last].dictionary_form(), forms[last])
        if first < last:
            verb = morphemes[first].surface() + verb
    if _modifies_noun(words, phrase.end()) and (head := NOUN_RUN.match(tags, phrase.end())):
        start, stop = head.span(1)
        if forms[stop - 1] not in _NO_GAP and tags[stop - 1] != "T":
            attached = [*attached, ("は", start, stop)]
    roles = _roles([particle for particle, _, _ in attached], phrase["ending"])
    arguments = [
        Argument(
            role,
            noun_forms(forms[start:stop], tags[start:stop]),
            offset + morphemes[start].begin(),
            offset + morphemes[stop - 1].end(),
        )
        for role, (_, start, stop) in zip(roles, attached, strict=True)
    ]
    near = range(max(0, first - CONTEXT_WIDTH), min(len(tags), end + CONTEXT_WIDTH))
    context = [forms[i] for i in near if tags[i] in CONTENT and not first <= i < end]
    span = offset + morphemes[first].begin(), offset + morphemes[last].end()
    return Clause(verb, *span, tuple(arguments), tuple(context))


def _roles(particles: list[str], ending: str) -> list[str]:
    """The particles that the nouns would take with the plain active verb."""
    roles = list(particles)
    for i, particle in enumerate(roles):
        if particle in ("は", "も"):
            roles[i] = "が" if "が" not in roles else "を" if "を" not in roles else "は"
    if "せ" in ending:
        if "れ" in ending:
            return roles
        causee = "に" if "を" in roles else "を"
        return ["が" if role == causee else "使役" if role == "が" else role for role in roles]
    if "れ" in ending and "を" not in roles:
        return ["を" if role == "が" else role for role in roles]
    return roles
