from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from curation.accounts.first_run import setup_path
from curation.accounts.models import User
from curation.accounts.users import reset_password
from tests.support.processes import PASSWORD

OFFICE, STRANGER = "192.0.2.1", "198.51.100.1"


@pytest.fixture
def people(editor, viewer):
    for user in (editor, viewer):
        reset_password(user, PASSWORD)


def sign_in(username, password=PASSWORD, address=OFFICE, **headers):
    form = {"username": username, "password": password}
    return Client().post("/login/", form, REMOTE_ADDR=address, headers=headers)


def lock_out(username, address):
    assert [sign_in(username, "guess", address).status_code for _ in range(5)] == [200] * 4 + [429]


def test_five_wrong_passwords_lock_out_that_name_from_that_address_only(people):
    lock_out("editor", STRANGER)
    refusal = sign_in("editor", address=STRANGER, x_forwarded_for=OFFICE)
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "900")
    assert "Try again in 15 minutes" in refusal.text
    assert sign_in("editor").status_code == sign_in("viewer", address=STRANGER).status_code == 302


def test_a_lockout_ends_with_time_or_with_a_reset(people, viewer):
    lock_out("editor", OFFICE)
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in("editor").status_code == 302
    lock_out("viewer", OFFICE)
    reset_password(viewer, PASSWORD)
    assert sign_in("viewer").status_code == 302


def test_a_password_reaches_neither_the_log_nor_the_attempts(people, caplog):
    sign_in("editor", "nearly-right")
    sign_in("typed-in-the-wrong-box", "editor")
    assert "login failure" in caplog.text
    assert "typed-in" not in caplog.text
    assert "nearly-right" not in caplog.text + str(list(AccessAttempt.objects.values()))


def test_signing_in_clears_expired_sessions_and_keeps_no_log(people):
    Session.objects.create(session_key="old", session_data="", expire_date=timezone.now())
    with CaptureQueriesContext(connection) as queries:
        sign_in("editor")
    assert Session.objects.get().session_key != "old"
    written = {
        query["sql"].split('"')[1] for query in queries if query["sql"].startswith(("INSERT", "UPDATE"))
    }
    assert written == {"django_session", "accounts_user"}


def test_the_first_admins_link_works_once(db, client):
    link, form = setup_path(), {"username": "first", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/setup/guess/", form).status_code == 404
    assert client.post(link, form).status_code == 302
    assert client.get("/users/").status_code == 200
    assert Client().post(link, form | {"username": "second"}).status_code == 404
    assert User.objects.count() == 1
