"""Each refusal runs in a process with little memory and CPU time to spend."""

import gzip
import io
import json
import os
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.formats.reader_samples import pdf, rezipped, saved, word_xml, workbook, zipped

READER = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (600 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from curation.errors import InputError
from curation.formats.documents import read_documents
from curation.formats.sources import named
skipped = []
try:
    found = read_documents(named(sys.argv[1:]), language="ja", on_skip=lambda _, why: skipped.append(why))
    print(json.dumps({"texts": [document.text for document in found], "skipped": skipped}))
except InputError as error:
    print(json.dumps({"refused": str(error)}))
"""
GOOD = "炭素税を導入する。"
SHEET = "xl/worksheets/sheet2.xml"
LAUGHS = '<!DOCTYPE d [<!ENTITY e0 "爆発">{}]>'.format(
    "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
)


def capped(folder, name, data, **limits):
    paths = [path for _name, path in saved(folder, {name: data, "good.txt": GOOD})]
    environment = os.environ | {f"HIBON_MAX_{key.upper()}": str(value) for key, value in limits.items()}
    command = [sys.executable, "-c", READER, *paths]
    return json.loads(subprocess.check_output(command, env=environment, cwd=Path(__file__).parents[2]))


def inflating(member):
    buffer = io.BytesIO()
    archive = zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open(member, "w") as stream:
        for _megabyte in range(260):
            stream.write(b" " * 2**20)
    return buffer.getvalue()


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth else {"a.txt": GOOD})


def far_cell(column):
    cell = f'<row r="1048576"><c r="{column}1048576"><v>1</v></c></row></sheetData>'.encode()
    return rezipped(workbook([["text"], [GOOD]]), SHEET, lambda xml: xml.replace(b"</sheetData>", cell))


def locked():
    data = bytearray(zipped({"a.txt": GOOD}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


BAD_FILES = {
    "empty.txt": (bytes, "empty"),
    "blank.html": (lambda: "<p> </p>", "no text"),
    "noise.txt": (lambda: random.Random(0).randbytes(100_000), "binary"),
    "photo.jpg": (lambda: b"\xff\xd8\xff", "not supported"),
    "english.txt": (lambda: "The wind farm is loud.\n" * 200_000, "looks like English"),
    "scan.pdf": (lambda: pdf([]), "no text layer"),
    "corrupt.pdf": (lambda: b"%PDF-1.4 and nothing", "corrupt"),
    "corrupt.docx": (lambda: word_xml("<w:p>"), "corrupt"),
    "corrupt.xlsx": (lambda: workbook([["text"]])[:900], "corrupt"),
    "cut.txt.gz": (lambda: gzip.compress(GOOD.encode() * 99)[:-9], "cut short"),
    "locked.zip": (locked, "password"),
    "zeros.txt.gz": (lambda: gzip.compress(bytes(2**24)) * 600, "binary"),
    "bomb.txt.gz": (lambda: gzip.compress(b"a" * 2**24) * 64, "HIBON_MAX_EXPANSION_RATIO"),
    "bomb.zip": (lambda: inflating("a.txt"), "HIBON_MAX_EXPANSION_RATIO"),
    "bomb.docx": (lambda: inflating("word/document.xml"), "HIBON_MAX_EXPANSION_RATIO"),
    "bomb.xlsx": (lambda: inflating(SHEET), "HIBON_MAX_EXPANSION_RATIO"),
    "long.txt.gz": (lambda: gzip.compress("あ".encode() * 2**22) * 600, "HIBON_MAX_"),
    "sparse.xlsx": (lambda: far_cell("XFD"), "HIBON_MAX_TABLE_CELLS"),
    "greedy.xlsx": (lambda: far_cell("CA"), "HIBON_MAX_PARSER_MEMORY_BYTES"),
    "nested.zip": (lambda: nested(9), "HIBON_MAX_NESTING"),
    "deep.html": (lambda: "<div>" * 10**6 + GOOD, "nested"),
    "deep.jsonl": (lambda: '{"text":' + "[" * 10**6, "not valid JSON"),
    "entities.docx": (lambda: word_xml("<w:p><w:r><w:t>&e1;</w:t></w:r></w:p>", LAUGHS), "XML entities"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_skipped_with_its_cause(tmp_path, name):
    make, cause = BAD_FILES[name]
    result = capped(tmp_path, name, make())
    assert result["texts"] == [GOOD]
    assert [cause in reason for reason in result["skipped"]] == [True], result


@pytest.mark.parametrize(
    ("limit", "name", "data"),
    [
        ("document_characters", "a.txt", GOOD * 99),
        ("document_characters", "a.csv", "text\n" + GOOD * 99),
        ("markup_bytes", "a.html", GOOD * 99),
        ("table_cells", "a.xlsx", workbook([["text"]] + [[GOOD]] * 200)),
    ],
    ids=["text", "cell", "markup", "sheet"],
)
def test_a_file_past_a_limit_is_skipped(tmp_path, limit, name, data):
    result = capped(tmp_path, name, data, **{limit: 100})
    assert result["texts"] == [GOOD]
    assert f"HIBON_MAX_{limit.upper()}" in result["skipped"][0]


@pytest.mark.parametrize("limit", ["upload_bytes", "expanded_bytes", "archive_members"])
def test_an_upload_past_a_limit_is_refused_whole(tmp_path, limit):
    data = zipped({f"{number}.txt": GOOD for number in range(200)})
    assert f"HIBON_MAX_{limit.upper()}" in capped(tmp_path, "a.zip", data, **{limit: 100})["refused"]


@pytest.mark.parametrize("entity", ["&e9;", "&file;"])
@pytest.mark.parametrize("name", ["a.docx", "a.xlsx", "a.xhtml"])
def test_no_xml_entity_is_expanded(tmp_path, name, entity):
    (tmp_path / "secret").write_text("機密", encoding="utf-8")
    doctype = LAUGHS.replace("]>", f'<!ENTITY file SYSTEM "{(tmp_path / "secret").as_uri()}">]>')
    cell = f'<row r="2"><c r="A2" t="inlineStr"><is><t>{GOOD}{entity}</t></is></c></row></sheetData>'
    files = {
        "a.docx": word_xml(f"<w:p><w:r><w:t>{GOOD}{entity}</w:t></w:r></w:p>", doctype),
        "a.xlsx": rezipped(
            workbook([["text"]]), SHEET, lambda xml: doctype + xml.decode().replace("</sheetData>", cell)
        ),
        "a.xhtml": f"{doctype}<html><body><p>{GOOD}{entity}</p></body></html>",
    }
    texts = capped(tmp_path, name, files[name])["texts"]
    assert texts[-1] == GOOD
    assert not any("爆発" in text or "機密" in text for text in texts)
