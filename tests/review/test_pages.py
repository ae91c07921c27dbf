from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from curation.corpora import operations
from curation.dictionary.models import Term
from curation.review import rounds
from curation.review.models import Round
from tests.support.apps import api_as, jsonl, pages_as

REVIEW = "/review/?corpus=news"


@pytest.fixture(autouse=True)
def _short_rounds(monkeypatch):
    monkeypatch.setattr(rounds, "ROUND_SIZE", 20)


def listed(response):
    return [item["term"] for item in response.context["items"]]


def advance(client, page, **fields):
    return client.post(REVIEW, {"round": page.context["round"].pk, **fields}, follow=True)


def statuses():
    return dict(Term.objects.values_list("headword", "status"))


def edit(user, candidate, **fields):
    return pages_as(user).post(f"/review/edit/?corpus=news&term={candidate}", {"pos": "common", **fields})


def test_the_front_page_leads_to_the_queue_or_says_what_is_missing(admin, run_jobs):
    client = pages_as(admin)
    assert "Upload a corpus" in client.get("/", follow=True).text
    operations.create("news", "ja", uploads=[jsonl("炭素税を導入する。")])
    assert "as soon as it is ready" in client.get("/", follow=True).text
    run_jobs()
    assert listed(client.get("/", follow=True)) == ["炭素税"]


def test_editors_at_work_get_different_rounds(sports, editor, other_editor, admin):
    first, second = (listed(pages_as(user).get(REVIEW)) for user in (editor, other_editor))
    assert len(first) == 20
    assert second
    assert not set(first) & set(second)
    late = pages_as(admin)
    assert "Other editors have the rest" in (empty := late.get(REVIEW)).text
    assert listed(advance(late, empty, share="")) == first


def test_a_round_that_was_left_is_free_again(sports, editor, other_editor, viewer):
    first = listed(pages_as(viewer).get(REVIEW))
    assert listed(pages_as(editor).get(REVIEW)) == first
    Round.objects.update(touched=timezone.now() - timedelta(hours=1))
    assert listed(pages_as(other_editor).get(REVIEW)) == first


def test_a_round_never_reshuffles(sports, editor, run_jobs):
    client = pages_as(editor)
    before = listed(client.get(REVIEW))
    api_as(editor).post("/api/v1/dictionaries/main/decisions/", {"term": before[0], "verdict": "accept"})
    operations.append(sports, uploads=[jsonl(*(f"宇宙開発の{n}回目。" for n in range(9)))])
    run_jobs()
    again = client.get(REVIEW)
    assert listed(again) == before
    assert again.context["items"][0]["status"] == "accepted"
    assert listed(client.post(REVIEW, {"restart": ""}, follow=True))[0] == "宇宙開発"


def test_skipped_candidates_wait_until_the_end(sports, editor):
    client = pages_as(editor)
    first = client.get(REVIEW)
    second = advance(client, first)
    assert not set(listed(first)) & set(listed(second))
    assert listed(advance(client, first)) == listed(second), "a double click advances once"
    assert "Go back to what you skipped" in advance(client, second).text
    assert listed(client.get(REVIEW)) == listed(first)


def test_a_page_learns_that_its_idle_round_has_gone_to_a_colleague(sports, editor, other_editor):
    client = pages_as(editor)

    def has_lapsed():
        return client.post("/review/sync/?corpus=news").json()["lapsed"]

    client.get(REVIEW)
    Round.objects.update(touched=timezone.now() - timedelta(hours=1))
    assert not has_lapsed()
    Round.objects.update(touched=timezone.now() - timedelta(hours=1))
    pages_as(other_editor).get(REVIEW)
    assert has_lapsed()


def test_the_card(sports, viewer):
    client = pages_as(viewer)
    card = client.get("/review/card/?corpus=news&term=サッカー選手").text
    for expected in ("センシュ", "Reading guessed", "テニス", "<mark>サッカー選手</mark>", "記事0"):
        assert expected in card
    assert "No similar example found" in client.get("/review/card/?corpus=news&term=月面基地").text
    assert "Holds a name" in client.get("/review/card/?corpus=news&term=田中選手").text
    assert "Not a candidate" in client.get("/review/card/?corpus=news&term=宇宙食").text


