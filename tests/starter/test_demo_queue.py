from pathlib import Path

import pytest

import curation
from curation.corpora import operations
from tests.support.apps import api_as


@pytest.fixture
def api(editor, run_jobs):
    news = Path(curation.__file__).parent / "starter" / "news.jsonl"
    operations.create("sample", "ja", paths=[(news.name, news)])
    run_jobs()
    return api_as(editor)


def test_the_sample_shows_mediocrity_and_guidance(api):
    queue = api.get("/api/v1/corpora/sample/candidates/?page_size=1000").json()["results"]
    scores = {found["term"]: found["mediocrity"] for found in queue}
    assert sum(bool(found["look_alikes"]) for found in queue) >= 0.4 * len(queue)
    assert scores["サッカー選手"] > scores["サッカーくじ"] + 0.3

    api.post("/api/v1/dictionaries/main/decisions/", {"term": "炭素税", "verdict": "accept"}, format="json")
    assert api.get("/api/v1/corpora/sample/guide/?q=地球温暖化").json()["results"][0]["term"] == "炭素税"
