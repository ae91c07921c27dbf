import numpy as np
import pytest

from curation.compounds import replay as replaying
from curation.compounds.learner import REFIT_EVERY, Learner
from curation.compounds.ranking import ORDERS, Ranking
from curation.compounds.replay import replay

SPORTS = ["サッカー", "テニス", "ラグビー", "ゴルフ", "スキー", "野球", "卓球", "柔道", "水泳", "体操"]
HEADS = ["選手", "大会", "協会", "教室", "用品", "中継", "雑誌", "漫画"]
GRID = [f"{sport}{head}がある。{sport}{head}を見る。" for sport in SPORTS for head in HEADS]
NO_VERDICTS = np.zeros(0, int), np.zeros(0, bool)


def test_it_generalises_from_verdicts(table_of):
    table = table_of(*GRID)
    rows = np.arange(len(table))
    wanted = np.array([table.parts(row)[1] == "協会" for row in rows])
    judged = np.array([row for row in rows if table.parts(row)[0] in SPORTS[:5]])
    scores = Learner(Ranking(table), 0).scores(judged, wanted[judged])
    unjudged = np.setdiff1d(rows, judged)
    assert wanted[unjudged[np.argsort(-scores[unjudged])[:5]]].all()


def test_rejections_alone_teach_it(table_of):
    table = table_of(*GRID)
    judged = np.array([table.find(sport + "選手") for sport in SPORTS[:5]])
    learner = Learner(Ranking(table), 0)
    fall = learner.scores(*NO_VERDICTS) - learner.scores(judged, np.zeros(5, bool))
    assert fall[table.find("体操選手")] > fall[table.find("体操協会")] > 0


def test_it_starts_from_the_evidence_and_leaves_the_rare_for_last(table_of):
    table = table_of(*GRID, "炭素税だ。", "炭素税を課す。", "炭素税に反対だ。", "月面基地だ。")
    scores = Learner(Ranking(table), 0).scores(*NO_VERDICTS)
    assert table.term(scores.argmax()) == "炭素税"
    assert [table.term(row) for row in np.flatnonzero(np.isinf(scores))] == ["月面基地"]


def test_it_starts_with_names_behind_terms_in_english(table_of, english):
    texts = ["We met Hilda Brown near a wind turbine.", "They saw Hilda Brown and two wind turbines."]
    table = table_of(*texts, language="en")
    scores = Learner(Ranking(table), 0).scores(*NO_VERDICTS)
    assert scores[table.find("wind turbine")] > scores[table.find("Hilda Brown")] > -np.inf


@pytest.mark.parametrize("text", ["走る。", "田中選手だ。", "炭素税だ。"])
def test_a_queue_of_one_or_none_can_be_replayed(table_of, text):
    results = list(replay(Ranking(table_of(text)), ["炭素税"], 10))
    assert {result.precision_at_100 for result in results} == {float("炭素税" in text)}


def test_a_replay_matches_any_spelling(table_of):
    table = table_of(
        "量子コンピューターと量子コンピューターと量子コンピュータ。AI創薬とAI創薬。宇宙開発と宇宙開発。"
    )
    results = list(replay(Ranking(table), ["量子コンピュータ", "ai創薬"], 100))
    assert {result.order for result in results} == set(ORDERS) - {"keyness"}
    assert {(round(r.precision_at_100, 2), r.decisions_to_200) for r in results} == {(0.67, None)}


def test_a_replay_shows_the_learner_only_the_verdicts_so_far(table_of, monkeypatch):
    seen = []

    class Watched(Learner):
        def scores(self, judged, accepted):
            seen.append((len(judged), len(accepted)))
            return super().scores(judged, accepted)

    monkeypatch.setattr(replaying, "Learner", Watched)
    list(replay(Ranking(table_of(*GRID)), [sport + "協会" for sport in SPORTS], 0))
    assert seen == [(count, count) for count in range(0, len(GRID), REFIT_EVERY)]
