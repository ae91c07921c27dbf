"""The dictionary's pages: an import, a dispute and its ruling, an edit, a merge and their undoing."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.processes import Installation


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    hibon = Installation(tmp_path_factory.mktemp("dictionary"))
    hibon.add_admin("second")
    hibon.add_admin()
    hibon.serve("--workers", "1")
    yield hibon
    hibon.stop()


def open_as(open_page, site, path, user="admin", **options):
    page = open_page(site, **options)
    page.on("dialog", lambda dialog: dialog.accept())
    sign_in(page, user)
    page.goto(path)
    return page


def press(page, name):
    with page.expect_navigation():
        page.locator("main :is(a, button):visible", has_text=name).first.press("Enter")


def upload(page, text):
    page.set_input_files("[name=file]", {"name": "list.csv", "mimeType": "text/csv", "buffer": text.encode()})
    press(page, "Check the list")


def test_a_list_is_checked_confirmed_and_undone(site, open_page):
    page = open_as(open_page, site, "/dictionaries/main/settings/")
    page.fill("[name=name]", "宇宙")
    assert_accessible(page)
    press(page, "Create")
    press(page, "Import a list")
    assert_accessible(page)
    upload(page, "term,parts\n炭素税,\n月面基地,月 基地\n")
    expect(page.locator("tbody tr")).to_contain_text("3parts:")
    press(page, "Upload another list")
    upload(page, "term\n炭素税\n宇宙食\nアース線\n")
    expect(page.locator(".figures")).to_contain_text("New terms3")
    assert_accessible(page)
    press(page, "Import")
    press(page, "Open the dictionary")
    expect(page.locator("tbody a")).to_have_text(["アース線", "宇宙食", "炭素税"])
    assert_accessible(page)
    press(page, "Activity")
    assert_accessible(page)
    press(page, "Undo")
    page.goto("/dictionaries/")
    expect(page.locator("h1, h2")).to_have_text(["宇宙", "Nothing has been accepted yet"])


def test_two_editors_dispute_a_term_and_an_admin_rules(site, open_page):
    held = site.api("POST", "dictionaries/main/decisions/", json={"term": "月面基地", "verdict": "hold"})
    path = f"/dictionaries/main/terms/{held.json()['terms'][0]['id']}/"
    first = open_as(open_page, site, path, color_scheme="dark")
    stale = open_as(open_page, site, path, "second")
    press(first, "Accept")
    stale.fill("#reason", "ありふれている")
    stale.press("#reason", "Enter")
    press(stale, "Reject")
    expect(stale.locator("#status")).to_have_text("Disputed")
    expect(stale.locator(".term-history .what")).to_have_text(["Reject", "Accept", "Hold"])
    first.goto("/dictionaries/main/")
    assert_accessible(first)
    press(first, "See the disputes")
    press(first, "月面基地")
    assert_accessible(first)
    press(first, "Rule: accept")
    expect(first.locator("#status")).to_have_text("Accepted")


def test_a_term_is_added_edited_merged_and_brought_back(site, open_page):
    site.api("POST", "dictionaries/main/terms/", json={"term": "水素企業"})
    page = open_as(open_page, site, "/dictionaries/main/add/", viewport={"width": 820, "height": 1100})
    assert_accessible(page)
    page.fill("[name=term]", "水素会社")
    press(page, "Add and accept")
    expect(page.locator("[name=confirmed]")).not_to_be_checked()
    page.fill("[name=reading]", "すいそ がいしゃ")
    press(page, "Save")
    expect(page.locator(".term-history ins")).to_have_text(["スイソ ガイシャ", "Yes"])
    assert_accessible(page)
    address = page.url
    press(page, "Merge into")
    page.fill("[name=q]", "きぎょう")
    press(page, "Search")
    assert_accessible(page)
    press(page, "Merge into this")
    expect(page.locator("[name=variants]")).to_have_value("水素会社")
    press(page, "Undo")
    page.goto(address)
    expect(page.locator("#status")).to_have_text("Accepted")
