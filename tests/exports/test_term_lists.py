import openpyxl
import pytest
from hypothesis import example, given, settings

from curation.errors import InputError
from curation.formats.entry import Entry
from curation.formats.term_lists import read_term_list
from curation.formats.term_lists.cells import split_list
from tests.exports.export_samples import AWKWARD, CARBON_TAX, CLASHES, SYNTAX, TERMS, entry, export


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "upload"

    def rows(content, name="list.txt"):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_term_list([(name, path)]))

    return rows


def entries_of(rows):
    assert [row.error for row in rows if row.error] == []
    return [row.entry for row in rows]


@pytest.mark.parametrize(
    ("format", "layout"), [("csv", None), ("json", None), ("tbx", "v3"), ("tbx", "2008")]
)
@settings(max_examples=30)
@given(entries=AWKWARD)
@example(entries=[])
@example(entries=TERMS + SYNTAX + CLASHES)
def test_an_export_imports_as_the_same_entries(read, format, layout, entries):
    found = entries_of(read(export(format, entries, layout).body, f"list.{format}"))
    assert [each._replace(id="") for each in found] == sorted(each._replace(id="") for each in entries)


@pytest.mark.parametrize("layout", ["v0", "v1"])
def test_sudachi_parts_and_variants_fold_into_their_term(read, layout):
    terms = [CARBON_TAX, *TERMS[1:3], *TERMS[4:], *SYNTAX[:4], *CLASHES[:1]]
    found = entries_of(read(export("sudachi", terms, layout).body, "user.csv"))
    assert [each[:5] for each in found] == sorted(each[:5] for each in terms)
    assert read(export("sudachi", [], layout).body) == []


def test_sudachi_references_by_number_and_rows_in_error(read):
    noun = "名詞,普通名詞,一般,*,*,*"
    rows = read(
        f"月面,-1,-1,0,月面,{noun},ゲツメン,月面,*,*,*,*,*\n基地,-1,-1,0,基地,{noun},キチ,基地,*,*,*,*,*\n"
        f"月面基地,5146,5146,5000,月面基地,{noun},ゲツメンキチ,月面基地,*,C,U0/U1,*,*\n"
        f"炭素税,5146,5146,5000,炭素税,{noun},タンソゼイ,炭素税,*,C,123/456,*,*\n短い,行\n"
    )
    assert [row.entry for row in rows] == [
        entry("月面 基地", "ゲツメン キチ"),
        Entry("炭素税", (), ("タンソゼイ",)),
        None,
    ]
    assert (rows[2].line, "18" in rows[2].error) == (5, True)


def test_kuromoji_with_comments(read):
    rows = read(
        '# "注\n用語,用語,ヨウゴ,カスタム名詞\n\n月面基地,月面 基地,ゲツメン キチ,カスタム人名\n壊れた,,,\n'
    )
    assert [row.entry for row in rows[:2]] == [Entry("用語", (), ("ヨウゴ",), "common"), TERMS[4]]
    assert (rows[2].line, rows[2].entry) == (5, None)


def test_japanese_headings_under_a_title_in_cp932(read):
    text = "用語集\r\n\r\n見出し語\tよみ\t品詞\r\n髙橋方式\tたかはし ほうしき\t固有名詞\r\n"
    text += "①号機\t\t\r\n走る\t\t動詞\r\n\tよみ\t\r\n"
    rows = read(text.encode("cp932"), "list.tsv")
    assert [row.entry for row in rows[:2]] == [
        Entry("髙橋方式", (), ("たかはし", "ほうしき"), "proper"),
        Entry("①号機", pos=""),
    ]
    assert [(row.file, row.line, row.error.split()[0]) for row in rows[2:]] == [
        ("list.tsv", 6, "“pos”"),
        ("list.tsv", 7, "“term”"),
    ]


