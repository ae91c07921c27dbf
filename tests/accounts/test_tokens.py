import re

import pytest
from rest_framework.test import APIClient

from curation.accounts.models import Token
from tests.support.apps import api_as, pages_as


def bearer(secret):
    return APIClient(headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_and_only_its_hash_is_kept(viewer):
    pages = pages_as(viewer)
    made = pages.post("/account/", {"form": "token", "name": "Solr", "read_only": "on"})
    secret = re.search(r'value="(hibon_[\w-]+)"', made.text)[1]
    assert "no-store" in made["Cache-Control"]
    assert secret not in pages.get("/account/").text + str(Token.objects.values().get())
    assert bearer(secret).get("/api/v1/account/").json()["username"] == "viewer"

    pages.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert bearer(secret).get("/api/v1/account/").status_code == 401
    assert "No tokens are in force" in pages.get("/account/").text


def test_the_api_makes_a_limited_token(editor, main):
    api = api_as(editor)
    assert api.post("/api/v1/tokens/", {"dictionary": "missing"}).json()["error"]["fields"]["dictionary"]
    made = api.post("/api/v1/tokens/", {"dictionary": "main", "read_only": True}).json()
    limited = bearer(made.pop("token"))
    assert api.get("/api/v1/tokens/").json()["results"][0] == made
    assert limited.get("/api/v1/dictionaries/main/export/json").status_code == 200
    assert limited.get("/api/v1/corpora/").status_code == 403


@pytest.mark.parametrize("limit", [{"read_only": True}, {"dictionary": "main"}])
def test_a_limited_token_cannot_make_a_stronger_one(admin, limit):
    assert api_as(admin, **limit).post("/api/v1/tokens/", {}).status_code == 403
    assert Token.objects.count() == 1


def test_a_token_cannot_be_made_for_someone_else(admin, viewer):
    api_as(viewer).post("/api/v1/tokens/", {"user": admin.pk, "user_id": admin.pk})
    assert (viewer.tokens.count(), admin.tokens.count()) == (2, 0)


def test_only_admins_see_and_revoke_the_tokens_of_others(admin, editor, viewer):
    victim = api_as(viewer, name="nightly")
    token = viewer.tokens.get()
    assert api_as(editor).delete(f"/api/v1/tokens/{token.pk}/").status_code == 404
    assert pages_as(editor).post(f"/account/tokens/{token.pk}/revoke/").status_code == 404
    assert "nightly" not in api_as(editor).get("/api/v1/tokens/").text
    assert victim.get("/api/v1/account/").status_code == 200

    assert "nightly" in pages_as(admin).get(f"/users/{viewer.pk}/").text
    assert "nightly" in api_as(admin).get(f"/api/v1/users/{viewer.pk}/tokens/").text
    assert api_as(admin).delete(f"/api/v1/tokens/{token.pk}/").status_code == 204
    assert victim.get("/api/v1/account/").status_code == 401
