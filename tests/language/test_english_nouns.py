import pytest

from curation.language.english.nouns import find_nouns


def runs(sentence):
    nouns, found = find_nouns([sentence]), []
    for form, joined in zip(nouns.form, nouns.joined, strict=True):
        word = nouns.forms[form].word
        found.append(f"{found.pop()} {word}" if joined else word)
    return found


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Oil cools the rotating shaft.", ["oil", "rotating shaft"]),
        ("We need a bottle of distilled water.", ["bottle", "distilled water"]),
        ("They make power by burning coal.", ["power", "coal"]),
        ("They raised carbon taxes.", ["carbon tax"]),
        ("She works in the side street.", ["side street"]),
        ("They sold several other pumps.", ["pump"]),
        ("It applies to the Member States and to Texas.", ["member state", "texas"]),
    ],
)
def test_noun_runs(english, sentence, expected):
    assert runs(sentence) == expected
