import pytest

from curation.corpora import operations
from curation.corpora.models import Corpus
from curation.dictionary.models import Dictionary
from tests.support.apps import api_as, jsonl, pages_as


@pytest.fixture
def api(editor):
    return api_as(editor)


def terms(api, query="", corpus="news"):
    response = api.get(f"/api/v1/corpora/{corpus}/candidates/?{query}")
    assert response.status_code == 200, response.json()
    return [found["term"] for found in response.json()["results"]]


def decide(api, verdict, *spellings):
    response = api.post(
        "/api/v1/dictionaries/main/decisions/", {"terms": spellings, "verdict": verdict}, format="json"
    )
    assert response.status_code == 201, response.json()


def test_the_most_unique_come_first(sports, api):
    results = api.get("/api/v1/corpora/news/candidates/").json()["results"]
    scores = [found["mediocrity"] for found in results]
    assert scores == sorted(scores)
    assert results[0]["term"] == "量子コンピューター"
    assert sum(like["similarity"] for like in results[-1]["look_alikes"]) / 4 == pytest.approx(
        scores[-1], abs=1e-5
    )


def test_paging_reaches_every_candidate_once(sports, api):
    address, seen = "/api/v1/corpora/news/candidates/?page_size=7&order=llr", []
    while address:
        page = api.get(address).json()
        seen += [found["term"] for found in page["results"]]
        address = page["next"]
    assert sorted(seen) == sorted(terms(api))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("length=3", {"炭素国境調整"}),
        ("q=素国", {"炭素国境", "炭素国境調整"}),
        ("word=コンピュータ", {"量子コンピューター"}),
        ("first=ゴルフ&last=協会", {"ゴルフ協会"}),
        ("min_frequency=3", {"量子コンピューター"}),
        ("max_frequency=1", {"月面基地"}),
        ("q=月面", {"月面基地"}),
        ("aside=name", {"田中選手"}),
        ("aside=only", {"田中選手"}),
        ("q=%25", set()),
    ],
)
def test_filters(sports, api, query, expected):
    assert set(terms(api, query)) == expected


def test_the_filter_for_what_the_analyser_lacks(make_corpus, api):
    make_corpus("物価上昇と昆虫寿司。")
    assert (set(terms(api)), terms(api, "unknown=true")) == ({"物価上昇", "昆虫寿司"}, ["昆虫寿司"])


def test_a_bad_filter_is_named(sports, api):
    response = api.get("/api/v1/corpora/news/candidates/?order=best")
    assert response.status_code == 400
    assert list(response.json()["error"]["fields"]) == ["order"]


def test_a_decided_term_does_not_come_back_in_another_corpus_or_spelling(sports, make_corpus, api, run_jobs):
    decide(api, "reject", "量子コンピューター")
    decide(api, "known", "炭素税")
    operations.delete(sports, None)
    make_corpus("量子ｺﾝﾋﾟｭｰﾀと炭素税と宇宙開発。", name="later")
    assert terms(api, corpus="later") == ["宇宙開発"]
    assert terms(api, "status=rejected", corpus="later") == ["量子ｺﾝﾋﾟｭｰﾀ"]
    Dictionary.objects.create(name="other")
    assert len(terms(api, "dictionary=other", corpus="later")) == 3


def test_undo_brings_a_candidate_back(sports, api):
    before = terms(api)
    decide(api, "accept", *before[:2])
    assert terms(api) == before[2:]
    api.post("/api/v1/dictionaries/main/undo/")
    assert terms(api) == before


def test_new_and_rising_terms(make_corpus, api):
    make_corpus("宇宙開発の話。" * 50 + "炭素税の話。", name="old")
    make_corpus("炭素税の話。" * 20 + "月面基地と宇宙開発。" * 2, reference="old")
    assert (terms(api, "trend=new"), terms(api, "trend=rising")) == (["月面基地"], ["炭素税"])
    assert terms(api, "order=keyness") == ["炭素税", "月面基地", "宇宙開発"]


def test_what_is_new_in_the_latest_upload(make_corpus, api, admin, run_jobs):
    corpus = make_corpus("炭素税の話。" * 2)
    for text, new in [("月面基地と炭素税。", "月面基地"), ("炭素税と宇宙開発と月面基地。", "宇宙開発")]:
        job = operations.append(corpus, uploads=[jsonl(text, "別の" + text)])
        run_jobs()
        assert terms(api, "appended=true") == [new]
        assert "appended=true" in pages_as(admin).get(job.get_absolute_url()).text


def test_the_learned_order_is_refitted_in_the_background(sports, api, run_jobs):
    judged = [term for term in terms(api) if term.startswith(("サッカー", "テニス", "ラグビー"))]
    unfitted = [term for term in terms(api, "order=learned") if term not in judged]
    decide(api, "accept", *(term for term in judged if term.endswith("協会")))
    decide(api, "reject", *(term for term in judged if not term.endswith("協会")))
    assert terms(api, "order=learned") == unfitted
    run_jobs()
    learned = [term for term in terms(api, "order=learned") if term.startswith(("ゴルフ", "スキー", "野球"))]
    assert set(learned[:3]) == {"ゴルフ協会", "スキー協会", "野球協会"}


def test_the_concordance(sports, api):
    page = api.get("/api/v1/corpora/news/sentences/?term=量子コンピュータ").json()
    assert [s["text"][s["start"] : s["end"]] for s in page["results"]] == ["量子コンピューター"] * 2 + [
        "量子コンピュータ"
    ]
    assert Corpus.objects.named("news").documents.filter(pk=page["results"][0]["document"]).exists()
