import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd.thesaurus import ROOT, Concept, Thesaurus, ThesaurusCycleError, ThesaurusDepthError


def names(thesaurus, concepts):
    return [thesaurus.labels[concept] for concept in concepts]


def test_several_top_concepts_get_one_root(two_classes):
    assert names(two_classes, two_classes.children(ROOT)) == ["P", "Q"]
    assert names(two_classes, two_classes.path(*two_classes.senses("c"))) == ["", "Q", "c"]


def test_depth_is_the_longest_path(build):
    thesaurus = build(R="", P="R", Q="P", x="R Q")
    [leaf] = thesaurus.senses("x")
    assert thesaurus.depths[leaf] == 3
    assert names(thesaurus, thesaurus.path(leaf)) == ["R", "P", "Q", "x"]


def test_a_word_with_concepts_under_it_gets_a_leaf_of_its_own(build):
    thesaurus = build(bird="", crow="bird")
    [leaf] = thesaurus.senses("bird")
    assert thesaurus.children(leaf) == []
    assert thesaurus.words(leaf) == ["bird"]
    assert thesaurus.leaf_count(frozenset([ROOT])) == 2


def test_a_cycle_names_its_concepts(build):
    with pytest.raises(ThesaurusCycleError) as caught:
        build(R="", A="R C", B="A", C="B")
    assert set(caught.value.keys) == {"A", "B", "C"}


def test_an_endless_chain_is_refused():
    with pytest.raises(ThesaurusDepthError):
        Thesaurus.build({i: Concept(str(i), [i - 1] if i else []) for i in range(5000)})


def test_words_are_found_by_either_spelling_and_compounds_by_their_head():
    concepts = {1: Concept("lot"), 2: Concept("tax")}
    thesaurus = Thesaurus.build(
        concepts, [("くじ", 1), ("税", 2)], normalise=lambda w: w.replace("くじ", "籤")
    )
    assert thesaurus.senses("籤") == thesaurus.senses("くじ") != []
    assert thesaurus.look_up(("炭素税", "税")) == ("税", thesaurus.senses("税"))
    assert thesaurus.look_up(("月面基地", "基地")) == ("基地", [])
    assert thesaurus.word_count == 2


def test_search_puts_the_closest_first(build):
    thesaurus = build(R="", syntax="R", taxi="R", tax="R", cat="R")
    assert thesaurus.search("tax") == ["tax", "taxi", "syntax"]


@given(st.lists(st.sets(st.integers(0, 30), max_size=3), min_size=1, max_size=20), st.data())
def test_a_packed_graph_counts_each_leaf_once(links, data):
    concepts = {i: Concept(str(i), [p % i for p in above] if i else []) for i, above in enumerate(links)}
    built = Thesaurus.build(concepts, [(f"w{i}", i) for i in concepts], verb_senses=[("go", "1", "move")])
    thesaurus = Thesaurus.from_bytes(built.to_bytes())

    def leaves(concept):
        return set().union(*map(leaves, built.children(concept))) or {concept}

    chosen = data.draw(st.frozensets(st.integers(0, len(built) - 1)))
    assert thesaurus.leaf_count(chosen) == len(set().union(*map(leaves, chosen)))
    assert thesaurus.labels == built.labels
    assert thesaurus.senses("w0") == built.senses("w0")
    assert thesaurus.verb_senses() == [("go", "1", "move")]
