"""English verbs and their arguments, read from spaCy's dependency trees."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from curation.language.english.pipeline import pipeline
from wsd.clause import Argument, Clause

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# A passive is mapped back to the base roles.
_RELATIONS = {
    "nsubj": "subj",
    "nsubjpass": "obj",
    "dobj": "obj",
    "dative": "iobj",
    "attr": "pred",
    "oprd": "pred",
    "npadvmod": "mod",
}
# What completes a verb without being a noun counts as one word for each kind.
_COMPLEMENTS = {"ccomp": "(clause)", "xcomp": "(verb phrase)", "acomp": "(adjective)"}
_NOUNS = {"NOUN", "PROPN", "PRON", "NUM"}
_CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}
_PEOPLE = set("i me you he him she her we us who whom himself herself myself".split())
_RELATIVES = {"that", "which", "who", "whom"}
_WINDOW = 40
# The parser's memory grows with its input, so a long text is cut at the end of a line or sentence.
_LONGEST_PIECE = 20_000


def normalise_verb(word: str) -> str:
    """A dictionary's headword as `clauses` spells it: Give_up is "give up"."""
    return normalise_noun(word).removeprefix("to ")


def normalise_noun(word: str) -> str:
    return " ".join(word.replace("_", " ").lower().split())


def clauses(texts: Iterable[str]) -> Iterator[list[Clause]]:
    """The verbs of each text, in order."""
    pieces = (piece for text in texts for piece in _pieces(text))
    found: list[Clause] = []
    for doc, (offset, last) in pipeline().pipe(pieces, as_tuples=True, batch_size=32):
        found += parsed_clauses(doc, offset)
        if last:
            yield found
            found = []


def parsed_clauses(doc: "Doc", offset: int = 0) -> list[Clause]:
    return [
        _clause(token, offset)
        for token in doc
        if token.pos_ in ("VERB", "AUX") and token.tag_ != "MD" and token.dep_ not in ("aux", "auxpass")
    ]


def _pieces(text: str) -> Iterator[tuple[str, tuple[int, bool]]]:
    start = 0
    while len(text) - start > _LONGEST_PIECE:
        limit = start + _LONGEST_PIECE
        cuts = (text.rfind(mark, start + _LONGEST_PIECE // 2, limit) + 1 for mark in ("\n", ". ", " "))
        end = next(filter(None, cuts), limit)
        yield text[start:end], (start, False)
        start = end
    yield text[start:], (start, True)


def _clause(verb: "Token", offset: int) -> Clause:
    particles = [child.lower_ for child in verb.rights if child.dep_ == "prt"]
    sentence = verb.sent
    near = verb.doc[max(sentence.start, verb.i - _WINDOW) : min(sentence.end, verb.i + _WINDOW + 1)]
    return Clause(
        " ".join([verb.lemma_.lower(), *particles[:1]]),
        offset + verb.idx,
        offset + verb.idx + len(verb),
        tuple(
            Argument(relation, _forms(relation, word), offset + word.idx, offset + word.idx + len(word))
            for relation, word in _arguments(verb)
            if word.pos_ in _NOUNS or relation in _COMPLEMENTS
        ),
        tuple(dict.fromkeys(word.lemma_.lower() for word in near if word.pos_ in _CONTENT and word != verb)),
        tuple(dict.fromkeys(_cues(verb))),
    )


def _arguments(verb: "Token") -> Iterator[tuple[str, "Token"]]:
    for child in verb.children:
        if child.dep_ in _RELATIONS:
            relative = verb.dep_ == "relcl" and child.lower_ in _RELATIVES
            yield _RELATIONS[child.dep_], verb.head if relative else child
        if child.dep_ in _COMPLEMENTS:
            yield child.dep_, child
        if child.dep_ in ("prep", "agent", "dative"):
            relation = "subj" if child.dep_ == "agent" else child.lower_
            yield from ((relation, noun) for noun in child.rights if noun.dep_ == "pobj")
    roles = {child.dep_ for child in verb.children}
    if roles & {"nsubj", "nsubjpass"}:
        # "the tax they levied"
        filled = roles & {"dobj", "ccomp", "xcomp", "attr", "acomp", "nsubjpass"}
        introduced = any(child.tag_.startswith("W") or child.lower_ in _RELATIVES for child in verb.lefts)
        if verb.dep_ == "relcl" and not filled and not introduced:
            yield "obj", verb.head
    elif verb.dep_ in ("acl", "amod", "relcl"):
        yield "obj" if verb.tag_ in ("VBN", "VB") and "dobj" not in roles else "subj", verb.head


def _shared_subject(verb: "Token") -> "Token | None":
    """In "they tried to levy it", the subject of "tried"."""
    while verb.dep_ in ("conj", "xcomp", "advcl"):
        verb = verb.head
        for child in verb.lefts:
            if child.dep_ in ("nsubj", "nsubjpass"):
                return child
    return None


def _forms(relation: str, noun: "Token") -> tuple[str, ...]:
    if relation in _COMPLEMENTS:
        return (_COMPLEMENTS[relation],)
    if noun.pos_ == "PRON":
        # The mark keeps "he" and "it" from being found as helium and information technology.
        return (f"({noun.lower_})",)
    if noun.pos_ == "NUM":
        return ("number",)
    # spaCy takes "taxes" for the plural of "taxis".
    head = noun.lower_[:-2] if noun.lower_.endswith("xes") else noun.lemma_.lower()
    if noun.i and (before := noun.nbor(-1)).dep_ == "compound" and before.head == noun:
        return f"{before.lower_} {head}", head
    return (head,)


def _cues(verb: "Token") -> Iterator[str]:
    yield f"tag={verb.tag_}"
    yield f"role={verb.dep_}"
    if verb.head != verb:
        yield f"head={verb.head.lemma_.lower()}"
    for child in verb.children:
        if child.lower_ in _PEOPLE:
            yield f"{child.dep_}=(person)"
        if child.dep_ != "punct":
            yield f"has={child.dep_}"
            if child.dep_ not in ("nsubj", "nsubjpass", "dobj"):
                yield f"{child.dep_}={child.lemma_.lower()}"
        if child.dep_ in ("ccomp", "xcomp", "dobj", "attr", "acomp"):
            yield f"{child.dep_}:{child.tag_}"
            for below in child.children:
                if below.dep_ in ("det", "mark", "aux", "prep"):
                    yield f"{child.dep_}>{below.lower_}"
                elif below.dep_ != "punct":
                    yield f"{child.dep_}>{below.dep_}"
    if not any(child.dep_.startswith("nsubj") for child in verb.lefts) and (subject := _shared_subject(verb)):
        yield "nsubj=(person)" if subject.lower_ in _PEOPLE else f"shared={subject.lemma_.lower()}"
    yield "takes=" + " ".join(c.dep_ for c in verb.rights if c.dep_ not in ("punct", "cc", "conj", "advcl"))
    sentence = verb.sent
    for word in verb.doc[verb.i + 1 : min(verb.i + 5, sentence.end)]:
        yield f"then={word.lemma_.lower()}"
    for step in (-1, 1, 2):
        if sentence.start <= verb.i + step < sentence.end:
            yield f"word{step}={verb.nbor(step).lower_}"
            yield f"tag{step}={verb.nbor(step).tag_}"
