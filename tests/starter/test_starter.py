import json
from collections import Counter
from pathlib import Path

import pytest

import curation
from curation.formats.senses import read_senses
from curation.formats.senses.analysis import analyse_examples
from curation.formats.thesauri import read_thesaurus
from curation.language.japanese.sudachi import sentences
from curation.language.japanese.verbs import clauses, normalise_noun
from wsd.decision import Settings
from wsd.methods import train

STARTER = Path(curation.__file__).parent / "starter"


def lines(name):
    return (STARTER / name).read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def news():
    return [json.loads(line) for line in lines("news.jsonl")]


@pytest.fixture(scope="module")
def news_clauses(news):
    return [clause for found in clauses(item["text"] for item in news) for clause in found]


@pytest.fixture(scope="module")
def inventory():
    return read_senses([("senses.tsv", STARTER / "senses.tsv")], "ja")


@pytest.fixture(scope="module")
def models(inventory):
    thesaurus = read_thesaurus([("thesaurus.tsv", STARTER / "thesaurus.tsv")], "ja")
    examples = analyse_examples(inventory.examples, "ja")
    return {
        verb: train((), [e for e in examples if e.clause.verb == verb], thesaurus, Settings("variable"))
        for verb in {sense.verb for sense in inventory.senses}
    }


def test_the_news_is_short_items_marked_as_fiction(news):
    assert len({item["id"] for item in news}) == len(news) >= 120
    assert all(item["title"].startswith("【架空】") for item in news)
    assert all(3 <= len(list(sentences(item["text"]))) <= 5 for item in news)


def test_the_thesaurus_covers_the_nouns_of_the_news(news_clauses):
    words = {normalise_noun(line.split("\t")[0]) for line in lines("thesaurus.tsv")[1:]}
    covered = [not words.isdisjoint(a.nouns) for clause in news_clauses for a in clause.arguments]
    assert len(words) >= 1200
    assert sum(covered) > 0.95 * len(covered)


def test_every_verb_has_several_glossed_senses_with_examples(inventory):
    senses = Counter(sense.verb for sense in inventory.senses)
    examples = Counter((example.verb, *example.senses) for example in inventory.examples)
    assert len(senses) >= 30
    assert min(senses.values()) >= 2
    assert all(sense.gloss and examples[sense.verb, sense.key] >= 6 for sense in inventory.senses)


def test_no_example_is_repeated_or_stands_in_the_news(news, inventory):
    texts = [example.text for example in inventory.examples]
    assert len(set(texts)) == len(texts)
    assert {sentence for item in news for _, sentence in sentences(item["text"])}.isdisjoint(texts)


def test_the_verb_of_every_example_is_found_with_an_argument(inventory):
    found = clauses(example.text for example in inventory.examples)
    missed = [
        example.text
        for example, its_clauses in zip(inventory.examples, found, strict=True)
        if not any(clause.verb == example.verb and clause.arguments for clause in its_clauses)
    ]
    assert missed == []


def test_the_papers_method_decides_most_starter_verbs_in_the_news(news_clauses, models):
    labels = [models[clause.verb].label([clause])[0] for clause in news_clauses if clause.verb in models]
    assert len(labels) > 400
    assert sum(label.sense is not None for label in labels) > 0.75 * len(labels)


@pytest.mark.parametrize(
    ("text", "sense"),
    [
        ("炭素税を課す。", "課税"),
        ("義務を課す。", "負わせる"),
        ("くじを引く。", "引っ張る"),
        ("電線を引く。", "通す"),
    ],
)
def test_the_noun_picks_the_sense(models, text, sense):
    found = next(clauses([text]))
    assert models[found[0].verb].label(found)[0].sense == sense
