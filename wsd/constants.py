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
    evidence=3.48,
    rarity=0.43,
    likeness={
        "WORD": 0.0061,
        "CLASS": 0.16,
        "ANY_WORD": 0.011,
        "ANY_CLASS": 0.032,
        "NEAR_WORD": 0.7,
        "NEAR_CLASS": 0.2,
        "RELATION": 0.033,
        "FRAME": 0.011,
        "CUE": 0.022,
        "EDGE": 0.094,
        "PAIR": 0.45,
        "TOPIC": 0.46,
    },
)
PHRASES = Constants(
    evidence=4.04,
    rarity=0.37,
    likeness={
        "WORD": 0.0032,
        "CLASS": 0.28,
        "ANY_WORD": 0.013,
        "ANY_CLASS": 0.4,
        "NEAR_WORD": 1.6,
        "NEAR_CLASS": 0.77,
        "RELATION": 0.39,
        "FRAME": 0.31,
        "CUE": 0.045,
        "EDGE": 0.62,
        "PAIR": 0.031,
        "TOPIC": 1.2,
    },
)
# Among senses met in n examples, the next use has a new one with the chance NOVELTY / (n + NOVELTY).
NOVELTY = 0.43
_MOST_WORDS_IN_A_PHRASE = 3


def constants_for(examples: Sequence[Clause]) -> Constants:
    """A dictionary's examples are bare phrases, chosen to show the sense, so each word in them says more."""
    bare = median(len(clause.context) for clause in examples) <= _MOST_WORDS_IN_A_PHRASE
    return PHRASES if bare else SENTENCES
