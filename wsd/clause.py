"""What the methods know about one use of a verb."""

from typing import NamedTuple

# How many characters on either side of a verb count.
BEFORE, AFTER = 40, 25


class Argument(NamedTuple):
    """A noun and its relation to the verb: a particle such as を, or a dependency such as `obj`."""

    relation: str
    # Look-up forms, the most specific first: 炭素税, then its head 税.
    nouns: tuple[str, ...]
    start: int
    end: int


class Clause(NamedTuple):
    """A verb in a text. Offsets count code points, and `verb` is its normalised dictionary form."""

    verb: str
    start: int
    end: int
    arguments: tuple[Argument, ...] = ()
    # The content words near the verb, normalised.
    context: tuple[str, ...] = ()
    # The grammar of this use, in the analyser's own terms: "tag=VBG", "next=to".
    cues: tuple[str, ...] = ()
    # The text on either side within the sentence, for a language whose characters carry meaning.
    before: str = ""
    after: str = ""
