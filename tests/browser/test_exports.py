"""A search engineer's way through the pages, from a preview to a released file."""

import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.processes import Installation


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    hibon = Installation(tmp_path_factory.mktemp("exports"))
    hibon.add_admin()
    (corpus := hibon.folder / "news.txt").write_text("炭素税を導入する。新しい炭素税制が始まる。")
    hibon.run("ingest", corpus, "--corpus", "news")
    hibon.serve("--workers", "1")
    terms = ["炭素税", "#防災訓練", "京都"]
    assert hibon.api("POST", "dictionaries/main/decisions/", json={"terms": terms, "verdict": "accept"}).ok
    yield hibon
    hibon.stop()


@pytest.fixture
def page(site, open_page):
    sign_in(page := open_page(site, permissions=["clipboard-read", "clipboard-write"]))
    return page


def test_preview_release_and_download(site, page, tmp_path):
    page.goto("/exports/preview/")
    page.get_by_role("button", name="Run the preview").click()
    page.get_by_role("link", name="See what changes").click()
    expect(page.locator(".tokens.cut > span")).to_have_text(["炭素税", "制"])
    assert_accessible(page)

    page.get_by_role("link", name="Releases").click()
    expect(page.locator(".differences")).to_contain_text("炭素税")
    assert_accessible(page)
    page.get_by_label("Note").fill("初版")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Open the release").click()
    expect(page.locator(".differences")).to_contain_text("炭素税")
    assert_accessible(page)

    page.get_by_role("link", name="Use this release").click()
    expect(page.locator(".omissions")).to_contain_text("#防災訓練")
    assert_accessible(page)
    with page.expect_navigation():
        page.select_option("#consumer", label="Sudachi")
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "/export/sudachi?release=1" in page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download hibon-sudachi.csv").click()
    download.value.save_as(source := tmp_path / download.value.suggested_filename)
    assert source.name == "hibon-sudachi.csv"
    assert source.read_text() == site.run("export", "--format", "sudachi", "--release", "latest").stdout
    assert site.run("release", "--note", "From a script").stdout == "2\n"


def test_a_link_is_shown_once_and_can_be_revoked(site, page):
    page.goto("/exports/links/")
    page.get_by_role("button", name="Make a link").click()
    address = page.inner_text("#address")
    assert_accessible(page)
    assert requests.get(address).status_code == 200
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("Revoked")).to_be_visible()
    assert requests.get(address).status_code == 401
    assert address.partition("key=")[2] not in page.content() + site.log


def test_the_api_browser_works_offline(page):
    page.goto("/api/docs/")
    page.locator("#operations-jobs-jobs_list .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"results"')
