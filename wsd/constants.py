"""The constants of `combined`, fitted by benchmarks/sense_constants.py on verbs that no table scores."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from wsd.clause import Clause


class Constants(NamedTuple):
    """A sense's logit is log(prior) + evidence · regression / share^rarity.

    `likeness` weighs each kind of feature in the dot product of two clauses.
    """

    evidence: float
    rarity: float
    likeness: dict[str, float]


SENTENCES = Constants(
    evidence=3.12,
    rarity=0.44,
    likeness={
        "WORD": 0.0042,
        "CLASS": 0.2,
        "LETTER": 0.0057,
        "ANY_WORD": 0.011,
        "ANY_CLASS": 0.045,
        "ANY_LETTER": 0.0068,
        "NEAR_WORD": 0.75,
        "NEAR_CLASS": 0.27,
        "NEAR_LETTER": 0.3,
        "RELATION": 0.044,
        "FRAME": 0.022,
        "CUE": 0.027,
        "EDGE": 0.15,
        "PAIR": 0.87,
        "TOPIC": 0.86,
    },
)
PHRASES = Constants(
    evidence=4.01,
    rarity=0.38,
    likeness={
        "WORD": 0.0025,
        "CLASS": 0.27,
        "LETTER": 0.0025,
        "ANY_WORD": 0.0045,
        "ANY_CLASS": 0.25,
        "ANY_LETTER": 0.0056,
        "NEAR_WORD": 1.4,
        "NEAR_CLASS": 0.75,
        "NEAR_LETTER": 0.011,
        "RELATION": 0.33,
        "FRAME": 0.37,
        "CUE": 0.041,
        "EDGE": 0.52,
        "PAIR": 0.0056,
        "TOPIC": 1.3,
    },
)
# Among senses met in n examples, the next use has a new one with the chance NOVELTY / (n + NOVELTY).
NOVELTY = 0.44
_MOST_WORDS_IN_A_PHRASE = 3


def constants_for(examples: Sequence[Clause]) -> Constants:
    """A dictionary's examples are bare phrases, chosen to show the sense, so each word in them says more."""
    bare = median(len(clause.context) for clause in examples) <= _MOST_WORDS_IN_A_PHRASE
    return PHRASES if bare else SENTENCES
