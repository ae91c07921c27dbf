import json

import pytest

from curation.errors import InputError
from curation.formats.senses import read_senses
from curation.formats.senses.analysis import analyse_examples
from curation.formats.senses.records import ExampleRecord
from curation.formats.sources import named
from curation.language import verb_analyser


@pytest.fixture
def read(tmp_path):
    def read(text, name="senses.csv", language="ja", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_senses(named([tmp_path / name]), language, **options)

    return read


def arguments(example):
    return [(a.relation, example.text[a.start : a.end]) for a in example.clause.arguments]


def test_spellings_of_a_verb_share_their_senses(read):
    inventory = read(
        "verb,sense,gloss,text\n行なう,1,,式を行なう\n行う,1,する,会を行う\n行う,2,治める,\n行なう,2,修行する,仏道を行なう\n"
    )
    assert inventory.senses == [
        ("行う", "1", "する", 0),
        ("行う", "2", "治める", 1),
        ("行う", "行なう:2", "修行する", 2),
    ]
    assert [(e.verb, e.senses, e.headword) for e in inventory.examples] == [
        ("行う", ("1",), "行なう"),
        ("行う", ("1",), "行う"),
        ("行う", ("行なう:2",), "行なう"),
    ]
    assert not inventory.complete


def test_offsets_count_a_leading_space(read):
    row = {"verb": "引く", "sense": 1, "text": "　線を引く", "start": 3, "end": 5, "document": "d"}
    [example] = read(json.dumps(row), "senses.jsonl").examples
    assert (example.text[example.start : example.end], example.document) == ("引く", "d")


def test_only_a_test_file_lists_several_answers(read):
    table = "verb,sense,text\n引く,draw pull,線を引く\n"
    assert read(table).examples[0].senses == ("draw pull",)
    assert {"draw", "pull"} <= set(read(table, test=True).examples[0].senses)


def test_the_predicate_thesaurus(read):
    inventory = read(
        "id,見出し語,例文,大分類１,大分類２,中分類,小分類１,小分類２,frame_id,pos\n"
        "1,引く,線を引く,状態変化あり,生成,生成,表現,,126,動詞\n2,,,,,,,,918,\n3,引く,潮が引く,状態,,,,,7,動詞\n"
    )
    assert inventory.senses == [("引く", "126", "生成 › 表現", 0), ("引く", "7", "状態", 1)]
    assert inventory.examples[0][:5] == ("引く", ("126",), "線を引く", 2, 4)
    assert inventory.complete


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("verb,sense,text\n引く,1,線を引く\n引く,,綱を引く\n", "Line 3: A row needs"),
        ("verb,sense,text,start,end\n引く,1,線を引く,2,9\n", "Line 2: “start” and “end”"),
        ("verb,sense,text,start,end\n引く,1,線を引く,2,\n", "Line 2: “start” and “end”"),
        ("verb,sense,text\n引く,1," + "あ" * 10_001, "Line 2: An example is one sentence"),
        ("verb,sense,text\n" + "".join(f"引く,{i},線を引く\n" for i in range(301)), "more than 300 senses"),
        ("verb,text\n引く,線を引く\n", "No column is named sense"),
        ("verb,sense,text\n", "no verb senses"),
        ("word,class\n雀,鳥\n", "no tagged examples"),
        ("見出し語,例文,frame_id\n引く,線を引く,x\n", "Line 2"),
    ],
)
def test_bad_input_is_refused_with_its_place(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_examples_meet_running_text(read):
    inventory = read("verb,sense,text\n行なう,1,客を集めて式を行なったと聞く\n導入,1,炭素税を導入する\n")
    first, second = analyse_examples(inventory.examples, "ja")
    [[held, introduced]] = verb_analyser("ja").clauses(["式を行い、税を導入した。"])
    assert (first.clause.verb, second.clause.verb) == (held.verb, introduced.verb)
    assert arguments(first) == [("を", "式")]


def test_offsets_choose_between_two_uses():
    records = [ExampleRecord("引く", ("1",), "線を引き、綱を引く", start, start + 2) for start in (2, 7)]
    assert list(map(arguments, analyse_examples(records, "ja"))) == [[("を", "線")], [("を", "綱")]]


def test_an_example_counts_even_if_its_word_is_no_verb_or_is_absent():
    records = [ExampleRecord("軽い", ("1",), "荷物が軽かった"), ExampleRecord("引く", ("1",), "こんにちは")]
    adjective, absent = analyse_examples(records, "ja")
    assert (adjective.clause.verb, arguments(adjective)) == ("軽い", [("が", "荷物")])
    assert (absent.clause.verb, arguments(absent)) == ("引く", [])


def test_the_text_around_a_japanese_verb_stops_at_its_sentence():
    [[clause]] = verb_analyser("ja").clauses(["朝だ。線を引いた\n夜だ"])
    assert (clause.before, clause.after) == ("線を", "た")


@pytest.mark.usefixtures("english")
def test_an_english_example_is_found_by_its_lemma(read):
    inventory = read("verb,sense,text\nGive_up,1,She said that he gave up his job.\n", language="en")
    [example] = analyse_examples(inventory.examples, "en")
    assert (example.clause.verb, arguments(example)) == ("give up", [("subj", "he"), ("obj", "job")])


def test_a_sense_number_is_one_sense_however_it_is_typed(read):
    rows = "".join(f"取る,{key},本を取る。\n" for key in ("1", "１", "1.0", "1.10", "01"))
    assert [sense.key for sense in read("verb,sense,text\n" + rows).senses] == ["1", "1.10", "01"]
