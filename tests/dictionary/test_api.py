import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from curation.dictionary.dictionaries import create_dictionary
from tests.dictionary.helpers import API, PAGES, accepted, add, everything, queue_list, term, vote
from tests.support.apps import api_as, pages_as
from tests.support.jobs import finished

MALFORMED = [
    ("月面 基地", "ゲツメンキチ", "reading"),
    ("月 基地", "ツキ キチ", "parts"),
    ("月面 基地", "月面 キチ", "reading"),
    ("月面 基地", "getsumen kichi", "reading"),
]


@pytest.mark.parametrize(("parts", "reading", "field"), MALFORMED)
def test_form_import_and_api_refuse_a_malformed_entry_alike(editor, parts, reading, field):
    entry = {"term": "月面基地", "parts": parts, "reading": reading}
    api, other = api_as(editor), add(editor, "月面基地", readings=("ツキヅラキチ",))
    before = everything()
    [reason] = pages_as(editor).post(f"{PAGES}add/", entry).context["form"].errors[field]
    as_lists = {**entry, "parts": parts.split(), "reading": reading.split()}
    for response in (
        api.post(f"{API}terms/", entry, format="json"),
        api.patch(f"{API}terms/{other.uuid}/", entry, format="json"),
        api.post(f"{API}decisions/", {**entry, "verdict": "accept"}),
        api.post(f"{API}decisions/", {**as_lists, "verdict": "accept"}, format="json"),
    ):
        assert (response.status_code, response.json()["error"]["fields"]) == (400, {field: [reason]})
    job = finished(queue_list(f"term,parts,reading\n月面基地,{parts},{reading}\n"))
    assert f"Line 2: {field}: {reason}" in job.error
    assert everything() == before


def test_a_decision_can_state_a_reading(editor):
    api = api_as(editor)
    for reading in None, "すいそ がいしゃ", ["スイソガイシャ"]:
        stated = {"reading": reading} if reading else {}
        api.post(f"{API}decisions/", {"term": "水素会社", "verdict": "accept", **stated}, format="json")
    assert (accepted(), term("水素会社").readings) == (["水素会社"], ["スイソ", "ガイシャ"])
    assert term("水素会社").readings_confirmed
    api.post(f"{API}decisions/", {"term": "水素会社", "verdict": "reject", "reading": "ミズモトガイシャ"})
    listed = api.get(f"{API}terms/").json()["results"]
    assert [each["status"] for each in listed] == ["accepted", "rejected"]


def test_dictionaries_are_made_by_admins_and_a_limited_token_sees_its_own(admin, editor):
    everyone = "/api/v1/dictionaries/"
    assert api_as(editor).post(everyone, {"name": "法律"}).status_code == 403
    assert [api_as(admin).post(everyone, {"name": n}).status_code for n in ("法律", "法律", "a/b")] == [
        201,
        409,
        400,
    ]
    assert api_as(admin).patch(f"{everyone}法律/", {"description": "法令"}).json()["description"] == "法令"
    vote(editor, "accept", "炭素税")
    listed = api_as(editor).get(everyone).json()["results"]
    assert [(each["name"], each["accepted"]) for each in listed] == [("main", 1), ("法律", 0)]
    limited = api_as(admin, dictionary="法律")
    assert [each["name"] for each in limited.get(everyone).json()["results"]] == ["法律"]
    assert limited.post(everyone, {"name": "other"}).status_code == 403
    assert {limited.get(API + path).status_code for path in ("", "terms/", "actions/")} == {403}
    assert limited.get(f"{everyone}法律/terms/{term('炭素税').uuid}/").status_code == 404


def test_a_term_from_creation_to_merge(editor, viewer):
    api = api_as(editor)
    made = api.post(f"{API}terms/", {"term": "水素会社", "synonyms": ["水素企業"]}, format="json").json()
    assert (made["status"], made["reading"], made["confirmed"]) == ("accepted", ["スイソ", "カイシャ"], False)
    path = f"{API}terms/{made['id']}/"

    def patch(**fields):
        changed = api.patch(path, fields, format="json").json()
        return changed["parts"], changed["reading"], changed["confirmed"]

    assert patch(note="備考") == (["水素", "会社"], ["スイソ", "カイシャ"], False)
    assert patch(reading="すいそがいしゃ") == (["水素", "会社"], ["スイソ", "ガイシャ"], True)
    assert patch(parts="水素会社") == (["水素会社"], ["スイソガイシャ"], True)
    assert patch(term="炭素税") == (["炭素", "税"], ["タンソ", "ゼイ"], False)
    assert patch(confirmed=True) == (["炭素", "税"], ["タンソ", "ゼイ"], True)
    assert api.patch(path, {"note": "", "revision": made["revision"]}, format="json").status_code == 409
    assert api_as(viewer).patch(path, {"note": ""}).status_code == 403

    survivor = add(editor, "環境税")
    merged = api.post(f"{path}merge/", {"into": survivor.uuid}).json()
    assert api.get(path).json()["merged_into"] == str(survivor.uuid)
    assert api.post(f"{API}undo/", {"action": merged["action"]}).status_code == 200
    history = api_as(viewer).get(f"{path}history/").json()
    assert [(event["action"]["kind"], event["action"]["undone"]) for event in history[:2]] == [
        ("undo", False),
        ("merge", True),
    ]
    assert history[-2]["edits"] == [{"field": "note", "before": "", "after": "備考"}]
    assert (history[-1]["added"], history[-1]["action"]["user"]) == (True, "editor")
    assert api.get(f"{API}actions/").json()["count"] == 9


def test_terms_are_filtered_and_paged(editor):
    vote(editor, "accept", "炭素税", "宇宙食", "アース線")
    vote(editor, "reject", "炭素繊維")
    api = api_as(editor)

    def listed(query):
        return [each["term"] for each in api.get(f"{API}terms/?{query}").json()["results"]]

    assert listed("page_size=2&page=2") == ["炭素税", "炭素繊維"]
    assert listed("status=accepted&q=たんそ") == ["炭素税"]
    assert listed("row=あ&sort=recent") == ["アース線", "宇宙食"]
    assert api.get(f"{API}terms/?status=nice").status_code == 400


def test_a_dry_run_is_confirmed_without_a_second_upload(admin, editor, run_jobs):
    create_dictionary("other")
    api = api_as(admin, dictionary="main")
    assert api_as(editor).post(f"{API}imports/", {}).status_code == 403
    file = SimpleUploadedFile("list.txt", "炭素税\n宇宙食\n".encode("cp932"))
    check = api.post(f"{API}imports/", {"file": file, "dry_run": True, "encoding": "cp932"}).json()["job"]
    assert api.post(f"{API}imports/{check}/confirm/").status_code == 409
    run_jobs()
    assert (api.get(f"{API}imports/{check}/").json()["result"]["counts"]["new"], accepted()) == (2, [])
    assert api_as(admin).post(f"/api/v1/dictionaries/other/imports/{check}/confirm/").status_code == 404
    assert len({api.post(f"{API}imports/{check}/confirm/").json()["job"] for _twice in range(2)}) == 1
    run_jobs()
    assert accepted() == ["宇宙食", "炭素税"]
