import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.language.japanese.verbs import clauses, normalise_noun, normalise_verb


def parse(text):
    return next(clauses([text]))


def frames(text):
    """Each clause written as its nouns with their roles, and then its verb."""
    return [
        " ".join([*(text[a.start : a.end] + a.relation for a in clause.arguments), clause.verb])
        for clause in parse(text)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("市が工場に補助金を出した。", ["市が 工場に 補助金を 出す"]),
        ("町の職員が古い橋を調べ始めていた。", ["職員が 橋を 調べる"]),
        ("県が制度を本格導入できる。", ["県が 制度を 導入する"]),
        ("技術を実用化した。", ["技術を 実用化する"]),
        ("事故が相次いだ。", ["事故が 相次ぐ"]),
        ("税について委員として意見を述べた。", ["意見を 述べる"]),
        ("本を借りることができるかもしれない。", ["本を 借りる"]),
        ("これは新しい制度である。", []),
        ("東京からの客が来た。", ["客が 来る"]),
        ("地震をきっかけに家を建てた。", ["家を 建てる"]),
        ("市が人口が多い地区を調べた。", ["市が 地区を 調べる"]),
        ("支店を開設、社員を集めた。", ["社員を 集める"]),
        ("政府は企業が出すガスに税を課した。", ["企業が ガスを 出す", "政府が ガスに 税を 課する"]),
        ("くじを引いた人が笑った。", ["くじを 人が 引く", "人が 笑う"]),
        ("税を上げる方針を決めた。", ["税を 上げる", "方針を 決める"]),
        ("費用は市が出す。", ["費用を 市が 出す"]),
        ("昨年は客も増えた。", ["昨年は 客が 増える"]),
        ("会議が開かれた。", ["会議を 開く"]),
        ("開かれた会議だ。", ["会議を 開く"]),
        ("母が子供に本を読ませた。", ["母使役 子供が 本を 読む"]),
        ("子供が野菜を食べさせられた。", ["子供が 野菜を 食べる"]),
        ("雨が。走る。", ["走る"]),
    ],
)
def test_nouns_go_to_their_verbs_in_their_base_roles(text, expected):
    assert frames(text) == expected


def test_spans_count_code_points_and_leave_out_auxiliaries():
    text = "𠮷田が来た。\n　😀㍿が制度を導入しなかった。電話をかけている。"
    assert [text[clause.start : clause.end] for clause in parse(text)] == ["来", "導入し", "かけ"]


def test_each_text_gets_a_list():
    assert [len(found) for found in clauses(["", "走る。歩く。", "山"])] == [0, 2, 0]


def test_context_is_the_content_words_of_the_sentence():
    assert parse("雨だ。子どもが赤いくじを引く。")[0].context == ("子供", "赤い", "籤")


@pytest.mark.parametrize(
    ("noun", "forms"),
    [
        ("炭素国境調整", ("炭素国境調整", "国境調整", "調整")),
        ("消費税", ("消費税", "税")),
        ("田中さん", ("田中さん", "田中", "人")),
        ("東京", ("東京", "場所")),
        ("3割", ("3割", "割", "数")),
    ],
)
def test_nouns_run_from_the_compound_to_its_head(noun, forms):
    assert parse(f"{noun}を選ぶ。")[0].arguments[0].nouns == forms


@pytest.mark.parametrize(
    ("headword", "text", "lemma"),
    [
        ("行なう", "式をおこなった。", "行う"),
        ("行なわれる", "式が行われた。", "行う"),
        ("導入", "税を導入した。", "導入する"),
        ("導入する", "税を導入できる。", "導入する"),
        ("意気投合する", "二人が意気投合した。", "意気投合する"),
        ("為る", "話をした。", "する"),
        ("掛ける", "声をかけた。", "掛ける"),
        ("課す", "税を課した。", "課する"),
        ("課する", "税を課す。", "課する"),
        ("読む", "本が読める。", "読む"),
        ("立てる", "計画を立てた。", "立てる"),
        ("話す", "英語を話した。", "話す"),
    ],
)
def test_a_headword_meets_its_uses(headword, text, lemma):
    assert normalise_verb(headword) == parse(text)[0].verb == lemma


@pytest.mark.parametrize(
    "word", ["高い", "安易だ", "突然だ", "のろい", "", pytest.param("あ" * 30_000, id="long")]
)
def test_a_headword_that_is_no_verb_joins_no_verb(word):
    assert normalise_verb(word) == word


@pytest.mark.parametrize("word", ["くじ", "動き", "子ども", "量子コンピュータ", "ＡＩ"])
def test_a_thesaurus_word_meets_its_uses(word):
    assert normalise_noun(word) == parse(f"その{word}を見た。")[0].arguments[0].nouns[0]


def test_a_thesaurus_word_that_is_no_noun_is_kept():
    assert [normalise_noun(word) for word in ["はしる", "", "あ" * 30_000]] == ["はしる", "", "あ" * 30_000]


PIECES = [
    "税",
    "導入",
    "する",
    "され",
    "た",
    "は",
    "を",
    "が",
    "に",
    "引く",
    "、",
    "。",
    "「",
    "」",
    "㍿",
    "𠮷",
    "3",
    "・",
]


@given(st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=40).map("".join))
def test_any_text_gives_spans_inside_it(text):
    for clause in parse(text):
        assert 0 <= clause.start < clause.end <= len(text)
        assert all(0 <= a.start <= a.end <= len(text) and a.nouns for a in clause.arguments)
