import pytest

from curation.language.english.verbs import clauses

pytestmark = pytest.mark.usefixtures("english")


def roles(text):
    [found] = clauses([text])
    return {c.verb: {a.relation: text[a.start : a.end] for a in c.arguments} for c in found}


def test_a_passive_has_the_roles_of_the_active():
    expected = {"impose": {"subj": "government", "obj": "tax", "in": "March"}}
    assert roles("The government has imposed a tax in March.") == expected
    assert roles("A tax was imposed in March by the government.") == expected


def test_a_relative_clause_takes_its_noun():
    assert roles("I know the man who wrote it.")["write"]["subj"] == "man"
    assert roles("I like the book she wrote.")["write"]["obj"] == "book"


def test_a_compound_falls_back_to_its_head_and_a_pronoun_is_no_element():
    [[clause]] = clauses(["He raised carbon taxes."])
    assert [argument.nouns for argument in clause.arguments] == [("(he)",), ("carbon tax", "tax")]


def test_offsets_hold_across_the_pieces_of_a_long_text():
    text = "Dogs chased cats." + " " * 25_000 + "Birds ate seeds."
    empty, found = clauses(["", text])
    assert empty == []
    assert [text[clause.start : clause.end] for clause in found] == ["chased", "ate"]
