import pytest
from django.contrib.auth import authenticate
from django.test import RequestFactory

from curation.accounts.models import Role, User
from tests.support.apps import api_as, pages_as
from tests.support.processes import PASSWORD


def can_sign_in(username, password):
    return authenticate(RequestFactory().post("/login/"), username=username, password=password) is not None


def test_an_admin_adds_a_user_in_the_browser(admin):
    form = {"form": "create", "username": "ｈａｎａ", "password": PASSWORD, "role": "viewer"}
    assert "hana can now sign in" in pages_as(admin).post("/users/", form, follow=True).text
    assert can_sign_in("hana", PASSWORD)
    assert User.objects.get(username="hana").role == Role.VIEWER


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("username", "ADMIN", "Another user has this name"),
        ("username", "two words", "no spaces"),
        ("password", "password", "too common"),
        ("password", "k3!", "too short"),
        ("role", "owner", "valid choice"),
    ],
)
def test_page_and_api_refuse_the_same_users(admin, field, value, reason):
    fields = {"username": "hana", "password": PASSWORD, "role": "editor", field: value}
    assert reason in pages_as(admin).post("/users/", {"form": "create", **fields}).text
    assert reason in api_as(admin).post("/api/v1/users/", fields).json()["error"]["fields"][field][0]
    assert User.objects.count() == 1


def test_a_new_role_applies_at_once_to_sessions_and_tokens(admin, editor):
    pages, api = pages_as(editor), api_as(editor)
    assert api_as(admin).patch(f"/api/v1/users/{editor.pk}/", {"role": "admin"}).json()["is_active"]
    assert pages.get("/users/").status_code == api.get("/api/v1/users/").status_code == 200


def test_deactivating_ends_sessions_and_tokens(admin, editor):
    pages, api = pages_as(editor), api_as(editor)
    pages_as(admin).post(f"/users/{editor.pk}/", {"form": "access", "role": "editor"})
    assert pages.get("/account/").url.startswith("/login/")
    assert api.get("/api/v1/account/").status_code == 401


@pytest.mark.parametrize("change", [{"role": "editor"}, {"is_active": False}])
def test_the_last_admin_cannot_be_removed(admin, change):
    other = User.objects.create_user("second", role=Role.ADMIN)
    api = api_as(admin)
    assert api.patch(f"/api/v1/users/{other.pk}/", change, format="json").status_code == 200
    refusal = api.patch(f"/api/v1/users/{admin.pk}/", change, format="json")
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (409, "conflict")
    assert User.objects.get(role=Role.ADMIN, is_active=True) == admin


def test_a_reset_ends_the_users_sessions_and_keeps_the_admins(admin, editor):
    theirs, ours = pages_as(editor), pages_as(admin)
    for person in (editor, admin):
        ours.post(f"/users/{person.pk}/", {"form": "password", "password": PASSWORD})
        assert can_sign_in(person.username, PASSWORD)
    assert (theirs.get("/account/").status_code, ours.get("/account/").status_code) == (302, 200)


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions(viewer):
    viewer.set_password(PASSWORD)
    viewer.save()
    here, elsewhere = pages_as(viewer), pages_as(viewer)
    form = {"form": "password", "old_password": PASSWORD, "password": "a new phrase", "again": "a new phrase"}
    assert "not your current password" in here.post("/account/", form | {"old_password": "guess"}).text
    assert "differ" in here.post("/account/", form | {"again": "a new phrasf"}).text
    assert can_sign_in("viewer", PASSWORD)
    assert "Your password is changed" in here.post("/account/", form, follow=True).text
    assert elsewhere.get("/account/").status_code == 302
    assert can_sign_in("viewer", "a new phrase")


def test_a_password_changed_with_a_token_opens_no_session(viewer):
    viewer.set_password(PASSWORD)
    viewer.save()
    api, path = api_as(viewer), "/api/v1/account/password/"
    assert api.post(path, {"old_password": "guess", "password": "a new phrase"}).status_code == 400
    changed = api.post(path, {"old_password": PASSWORD, "password": "a new phrase"})
    assert (changed.status_code, list(changed.cookies)) == (204, [])
    assert can_sign_in("viewer", "a new phrase")
