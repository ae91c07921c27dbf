import bz2
import gzip
import lzma
import tarfile

import pytest

from curation.errors import InputError
from curation.formats.limits import limits
from curation.formats.sources import named, walk
from tests.formats.reader_samples import saved, tarred, zipped


def contents(files, on_skip=None):
    return [(source.name, source.open().read()) for source in walk(files, on_skip)]


def test_nested_archives_are_opened_in_a_stable_order(tmp_path):
    inner = lzma.compress(tarred({"./c.txt": "c"}))
    data = zipped({"2024/b.TXT.bz2": bz2.compress(b"b"), "2024/a.txt": "a", "old.txz": inner, "empty/": ""})
    assert contents(saved(tmp_path, {"r.zip": data})) == [
        ("r.zip/2024/a.txt", b"a"),
        ("r.zip/2024/b.TXT", b"b"),
        ("r.zip/old.tar/c.txt", b"c"),
    ]


def test_a_folder_is_read_without_its_clutter_or_loops(tmp_path):
    folder = tmp_path / "reports"
    (folder / "__MACOSX").mkdir(parents=True)
    (folder / "loop").symlink_to(folder)
    archive = zipped({"__MACOSX/._a.txt": "x", "d/.DS_Store": "x", "d/~$a.docx": "x", "d/a.txt": "a"})
    saved(folder, {"z.zip": archive, ".hidden": "x", "~$b.xlsx": "x", "Thumbs.db": "x", "__MACOSX/b": "x"})
    assert contents(named([folder])) == [("reports/z.zip/d/a.txt", b"a")]


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_japanese_names_without_a_flag(tmp_path, encoding):
    name = "表/予算ソ.txt"  # In CP932, 表, 予 and ソ end in the byte of a backslash.
    raw = name.encode(encoding)
    files = {
        "a.zip": zipped({"x" * len(raw): "a"}).replace(b"x" * len(raw), raw),
        "a.tar": tarred({name: "a"}, encoding=encoding, format=tarfile.GNU_FORMAT),
    }
    assert contents(saved(tmp_path, files)) == [(f"a.zip/{name}", b"a"), (f"a.tar/{name}", b"a")]


def test_a_member_stays_inside_its_archive(tmp_path):
    files = saved(tmp_path, {"a.zip": zipped({"../up.txt": "a"}), "a.tar": tarred({"/root.txt": "b"})})
    assert contents(files) == [("a.zip/up.txt", b"a"), ("a.tar/root.txt", b"b")]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.tar", "a.zip"]


def test_namesakes_get_names_of_their_own(tmp_path):
    files = saved(tmp_path, {"a.txt": "1", "a.txt.gz": gzip.compress(b"2")})
    assert contents(files) == [("a.txt", b"1"), ("a (2).txt", b"2")]


def test_a_compressed_file_can_be_read_in_any_order(tmp_path):
    data = "".join(map(str, range(400_000))).encode()
    sources = walk(saved(tmp_path, {"a.TXT.gz": gzip.compress(data, 1)}))
    source = next(sources)
    first, second = source.open(), source.open()
    first.seek(-5, 2)
    assert (source.suffix, first.read(), second.read()) == (".txt", data[-5:], data)


def test_a_bad_file_raises_unless_it_can_be_skipped(tmp_path):
    files = [*saved(tmp_path, {"bad.zip": "no zip", "good.txt": "a"}), ("gone.txt", tmp_path / "gone")]
    skipped = {}
    assert contents(files, skipped.__setitem__) == [("good.txt", b"a")]
    assert "corrupt" in skipped["bad.zip"]
    assert "no such file" in skipped["gone.txt"]
    with pytest.raises(InputError, match=r"bad\.zip: .*corrupt"):
        contents(files[:2])


def test_a_damaged_tar_is_not_taken_for_a_shorter_one(tmp_path):
    data = tarred({"a.txt": "a", "b.txt": "b"}, format=tarfile.GNU_FORMAT)
    with pytest.raises(InputError, match="corrupt"):
        contents(saved(tmp_path, {"a.tar": data.replace(b"b.txt", b"c.txt")}))


def test_limits_come_from_the_environment(monkeypatch):
    assert limits().upload_bytes >= 2 * 2**30
    monkeypatch.setenv("HIBON_MAX_NESTING", "9")
    assert limits().nesting == 9
    monkeypatch.setenv("HIBON_MAX_NESTING", "deep")
    with pytest.raises(InputError, match="HIBON_MAX_NESTING"):
        limits()
