"""The worked examples of the method, from exact fractions."""

from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd import significance
from wsd.decision import UNDECIDED, Example, Label, Settings, Status
from wsd.methods import METHODS, train
from wsd.thesaurus import Concept, Thesaurus

V1 = Label("v1", Status.SUGGESTION, None)


def explain(method, examples, thesaurus, clause, senses=("v1", "v2"), **settings):
    model = train(senses, examples, thesaurus, Settings(method, **settings))
    explanation = model.explain(clause)
    assert model.label([clause]) == [explanation.label]
    return explanation


def figures(explanation):
    return [(level.leaves, level.lead, level.variance, level.bound) for level in explanation.climbs[0].levels]


def close(*rows):
    return [pytest.approx(row, abs=1e-6) for row in rows]


def test_fixed_decides_on_a_clear_lead(two_classes, tagged, use):
    found = explain("fixed-word", tagged(a=(8, 1, 0)), two_classes, use(obj="a"), ("v1", "v2", "v3"))
    assert figures(found) == close((1, 7 / 12, 83 / 1872, 0.256958))
    assert found.label == V1


def test_fixed_abstains_on_two_examples(two_classes, tagged, use):
    found = explain("fixed-word", tagged(a=(2, 0)), two_classes, use(obj="a"))
    assert figures(found) == close((1, 1 / 2, 3 / 20, -0.100312))
    assert (found.label, found.argument) == (UNDECIDED, None)


def test_variable_climbs_to_the_class(two_classes, tagged, use):
    found = explain("variable", tagged(a=(1, 0), b=(6, 0), c=(0, 4)), two_classes, use(obj="a"))
    assert figures(found) == close((1, 1 / 3, 2 / 9, -0.138071), (3, 19 / 135, 6287 / 400950, 0.015520))
    assert (found.label, found.argument.nouns) == (V1, ("a",))
    top = found.climbs[0].levels[-1]
    assert (top.labels, top.counts, top.significant) == (("P",), {"v1": 7, "v2": 0}, True)


def test_variable_counts_a_leaf_with_two_parents_once(build, tagged, use):
    thesaurus = build(P="", Q="", a="P", x="P Q", c="Q")
    found = explain("variable", tagged(a=(4, 0), x=(1, 0), c=(0, 2)), thesaurus, use(obj="x"))
    assert figures(found)[1:2] == close((3, 1 / 10, 4 / 225, -0.033333))
    assert found.label == UNDECIDED


def test_variable_takes_in_a_nouns_shallower_sense_on_the_way_up(tagged, use):
    parents = {"P": "", "Q": "", "S": "Q", "a": "P", "b": "P", "x": "S", "c": "S", "d": "Q"}
    words = [*((word, word) for word in "abxcd"), ("w", "a"), ("w", "x")]
    thesaurus = Thesaurus.build({key: Concept(key, above) for key, above in parents.items()}, words)
    found = explain("variable", tagged(a=(3, 0), x=(1, 0), c=(0, 1)), thesaurus, use(obj="w"))
    assert figures(found) == close((1, 1 / 3, 2 / 9, -0.138071), (3, 23 / 49, 11629 / 192080, 0.223334))
    assert found.label == V1


def test_a_training_noun_is_shared_between_its_senses(tagged, use):
    thesaurus = Thesaurus.build({1: Concept("1"), 2: Concept("2")}, [("both", 1), ("both", 2), ("one", 1)])
    found = explain("fixed-word", tagged(both=(3, 1)), thesaurus, use(obj="one"))
    assert found.climbs[0].levels[0].counts == {"v1": 1.5, "v2": 0.5}


def test_an_unknown_noun_is_its_own_leaf(two_classes, tagged, use):
    examples = tagged(odd=(9, 0), c=(0, 9))
    assert explain("variable", examples, two_classes, use(obj="odd")).label == V1
    assert explain("variable", examples, two_classes, use(obj="other")).label == UNDECIDED


@pytest.mark.parametrize("method", ["fixed", "dagan"])
def test_only_the_class_methods_reach_an_unseen_noun(two_classes, tagged, use, method):
    examples = tagged(b=(12, 0), c=(0, 12))
    assert explain(f"{method}-word", examples, two_classes, use(obj="a")).label == UNDECIDED
    assert explain(f"{method}-class", examples, two_classes, use(obj="a")).label == V1


def test_dagan_corrects_a_zero(two_classes, tagged, use):
    found = explain("dagan-word", tagged(a=(5, 0)), two_classes, use(obj="a"))
    assert found.climbs[0].levels[0].bound == pytest.approx(log(11) - 1.282 * sqrt(1 / 5.5 + 2))


def test_alpha_and_theta_are_settings(two_classes, tagged, use):
    case = "fixed-word", tagged(a=(2, 0)), two_classes, use(obj="a")
    assert explain(*case, alpha=1).label == V1
    assert explain(*case, alpha=1, theta=0.2).label == UNDECIDED
    assert explain("fixed-word", tagged(a=(2, 2)), two_classes, use(obj="a"), alpha=0).label == UNDECIDED


def test_the_relation_with_the_largest_bound_decides(two_classes, tagged, use):
    examples = tagged(a=(6, 0)) + [Example(use(subj="c"), ("v2",))] * 20
    found = explain("variable", examples, two_classes, use(obj="a", subj="c"))
    assert (found.label.sense, found.argument.relation) == ("v2", "subj")


@pytest.mark.parametrize("method", METHODS)
def test_a_verb_with_one_sense_needs_no_test_and_one_with_none_is_undecided(two_classes, use, method):
    assert explain(method, [], two_classes, use(), ["only"]).label[:2] == ("only", Status.CONFIDENT)
    assert explain(method, [], two_classes, use(), []).label == UNDECIDED


@given(st.lists(st.integers(0, 30), min_size=2, max_size=5))
def test_fixed_has_the_variance_of_a_dirichlet(counts):
    p = (np.array(sorted(counts, reverse=True)) + 1) / (sum(counts) + len(counts))
    covariance = (np.diag(p) - np.outer(p, p))[:2, :2] / (sum(counts) + len(counts) + 1)
    assert significance.fixed(counts)[1:3] == pytest.approx((p[0] - p[1], [1, -1] @ covariance @ [1, -1]))
