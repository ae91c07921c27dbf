import logging

import pytest
from django.test import Client

from curation.dictionary.releases import links
from curation.dictionary.releases.models import ExportLink
from tests.support.apps import api_as

LINKS = "/api/v1/dictionaries/main/export-links/"


@pytest.fixture
def link(admin, give):
    give("accept", "炭素税")
    made = api_as(admin).post(LINKS, {"format": "kuromoji", "layout": "segmented", "name": "search"}).json()
    return made | {"secret": made["url"].partition("key=")[2]}


def test_a_link_opens_its_export_and_nothing_else(link, get, client):
    expected = get("export/kuromoji?layout=segmented")
    assert client.get(link["url"]).content == expected.content
    assert client.get(link["url"] + "&format=json&layout=whole&release=1").content == expected.content
    assert client.head(link["url"], headers={"If-None-Match": expected["ETag"]}).status_code == 304
    assert client.post(link["url"]).status_code == 405
    assert client.get(f"{LINKS}?key={link['secret']}").status_code == 401
    assert client.get(LINKS, headers={"Authorization": f"Bearer {link['secret']}"}).status_code == 401


def test_the_secret_is_neither_stored_nor_shown_again(link, admin):
    assert link["secret"] not in str(list(ExportLink.objects.values()))
    assert link["secret"] not in api_as(admin).get(LINKS).text


def test_a_revoked_link_is_refused_without_a_redirect(link, admin, client):
    assert api_as(admin).delete(f"{LINKS}{link['id']}/").status_code == 204
    refused = client.get(link["url"])
    assert (refused.status_code, refused.json()["error"]["code"]) == (401, "authentication_failed")


def test_a_link_stops_with_its_makers_account(link, admin, client):
    admin.is_active = False
    admin.save()
    assert client.get(link["url"]).status_code == 401


def test_a_link_to_latest_follows_it(admin, release, client):
    assert api_as(admin).post(LINKS, {"format": "json", "release": "latest"}).status_code == 404
    release()
    url = api_as(admin).post(LINKS, {"format": "json", "release": "latest"}).json()["url"]
    release()
    assert client.get(url).json()["release"] == 2


def test_the_secret_stays_out_of_logs_and_tracebacks(link, caplog, monkeypatch):
    client = Client(raise_request_exception=False)
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, "django")
    monkeypatch.setattr(links, "export_of", lambda link: 1 / 0)
    assert client.get(link["url"]).status_code == 500
    assert client.get(link["url"] + "x").status_code == 401
    assert client.post(link["url"]).status_code == 405
    assert client.get(link["url"], headers={"Host": "example.org"}).status_code == 400
    assert client.get(link["url"].replace("?", "/?")).status_code == 404
    assert "ZeroDivisionError" in caplog.text
    assert link["secret"] not in caplog.text
    assert link["secret"] not in repr([vars(record) for record in caplog.records[:3]])
