"""Which nouns belong to which verb, and in what role. A noun and its particle wait for the next predicate."""

from collections.abc import Iterator
from re import Match

from curation.language.japanese.phrases import NOUN, NOUN_RUN, PHRASE, Words

# A noun phrase: its particle, and the range of its words.
Phrase = tuple[str, int, int]

_STARTS_NOUN_PHRASE = frozenset(NOUN + "ん「A多D")
# A clause before one of these tells its content, and has no gap for it to fill.
_NO_GAP = {
    *("物", "訳", "筈", "所", "必要", "可能性", "見込み", "見通し", "恐れ", "理由", "効果", "例", "様子"),
    *("姿", "方針", "目的", "目標", "狙い", "考え", "案", "声", "試み", "方法", "仕組み", "制度", "義務"),
}
# 地震をきっかけに is an adverb: neither noun belongs to the verb.
_ADVERBIAL = frozenset(["切っ掛け", "中心", "理由", "機", "契機", "前", "背景", "対象", "目的", "基", "元"])


def attach(words: Words) -> Iterator[tuple[Match[str], list[Phrase]]]:
    """Each verb with its noun phrases, under the particles that they take in the active voice."""
    _, forms, tags = words
    waiting: list[Phrase] = []
    # A topic, or a phrase set off by a comma, passes over inner clauses to one that ends in a pause.
    topics: list[Phrase] = []
    for match in PHRASE.finditer(tags):
        kind = match.lastgroup
        if kind == "noun":
            continue
        end = match.end()
        following = tags[end : end + 1] or "。"
        if kind == "particle":
            start, stop = match.span("noun")
            particle = forms[match.start("particle")]
            if tags[stop - 1] == "為":
                continue
            if (
                particle == "に"
                and tags[start - 1] == "を"
                and forms[start] in _ADVERBIAL
                and following != "す"
            ):
                del waiting[-1:]
            elif tags[end - 1] == "は" or (following == "," and particle != "を"):
                topics.append((particle, start, stop))
            else:
                waiting.append((particle, start, stop))
        elif kind == "ending":
            if following in ",。":
                waiting, topics = topics + waiting, []
            elif following in _STARTS_NOUN_PHRASE and (head := _relative_head(words, match, waiting)):
                waiting.append(head)
            yield match, waiting and _base_roles(waiting, tags, match["ending"])
            waiting = []
        elif kind == "stop":
            # A verbal noun can stand for a verb (店を開設、), and then keeps its phrases from the next one.
            if following == "。" or (waiting and waiting[-1][0] == "を"):
                waiting, topics = [], []
        elif kind in ("adjective", "copula"):
            if following in ",。" or tags[end - 1] == "C":
                waiting, topics = [], []
            elif tags[match.start()] in "多無" and waiting and waiting[-1][0] in "がも":
                waiting.pop()


def _relative_head(words: Words, verb: Match[str], phrases: list[Phrase]) -> Phrase | None:
    """The noun that a clause describes, as 税 in 国が課す税. Like a topic, it does not show its role."""
    morphemes, forms, tags = words
    head = NOUN_RUN.match(tags, verb.end())
    if not head:
        return None
    start, stop = head.span(1)
    if tags[stop - 1] in "T事為J" or forms[stop - 1] in _NO_GAP:
        return None
    # An action can be the object (市が立てた計画). Otherwise the clause tells its content (橋を造る計画).
    if tags[stop - 1] == "S":
        particles = [particle for particle, _, _ in phrases]
        if "を" in particles or not ("が" in particles or "れ" in verb["ending"]):
            return None
    # Sudachi often takes the one form for the other, as they are spelt alike.
    adnominal = morphemes[verb.end() - 1].part_of_speech()[5].startswith(("連体", "終止"))
    return ("は", start, stop) if adnominal else None


def _base_roles(phrases: list[Phrase], tags: str, ending: str) -> list[Phrase]:
    """は and も take the first free role of が and を. Then the voice is undone."""
    for i, (particle, start, stop) in enumerate(phrases):
        if particle in "はも":
            taken = "がを" if tags[stop - 1] == "T" else [role for role, _, _ in phrases]
            phrases[i] = "が" if "が" not in taken else "を" if "を" not in taken else "は", start, stop
    passive, causative = "れ" in ending, "せ" in ending
    # In a causative passive (読まされる) the subject is the one who acts, as in the plain verb.
    if passive == causative:
        return phrases
    has_object = any(role == "を" for role, _, _ in phrases)
    if causative:
        changes = {"が": "使役", "に" if has_object else "を": "が"}
    else:
        # With an object it is honorific, potential or an indirect passive, and that object is in place.
        changes = {} if has_object else {"が": "を"}
    return [(changes.get(role, role), start, stop) for role, start, stop in phrases]
