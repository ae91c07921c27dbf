import re
import socket
from pathlib import Path

import psutil
import pytest
import requests
from django.test import Client

from tests.support.apps import pages_as
from tests.support.processes import PASSWORD, Installation, wait_for

PUBLIC = "https://hibon.example.com"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("site"), HIBON_URL=PUBLIC)
    installation.add_admin()
    installation.serve("--workers", "0")
    yield installation
    installation.stop()


def through_proxy(site, method, path, client="192.0.2.1", headers=None, **options):
    """A request as a proxy on this machine would pass it on."""
    forwarded = {"Host": "hibon.example.com", "X-Forwarded-For": client, "X-Forwarded-Proto": "https"}
    headers = forwarded | (headers or {})
    return requests.request(method, site.url + path, headers=headers, allow_redirects=False, **options)


def sign_in(site, password, client):
    token = through_proxy(site, "GET", "/login/").cookies["csrftoken"]
    form = {"username": "admin", "password": password, "csrfmiddlewaretoken": token}
    headers = {"Origin": PUBLIC, "Cookie": f"csrftoken={token}"}
    return through_proxy(site, "POST", "/login/", client, headers, data=form)


def test_djangos_deployment_checks_pass(site):
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout


def test_an_https_address_brings_secure_cookies_and_hsts(site):
    signed_in = sign_in(site, PASSWORD, "192.0.2.1")
    assert signed_in.status_code == 302
    assert {cookie.name: cookie.secure for cookie in signed_in.cookies} == {
        "csrftoken": True,
        "sessionid": True,
    }
    assert signed_in.headers["Strict-Transport-Security"] == "max-age=31536000"
    plain = through_proxy(site, "GET", "/login/", headers={"X-Forwarded-Proto": "http"})
    assert plain.headers["Location"] == f"{PUBLIC}/login/"


def test_a_stranger_behind_the_proxy_locks_out_only_themselves(site):
    # The proxy adds the last address. Those before it are whatever the stranger claims.
    guesses = [sign_in(site, "guess", f"192.0.2.{n}, 198.51.100.1").status_code for n in range(1, 6)]
    assert guesses[-1] == 429
    assert sign_in(site, PASSWORD, "192.0.2.1").status_code == 302


def test_another_host_name_gets_the_remedy_but_a_probe_gets_its_answer(site):
    refused = requests.get(f"{site.url}/login/", headers={"Host": "other.example.com"})
    assert refused.status_code == 400
    assert "HIBON_URL" in refused.text
    probe = requests.get(f"{site.url}/healthz", headers={"Host": "192.0.2.7:8000"}, allow_redirects=False)
    assert probe.json() == {"status": "ok"}


def test_a_large_upload_waits_in_the_data_folder_which_is_private(site):
    data = site.folder / "data"
    with socket.create_connection(("127.0.0.1", int(site.url.rpartition(":")[2]))) as client:
        client.sendall(
            b"POST /api/v1/corpora/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n"
        )
        client.sendall(bytes(3_000_000))
        descriptors = Path(f"/proc/{site.server.pid}/fd")
        if not psutil.LINUX:
            pytest.skip("Needs /proc to see a file that has no name.")
        wait_for(lambda: any(link.resolve().parent == data / "spool" for link in descriptors.iterdir()), 20)
    assert [path for path in [data, *data.rglob("*")] if path.stat().st_mode & 0o077] == []


def test_with_no_public_address_every_interface_gives_a_plain_site_that_trusts_no_proxy(hibon):
    hibon.serve("--host", "0.0.0.0", "--workers", "0")
    assert "unencrypted" in hibon.log
    link = re.search(r"http://\S+/setup/\S+", hibon.log)[0]
    page = requests.get(link, headers={"Host": "office-pc:8000", "X-Forwarded-Proto": "https"})
    assert page.status_code == 200
    assert "Strict-Transport-Security" not in page.headers
    assert not any(cookie.secure for cookie in page.cookies)


def test_refusals_are_our_own_pages(viewer):
    refusals = {
        "The form has expired": Client(enforce_csrf_checks=True).post("/login/"),
        "cannot be opened in this way": pages_as(viewer).get("/logout/"),
        "Your role does not allow this": pages_as(viewer).get("/users/"),
        "nothing at this address": Client().get("/nowhere/"),
    }
    for message, page in refusals.items():
        assert message in page.text
        assert "css/base.css" in page.text
        assert "default-src 'self'" in page["Content-Security-Policy"]
