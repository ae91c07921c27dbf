import io

import pytest
from django.core.management import call_command
from rest_framework.test import APIClient

from curation.common import throttling
from tests.support.apps import api_as

DECISIONS = "/api/v1/dictionaries/main/decisions/"
JOBS = "/api/v1/jobs/"


def assert_error(response, status):
    assert (response.status_code, response["Content-Type"]) == (status, "application/json")
    assert response.json().keys() == {"error"}
    assert response.json()["error"].keys() == {"code", "message", "fields"}


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/api/", 404),
        ("POST", "/api/v2/anything", 404),
        ("POST", DECISIONS.rstrip("/"), 404),
        ("GET", JOBS.rstrip("/"), 404),
        ("DELETE", JOBS, 405),
        ("POST", "/api/schema/", 405),
        ("GET", f"{JOBS}{10**40}/", 404),
        ("GET", f"{JOBS}?page={10**40}", 404),
        ("GET", f"/api/v1/dictionaries/main/releases/{10**40}/", 404),
        ("GET", "/api/v1/dictionaries/a%00b/export/json", 404),
        ("GET", "/api/v1/dictionaries/%ED%A0%80/export/json", 404),
        ("GET", "/api/v1/dictionaries/main/export/json?layout=%00", 400),
    ],
)
def test_a_wrong_address_or_method_gets_the_error_shape(admin, method, path, status):
    assert_error(api_as(admin).generic(method, path, headers={"Accept": "text/html"}), status)


def test_a_missing_slash_is_pointed_out(client):
    assert "slash" in client.get(JOBS.rstrip("/")).json()["error"]["message"]


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe\xfd",
        b'{"term": "a\\u0000b", "verdict": "accept"}',
        b'{"term": "\\ud800", "verdict": "accept"}',
        b'{"term": "a b", "verdict": "\\ud800"}',
        b'{"term": NaN, "verdict": "accept"}',
        pytest.param(b'{"id": 1%s, "verdict": "accept"}' % (b"0" * 5000), id="huge integer"),
        pytest.param(b"[" * 100_000, id="deep"),
        pytest.param(b'{"term": "%s"}' % (b"a" * 11 * 2**20), id="long"),
    ],
)
def test_a_malformed_body_is_refused(editor, main, body):
    assert_error(api_as(editor).post(DECISIONS, body, content_type="application/json"), 400)
    assert not main.terms.exists()


def test_a_body_of_another_type_is_refused(editor):
    assert_error(api_as(editor).post(DECISIONS, "<a/>", content_type="text/xml"), 415)


def test_options_lists_the_methods(editor):
    assert "POST" in api_as(editor).options(DECISIONS)["Allow"]


@pytest.mark.parametrize(
    "authorization", ["", "Bearer", "Bearer wrong", "Bearer a b", "Bearer \xff", "Basic eA=="]
)
def test_a_stranger_is_never_sent_to_sign_in(db, client, authorization):
    response = client.get(JOBS, headers={"Authorization": authorization, "Accept": "text/html"})
    assert_error(response, 401)
    assert response["WWW-Authenticate"] == "Bearer"


@pytest.fixture
def rates(settings):
    throttling.counts.clear()
    settings.API_RATE, settings.API_ANONYMOUS_RATE = 3, 2


def test_strangers_are_throttled_without_locking_out_tokens(rates, viewer):
    stranger = APIClient(headers={"Authorization": "Bearer wrong"})
    assert [stranger.get(JOBS).status_code for _ in range(3)] == [401, 401, 429]
    assert_error(APIClient().get("/api/v1/linked-export?key=wrong"), 429)
    assert stranger.get(JOBS, REMOTE_ADDR="127.0.0.2").status_code == 401
    assert api_as(viewer).get(JOBS).status_code == 200


def test_each_token_has_its_own_allowance_until_retry_after(rates, viewer, monkeypatch):
    api = api_as(viewer)
    assert [api.get(JOBS).status_code for _ in range(3)] == [200] * 3
    assert_error(refused := api.get(JOBS), 429)
    assert api_as(viewer).get(JOBS).status_code == 200
    later = throttling.time.monotonic() + int(refused["Retry-After"])
    monkeypatch.setattr(throttling.time, "monotonic", lambda: later)
    assert api.get(JOBS).status_code == 200


def test_the_description_is_valid_and_public(db, client):
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=io.StringIO())
    description = client.get("/api/schema/").json()
    assert description["components"]["securitySchemes"]["tokenAuth"]["scheme"] == "bearer"
    assert "429" in description["paths"]["/api/v1/dictionaries/{name}/export/{format}"]["get"]["responses"]
