from curation.formats.exports.preview import Example, compare_tokenisation
from tests.exports.export_samples import CARBON_TAX, TERMS, entry


def summary(preview):
    return [(change.term, change.changes, change.cuts) for change in preview.terms]


def test_changes_are_counted_and_cuts_come_first():
    done = []
    texts = ["新しい炭素税制。猫がいる。㍿の炭素税。", "猫が" * 8192 + "、ＡＩ創薬とai創薬とAI創薬"]
    preview = compare_tokenisation(TERMS, texts, progress=done.append, examples=2)
    assert summary(preview) == [("炭素税", 2, 1), ("AI創薬", 3, 0)]
    assert preview.terms[0].cut_examples == [Example("新しい", ("炭素", "税制"), ("炭素税", "制"), "。")]
    assert len(preview.terms[1].examples) == 2
    assert (preview.texts, preview.changed_sentences, done) == (2, 3, [1, 2])


def test_only_the_difference_from_the_previous_release_is_reported():
    sushi, base = entry("昆虫 寿司"), entry("月面 基地")
    preview = compare_tokenisation(
        [CARBON_TAX, base], ["炭素税と昆虫寿司と月面基地"], previous=[CARBON_TAX, sushi]
    )
    assert summary(preview) == [("昆虫寿司", 1, 0), ("月面基地", 1, 0)]
    assert preview.terms[0].examples[0].after == ("昆虫", "寿司")


def test_an_empty_dictionary_changes_nothing():
    assert compare_tokenisation([], ["炭素税"]).terms == []
