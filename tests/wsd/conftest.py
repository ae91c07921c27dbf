import pytest

from wsd.clause import Argument, Clause
from wsd.decision import Example
from wsd.thesaurus import Concept, Thesaurus


@pytest.fixture(scope="session")
def build():
    """A thesaurus from each concept's parents. A concept in lower case is also a word."""

    def build(**parents):
        concepts = {key: Concept(key, above.split()) for key, above in parents.items()}
        return Thesaurus.build(concepts, [(key, key) for key in parents if key.islower()])

    return build


@pytest.fixture(scope="session")
def use():
    """A clause from its nouns by relation."""

    def use(verb="v", **nouns):
        return Clause(
            verb, 0, 1, tuple(Argument(relation, (noun,), 0, 0) for relation, noun in nouns.items())
        )

    return use


@pytest.fixture(scope="session")
def tagged(use):
    """Examples from each object's counts of the senses v1, v2, …"""

    def tagged(verb="v", **counts):
        return [
            Example(use(verb, obj=noun), (f"v{sense}",), verb, f"{noun} {sense} {copy}")
            for noun, by_sense in counts.items()
            for sense, count in enumerate(by_sense, 1)
            for copy in range(count)
        ]

    return tagged


@pytest.fixture(scope="session")
def two_classes(build):
    return build(P="", Q="", a="P", b="P", e="P", c="Q", d="Q")
