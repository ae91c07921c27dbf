import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.errors import InputError
from curation.formats.text import read_lines, read_text
from tests.formats.reader_samples import source

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        "炭素税",
        "term\n月面基地\n",
        "term,pos\n" + "コンピューターネットワーク,noun\nアルゴリズム,noun\n" * 50,
        "plain ascii\n" * 200_000 + "政府は炭素税を導入する。",
        "あ" * 16_384 + "炭素税を導入する。",
    ],
    ids=["tiny", "term", "katakana", "ascii-first", "long-line"],
)
def test_the_encoding_is_recognised(text, encoding):
    assert read_text(source("a.txt", text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("encoding", "named"),
    [("cp932", None), ("cp932", "Shift_JIS"), ("utf-8-sig", None), ("utf-8-sig", "utf8")],
)
def test_windows_files(encoding, named):
    data = "髙橋方式の①号機\r\n次\r".encode(encoding)
    assert read_text(source("a.txt", data), named) == "髙橋方式の①号機\n次\n"


def test_english_from_windows():
    text = "It’s a “wind farm” near the café."
    assert read_text(source("a.txt", text.encode("cp1252"))) == text


def test_a_bad_byte_is_named_with_its_line():
    data = "炭素税を導入する。\n".encode() * 2 + b"\xff\n"
    with pytest.raises(InputError, match=r"a\.txt: Line 3: .*not valid UTF-8\. Save"):
        read_text(source("a.txt", data))


@pytest.mark.parametrize("encoding", ["klingon", "zlib"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(InputError, match="not a known encoding"):
        read_text(source("a.txt", "a"), encoding)


@given(st.text("あ炭a \r\n\u2028"), st.sampled_from(["utf-8", "utf-16"]), st.integers(2, 7))
def test_lines_do_not_depend_on_where_reads_end(text, encoding, chunk):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("curation.formats.text.CHUNK", chunk)
        lines = list(read_lines(source("a.txt", text.encode(encoding)), encoding))
    assert "".join(lines) == text.replace("\r\n", "\n").replace("\r", "\n")
    assert all(line.index("\n") == len(line) - 1 for line in lines[:-1])
