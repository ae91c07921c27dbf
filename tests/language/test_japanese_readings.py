import pytest

from curation.language import noun_analyser


@pytest.mark.parametrize(
    ("term", "reading"),
    [
        ("T細胞", "ティー サイボウ"),
        ("Ｊリーグ", "ジェー リーグ"),
        ("QZX方式", "キューゼットエックス ホウシキ"),
        ("NATO加盟", "ナトー カメイ"),
    ],
)
def test_capitals_are_spelt_out_unless_they_are_a_word(term, reading):
    assert " ".join(part.reading for part in noun_analyser("ja").split(term)) == reading
