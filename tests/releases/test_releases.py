import hashlib
from dataclasses import replace

import pytest
from django.utils.http import parse_http_date

from curation.dictionary.decisions import save_term
from curation.dictionary.releases import exports
from curation.dictionary.releases.models import ExportFile, Release
from curation.dictionary.releases.publishing import start_release
from curation.formats.exports import FORMATS
from curation.jobs import lifecycle
from curation.jobs.runner import run_next_step
from tests.support.apps import api_as

API = "/api/v1/dictionaries/main"


def test_a_release_keeps_its_bytes_when_terms_and_writers_change(give, get, release, monkeypatch):
    give("accept", "炭素税")
    assert release("First") == 1
    get("export/mecab")
    give("withdraw", "炭素税")
    for name, format in FORMATS.items():
        monkeypatch.setitem(FORMATS, name, replace(format, write=lambda draft: "newer"))
    described = get("releases/1/").json()
    assert (described["note"], described["terms"]) == ("First", 1)
    assert "SudachiPy" in described["analyser"]
    assert {file["format"] for file in described["files"]} == set(FORMATS)
    for file in described["files"]:
        options = "".join(f"&{name}={file[name]}" for name in ("layout", "char_filter") if file[name])
        body = get(f"export/{file['format']}?release=1{options}").content
        assert body != b"newer"
        assert hashlib.sha256(body).hexdigest() == file["sha256"]


def test_the_live_export_follows_new_writers(get, monkeypatch):
    get("export/mecab")
    monkeypatch.setitem(FORMATS, "mecab", replace(FORMATS["mecab"], write=lambda draft: "newer"))
    monkeypatch.setattr(exports, "_code", lambda: "upgraded")
    assert get("export/mecab").text == "newer"


def test_a_later_format_is_written_from_the_released_terms(give, get, release, monkeypatch):
    give("accept", "炭素税")
    release()
    give("accept", "移行金融")
    words = replace(FORMATS["skos"], write=lambda draft: " ".join(entry.term for entry in draft.entries))
    monkeypatch.setitem(FORMATS, "words", words)
    assert get("export/words?release=1").text == "炭素税"


def test_the_diff_is_from_the_release_before(give, get, release, main, editor):
    give("accept", "炭素税", "月面基地", "宇宙食")
    release()
    give("withdraw", "月面基地")
    give("accept", "移行金融")
    term = main.terms.get(headword="炭素税")
    save_term(main, editor, term.entry()._replace(synonyms=("カーボンタックス",)), term=term)
    pending = get("releases/live/diff/").json()["results"]
    assert release() == 2
    assert get("releases/2/diff/").json()["results"] == pending
    assert [(each["change"], each["term"], each["changes"]) for each in pending] == [
        ("removed", "月面基地", {}),
        ("changed", "炭素税", {"synonyms": {"before": [], "after": ["カーボンタックス"]}}),
        ("added", "移行金融", {}),
    ]
    assert [(each["number"], each["added"]) for each in get("releases/").json()["results"]] == [
        (2, 1),
        (1, 3),
    ]
    assert get("releases/live/diff/").json()["count"] == 0


def test_moving_latest_back_looks_like_a_change_to_a_poller(give, get, release, admin):
    give("accept", "炭素税")
    release()
    give("accept", "移行金融")
    release()
    newer = get("export/csv?release=latest")
    assert api_as(admin).put(f"{API}/releases/latest/", {"number": 1}).json()["number"] == 1
    older = get("export/csv?release=latest", if_modified_since=newer["Last-Modified"])
    assert (older.content, older["Hibon-Release"]) == (get("export/csv?release=1").content, "1")
    assert parse_http_date(older["Last-Modified"]) > parse_http_date(newer["Last-Modified"])
    assert "移行金融" in get("export/csv").text
    assert release() == 3


def test_an_empty_dictionary_can_be_released(get, release):
    assert get(f"export/json?release={release()}").json() == {"dictionary": "main", "release": 1, "terms": []}


def test_an_unfinished_release_is_unseen_and_cancelling_leaves_nothing(get, main, admin, run_jobs, release):
    job = start_release(main, admin, "")
    for _ in range(3):
        run_next_step()
    assert get("export/json?release=1").status_code == 404
    lifecycle.cancel(start_release(main, admin, "Queued behind it"))
    assert Release.with_incomplete.exists()
    lifecycle.cancel(job)
    run_jobs()
    assert not Release.with_incomplete.exists()
    assert not ExportFile.objects.exists()
    assert release() == 1


@pytest.mark.parametrize("path", ["releases/", "releases/latest/", "release-preview/", "export-links/"])
def test_an_editor_cannot_publish(editor, path):
    assert api_as(editor).generic("PUT" if "latest" in path else "POST", f"{API}/{path}").status_code == 403


def test_the_preview_warns_of_cut_words_and_short_terms(give, admin, make_corpus, run_jobs, release):
    make_corpus("炭素税を導入する。新しい炭素税制が始まる。移行金融が広がる。雨が降る。")
    api = api_as(admin)

    def preview(**options):
        assert api.post(f"{API}/release-preview/", {"corpus": "news", **options}).status_code == 202
        run_jobs()
        return api.get(f"{API}/release-preview/").json()

    give("accept", "炭素税", "京都")
    found = preview()
    assert (found["sentences"], found["changed_sentences"], found["short"]) == (4, 2, ["京都"])
    [cut] = found["terms"][0]["cut_examples"]
    assert (cut["before"], cut["after"]) == (["炭素", "税制"], ["炭素税", "制"])
    assert found["is_current"]
    release()
    give("accept", "移行金融")
    assert not api.get(f"{API}/release-preview/").json()["is_current"]
    assert [change["term"] for change in preview(against="latest")["terms"]] == ["移行金融"]