def test_a_request_that_outlives_its_analysis_is_asked_again(sports, viewer, run_jobs, monkeypatch):
    operations.reanalyse(sports, None)
    run_jobs()
    monkeypatch.setattr("curation.review.workspace.Corpus.objects.named", lambda name: sports)
    assert pages_as(viewer).get("/review/card/?corpus=news&term=炭素税").status_code == 307


def test_extending_a_candidate_accepts_the_new_cut_and_rejects_the_old(sports, editor):
    assert edit(editor, "炭素国境", term="炭素国境調整措置", accept="").json()["term"] == "炭素国境調整措置"
    assert statuses() == {"炭素国境調整措置": "accepted", "炭素国境": "rejected"}
    api_as(editor).post("/api/v1/dictionaries/main/undo/")
    assert set(statuses().values()) == {"undecided"}


def test_a_new_cut_takes_neither_the_verdicts_nor_the_spellings_of_the_old(sports, editor, other_editor):
    api_as(other_editor).post(
        "/api/v1/dictionaries/main/decisions/", {"term": "量子コンピューター", "verdict": "reject"}
    )
    edit(editor, "量子コンピューター", term="量子コンピューター開発", variants="量子コンピュータ", accept="")
    assert statuses() == {"量子コンピューター": "rejected", "量子コンピューター開発": "accepted"}
    assert Term.objects.get(status="accepted").variants == []


def test_a_stale_dialog_overwrites_nothing_and_an_idle_save_leaves_no_undo(sports, editor, other_editor):
    assert edit(other_editor, "炭素税", term="炭素税", definition="税の一つ").json()["action"]
    assert edit(editor, "炭素税", term="炭素税").status_code == 422
    term = Term.objects.get()
    assert (
        edit(editor, "炭素税", term="炭素税", definition=term.definition, revision=term.revision).json()[
            "action"
        ]
        is None
    )
    assert term.definition == "税の一つ"


def test_choosing_another_spelling_keeps_it_one_term(sports, editor):
    edit(editor, "量子コンピューター", term="量子コンピュータ", variants="量子コンピューター", accept="")
    assert statuses() == {"量子コンピュータ": "accepted"}


def test_a_malformed_entry_is_refused_at_its_field(sports, editor):
    response = edit(editor, "月面基地", term="月面基地", parts="月 基地")
    assert (response.status_code, list(response.context["form"].errors)) == (422, ["parts"])
    assert not statuses()


def test_a_family_is_previewed_decided_and_undone(sports, editor):
    client, view = pages_as(editor), "?corpus=news&last=選手"
    preview = client.post(f"/candidates/preview/{view}", {"scope": "all", "verdict": "reject"})
    family = [row["term"] for row in preview.context["rows"]]
    assert (len(family), statuses()) == (6, {})
    form = {"verdict": "reject", "term": family[1:], "key": preview.context["key"]}
    for _double_click in range(2):
        page = client.post(f"/candidates/decide/{view}", form, follow=True)
    assert statuses() == dict.fromkeys(family[1:], "rejected")
    client.post(f"/candidates/undo/{page.context['latest'].pk}/{view}")
    assert set(statuses().values()) == {"undecided"}
    client.post(f"/candidates/decide/{view}", form)
    assert set(statuses().values()) == {"rejected"}


@pytest.mark.parametrize("path", ["/review/", "/candidates/", "/review/card/", "/concordance/"])
def test_the_number_of_queries_does_not_grow(sports, make_corpus, editor, path):
    make_corpus("炭素税がある。", name="tiny")
    make_corpus(*(f"{n}番の炭素税がある。" for n in range(40)), name="repeats")
    client, counts = pages_as(editor), set()
    for corpus in ("tiny", "news", "repeats"):
        for _cold_then_warm in range(2):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(f"{path}?corpus={corpus}&term=炭素税").status_code == 200
        counts.add(len(queries))
    assert len(counts) == 1


def test_a_reading_that_repeats_its_part_is_left_out(make_corpus, editor):
    make_corpus("サッカーくじの話。炭素税の話。")
    cards = [
        pages_as(editor).get(f"/review/card/?corpus=news&term={term}") for term in ("サッカーくじ", "炭素税")
    ]
    assert [[kana for _part, kana in card.context["card"].ruby] for card in cards] == [
        ["", ""],
        ["タンソ", "ゼイ"],
    ]
