"""Verb senses on the sample corpus, with real workers."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.processes import Installation, wait_for


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    hibon = Installation(tmp_path_factory.mktemp("senses"))
    hibon.add_admin()
    hibon.serve("--demo", "--workers", "1")
    wait_for(lambda: hibon.api("GET", "senses/ja/labelling/").json() == [{"corpus": "sample", "share": 1}])
    yield hibon
    hibon.stop()


@pytest.fixture
def page(site, open_page):
    page = open_page(site)
    sign_in(page)
    page.goto("/review/?corpus=sample&term=炭素税")
    expect(page.locator("#card .sense").first).to_be_visible()
    return page


def test_a_click_explains_a_verb_and_another_corrects_it(page, site):
    example, popover = page.locator("#card li", has_text="炭素税を課す"), page.locator("#sense-popover")
    expect(example.locator(".sense")).to_contain_text("課税")
    example.locator(".verb").click()
    expect(popover).to_contain_text("Decided by")
    expect(popover.locator(".significant").first).to_be_visible()
    assert_accessible(page)

    other = popover.locator("[aria-pressed=false]").first
    sense = other.get_attribute("data-sense")
    other.click()
    expect(example.locator(".sense.corrected")).to_contain_text(sense)
    expect(example.locator("mark")).to_have_text("炭素税")
    wait_for(lambda: not site.api("GET", "senses/ja/verbs/課す/?corpus=sample").json()["retraining"])

    # The card that was kept in the browser must not come back.
    for key in "Escape", "j", "k":
        page.keyboard.press(key)
    expect(example.locator(".sense.corrected")).to_contain_text(sense)
    example.locator(".sense").click()
    popover.get_by_text("Take the correction back").click()
    expect(example.locator(".sense:not(.corrected)")).to_contain_text("課税")


def test_keys_correct_a_sense_and_decide_no_candidate(page):
    popover, second = page.locator("#sense-popover"), page.locator("#card .sense").nth(1)
    page.keyboard.press("v")
    page.keyboard.press("r")
    page.keyboard.press("v")
    expect(second).to_have_attribute("aria-expanded", "true")
    expect(popover.locator("[aria-pressed=true]")).to_be_focused()
    sense = popover.locator("[data-key='2']").get_attribute("data-sense")
    page.keyboard.press("2")
    expect(second).to_have_class(re.compile("corrected"))
    expect(second).to_contain_text(sense)
    expect(popover).to_contain_text("Take the correction back")
    page.keyboard.press("u")
    expect(second).not_to_have_class(re.compile("corrected"))
    page.keyboard.press("Escape")
    expect(popover).to_be_hidden()
    expect(page.locator("#queue [data-term=炭素税]")).to_have_attribute("data-status", "undecided")


def test_the_pages_are_accessible(page):
    page.goto("/senses/ja/evaluations/")
    page.get_by_role("button", name="Evaluate").click()
    page.get_by_text("See the plot and the verbs").click(timeout=90_000)
    expect(page.locator(".precision-plot circle")).to_have_count(7)
    assert_accessible(page)
    paths = (
        "ja/ en/ ja/verbs/課す/ ja/resources/ ja/evaluations/ ja/thesauri/starter/ ja/thesauri/starter/?q=税"
    )
    for path in paths.split():
        assert page.goto(f"/senses/{path}").ok
        assert_accessible(page)
