"""Real commands on an empty data folder, with no server."""

import sqlite3
from contextlib import closing

from tests.senses.samples import LEAVE, SENSES, THESAURUS
from wsd.methods import METHODS


def test_senses_falls_back_on_the_starter_pack(hibon):
    [use] = hibon.records("senses", "𠮷田さん。育児休暇を取った。")
    assert (use["verb"], use["start"], use["end"], use["sense"]) == ("取る", 10, 12, "休む")
    assert use["evidence"]["argument"]["noun"] == "育児休暇"
    assert 0.5 < use["confidence"] <= 1
    assert "install_resources en" in hibon.run("senses", "It runs.", check=False).stderr


def test_import_ingest_and_evaluate(hibon, tmp_path):
    for name, text in ("nouns.csv", THESAURUS), ("verbs.csv", SENSES), ("news.txt", LEAVE):
        (tmp_path / name).write_text(text)
    hibon.run("import_thesaurus", tmp_path / "nouns.csv", "--name", "nouns", "--language", "ja")
    done = hibon.run("import_senses", tmp_path / "verbs.csv", "--name", "verbs", "--language", "ja")
    assert done.stdout == "verbs: 3 verbs, 4 senses, 10 examples\n"
    hibon.run("ingest", tmp_path / "news.txt", "--corpus", "news")
    with closing(sqlite3.connect(tmp_path / "data" / "hibon.sqlite3")) as database:
        assert database.execute("SELECT passages, revision FROM senses_labelshard").fetchall() == [(1, 0)]
    scores = hibon.records("evaluate_senses", "--senses", "verbs", "--thesaurus", "nouns")
    assert tuple(score["method"] for score in scores) == METHODS
    assert (scores[-1]["applicability"], scores[-1]["precision"], scores[-1]["f1"]) == (1, 1, 1)
    [use] = hibon.records("senses", "何かを取る。", "--method", "fixed-word")
    assert (use["sense"], use["confidence"]) == (None, None)
