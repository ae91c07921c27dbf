import csv
import datetime
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.errors import InputError
from curation.formats.tables import read_cells, read_table
from tests.formats.reader_samples import source, workbook, zipped

ROWS = [["炭素税", "タンソゼイ"], ["1,4-ジオキサン", ""]]
ODS = {
    "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:manifest/>",
    "content.xml": '<office:document-content><table:table table:name="a">'
    + "".join(
        "<table:table-row>"
        + "".join(
            f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
            for cell in row
        )
        + "</table:table-row>"
        for row in [["term", "reading"], *ROWS]
    )
    + "</table:table></office:document-content>",
}
VARIANTS = {
    "clean.csv": 'term,reading\n炭素税,タンソゼイ\n"1,4-ジオキサン",\n',
    "semicolons.csv": "term;reading\r\n炭素税;タンソゼイ\r\n1,4-ジオキサン;\r\n",
    "declared.csv": "sep=:\nterm:reading\n炭素税:タンソゼイ\n1,4-ジオキサン",
    "titled.csv": '"Our" list, 2024\nTerm,\n,,\n ＴＥＲＭ , Reading \n\n'
    '炭素税, タンソゼイ\n,\n "1,4-ジオキサン"',
    "joined.csv": 'term,reading\n炭素税,タンソゼイ\n\ufeffterm,reading\n"1,4-ジオキサン",\n',
    "excel.txt": "備考\t読み\t用語\r\nx\tタンソゼイ\t炭素税\r\n\t\t1,4-ジオキサン\r\n".encode("utf-16"),
    "records.jsonl": '{"Term": "炭素税", "reading": "タンソゼイ"}\n\n'
    '{"term": "1,4-ジオキサン", "reading": null}',
    "array.json": json.dumps([{"term": term, "読み": reading} for term, reading in ROWS], indent=1),
    "sheets.xlsx": workbook(
        [["表紙"]], [[], ["用語集"], [None, "TERM", "reading"], *([None, *r] for r in ROWS)]
    ),
    "calc.ods": zipped(ODS),
}


def rows(name, data):
    return list(
        read_table(source(name, data), ["term"], ["reading"], {"term": ["用語"], "reading": ["読み"]})
    )


def values(name, data):
    return [list(row.cells.values()) for row in rows(name, data)]


@pytest.mark.parametrize("name", VARIANTS)
def test_every_way_of_saving_gives_the_same_rows(name):
    assert values(name, VARIANTS[name]) == ROWS


def test_rows_know_their_lines():
    assert [row.line for row in rows("a.csv", 'title\n\nterm,reading\n"a\nb",c\n\nd,e')] == [4, 7]
    assert [row.line for row in rows("a.xlsx", workbook([[], [], ["term"], [], ["a"]]))] == [5]
    assert [row.line for row in rows("a.jsonl", '{"term": "a"}\n\n{"term": "b"}')] == [1, 3]


def test_one_column_keeps_its_commas_and_quotes():
    terms = [row[0] for row in values("a.csv", 'term\n1,4-ジオキサン\n"a,b"\n"c" d\n' + "長" * 200_000)]
    assert terms == ["1,4-ジオキサン", "a,b", '"c" d', "長" * 200_000]


def test_an_open_quote_in_tsv_swallows_nothing():
    assert values("a.tsv", 'term\treading\n"a\tb\nc\td\n') == [['"a', "b"], ["c", "d"]]


def test_numbers_are_read_as_typed():
    data = workbook([[3, 1.13, 0.1 + 0.2, 123456789012, "007", True, datetime.date(2024, 4, 1)]])
    expected = ["3", "1.13", "0.3", "123456789012", "007", "TRUE", "2024-04-01"]
    assert list(read_cells(source("a.xlsx", data))) == [(1, expected)]
    assert values("a.jsonl", '{"term": 1.1000}') == [["1.1000", ""]]


@pytest.mark.parametrize("separator", ",;\t")
def test_cells_without_a_header(separator):
    data = f"分類表\n\n1{separator}体\n2{separator}用\n".encode("cp932")
    assert list(read_cells(source("a.txt", data))) == [(1, ["分類表"]), (3, ["1", "体"]), (4, ["2", "用"])]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", "\n,,\n", "empty"),
        ("a.csv", "list\nword;kana\na;b", "No column is named term / 用語. Found: word, kana"),
        ("a.csv", "term,用語\na,b", "both stand for “term”"),
        ("a.csv", "term,reading\n1,4-ジオキサン,a", "Line 2: .*more cells than the header"),
        ("a.csv", 'term,reading\na,b\n"c,d\ne,f', "Line 3: A quotation mark is unmatched"),
        ("a.jsonl", '{"term": "a"}\n{"term": \n', "Line 2: .*not valid JSON"),
        ("a.jsonl", '{"term": {"a": 1}}', "must be text"),
        ("a.json", '[{"term": "a"},', "cut short"),
        ("a.xlsx", "term\na", "corrupt"),
        ("a.xlsx", workbook([["term"], ["a"]], [["term"], ["b"]]), "both hold such a table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(name, data, message):
    with pytest.raises(InputError, match=message):
        rows(name, data)


cells = st.text('炭素a1,;\t"\\\n []{}').map(lambda text: f"語{text}語")
tables = st.lists(st.lists(cells, min_size=2, max_size=2), min_size=1)


@given(tables, st.sampled_from(",;\t"), st.sampled_from(["", "題\n\n"]), st.sampled_from(["\n", "\r\n"]))
def test_what_csv_writes_is_read_back(table, separator, title, ending):
    written = io.StringIO()
    csv.writer(written, delimiter=separator, lineterminator=ending).writerows([["term", "reading"], *table])
    assert values("a.csv", title + written.getvalue()) == table


@given(tables, st.sampled_from([None, 2]), st.integers(2, 40))
def test_a_json_array_is_read_back_wherever_reads_end(table, indent, chunk):
    data = json.dumps([{"term": a, "reading": b, "n": [1.5, None]} for a, b in table], indent=indent)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("curation.formats.text.CHUNK", chunk)
        assert values("a.json", data) == table


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_every_cell_may_be_quoted(separator):
    data = '"term","note"\n"炭素税","a b"\n'.replace(",", separator).encode()
    assert [row.cells for row in read_table(source("a.csv", data), ["term"], ["note"])] == [
        {"term": "炭素税", "note": "a b"}
    ]