@pytest.mark.parametrize("header", [[["Term", "pos"]], []])
def test_a_workbook_with_or_without_a_header(read, tmp_path, header):
    book = openpyxl.Workbook()
    for row in [*header, ["炭素税"], ["月面基地"]]:
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    found = entries_of(read((tmp_path / "list.xlsx").read_bytes(), "list.xlsx"))
    assert [each.term for each in found] == ["炭素税", "月面基地"]


@pytest.mark.parametrize("header", ["", "term\n", "一覧\n\n用語\n"])
def test_one_term_a_line(read, header):
    terms = ["1,4-ジオキサン", "#防災訓練", "carbon tax", "用語", "炭素税"]
    assert [each.term for each in entries_of(read(header + "\n".join(terms)))] == terms


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (
            "環境税|carbon tax; CO2税、炭素課税\n気候税",
            ["環境税", "carbon tax", "CO2税", "炭素課税", "気候税"],
        ),
        ("環境税 炭素課税　CO2税", ["環境税", "炭素課税", "CO2税"]),
        ("carbon tax, CO2 levy,環境税", ["carbon tax", "CO2 levy", "環境税"]),
        ("carbon tax", ["carbon tax"]),
        ("CO2 税", ["CO2 税"]),
        ("炭素 税", ["炭素 税"]),
        ("1,4-ジオキサン,N,N-dimethyl", ["1,4-ジオキサン", "N,N-dimethyl"]),
        ("tax, carbon|", ["tax, carbon"]),
    ],
)
def test_lists_as_people_type_them(read, cell, expected):
    [found] = entries_of(read(f'term,synonyms\n炭素税,"{cell}"\n'))
    assert list(found.synonyms) == expected


@pytest.mark.parametrize("form", ["<tig>{}</tig>", "<ntig><termGrp>{}</termGrp></ntig>"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "shift_jis"])
def test_tbx_from_other_tools(read, form, encoding):
    def term(text, status):
        return form.format(
            f'<term>{text}</term><termNote type="administrativeStatus">{status}Term-admn-sts</termNote>'
        )

    japanese = term("環境税", "admitted") + term("炭素<hi>税</hi>", "preferred") + term("炭税", "deprecated")
    text = f"""<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
    <martif type="TBX"><text><body>
    <termEntry><descripGrp><descrip type="definition">税の一つ</descrip></descripGrp>
    <langSet xml:lang="en-US">{term("carbon tax", "preferred")}</langSet>
    <langSet xml:lang="de">{term("Steuer", "preferred")}</langSet><langSet xml:lang="JA">{japanese}</langSet>
    </termEntry></body></text></martif>"""
    [row] = read(text.encode(encoding), "glossary.xml")
    assert (row.line, row.entry) == (
        3,
        Entry("炭素税", pos="", synonyms=("carbon tax", "環境税"), definition="税の一つ"),
    )


def test_tbx_entities_are_not_expanded(read, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    concept = '<termEntry><langSet xml:lang="en"><tig><term>&{};</term></tig></langSet></termEntry>'
    rows = read(
        f'<!DOCTYPE martif [<!ENTITY a "text"><!ENTITY b SYSTEM "{tmp_path}/private.txt">]>'
        f"<martif><text><body>{concept.format('a')}{concept.format('b')}</body></text></martif>"
    )
    assert [(row.entry, "entity" in row.error) for row in rows] == [(None, True)] * 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n\n", "empty"),
        ("name,kana\n炭素税,タンソゼイ\n", "No column is named term"),
        ('{"terms": [', "not valid JSON"),
        ('{"words": []}', "no list named"),
        ("<martif><text>", "well-formed"),
        ('<?xml version="1.0"?><html/>', "not TBX"),
    ],
)
def test_a_file_that_is_no_term_list_is_refused(read, content, message):
    with pytest.raises(InputError, match=f"list.txt: .*{message}"):
        read(content)


def test_spaces_divide_japanese_synonyms_but_not_a_korean_one():
    assert split_list("環境税 炭素課税", "炭素税") == ("環境税", "炭素課税")
    assert split_list("탄소 세금", "炭素税") == ("탄소 세금",)
