"""From the one-time link to an export, in a real browser with real workers."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.processes import PASSWORD

REPORT = (
    "政府は炭素税の導入に向けて会議を開いた。\n炭素税に反対の声もある。\n月面基地を作る。月面基地に住む。"
)


def test_the_main_job(hibon, open_page, tmp_path):
    hibon.serve("--demo")
    link = re.search(r"http\S+/setup/\S+", hibon.log)[0]
    page = open_page(hibon)
    page.goto(link)
    assert_accessible(page)
    page.fill("[name=username]", "admin")
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#card h2")).to_be_visible(timeout=120_000)
    assert page.request.get(link).status == 404

    page = open_page(hibon)
    sign_in(page)
    page.goto("/upload/")
    page.set_input_files(
        "[name=file]", {"name": "報告.txt", "mimeType": "text/plain", "buffer": REPORT.encode("cp932")}
    )
    expect(page.locator("#preview-text")).to_contain_text("政府は炭素税")
    expect(page.locator("#name")).to_have_value("報告")
    assert_accessible(page)
    page.click("#send")
    expect(page.locator("#live")).to_have_attribute("data-state", "done")
    assert_accessible(page)
    page.get_by_role("link", name="Start reviewing").click()

    page.get_by_role("option", name="炭素税").click()
    expect(page.locator("#card mark").first).to_have_text("炭素税")
    page.keyboard.press("a")
    expect(page.locator("#save-state")).to_have_text("All saved")
