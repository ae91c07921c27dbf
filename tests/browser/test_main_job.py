"""From the one-time link to an export, in a real browser with real workers."""

import json
import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import expect
from sudachipy import Dictionary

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
    expect(page.locator("#card .sense", has_text="開く")).to_contain_text("会や催しを行う")
    page.keyboard.press("a")
    expect(page.locator("#save-state")).to_have_text("All saved")
    page.get_by_role("link", name="Dictionary").click()
    expect(page.get_by_role("link", name="炭素税")).to_be_visible()

    page.get_by_role("link", name="Export", exact=True).first.click()
    with page.expect_navigation():
        page.select_option("#consumer", label="Sudachi")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download hibon-sudachi.csv").click()
    download.value.save_as(source := tmp_path / "user.csv")
    system, built = files("sudachidict_core") / "resources" / "system.dic", tmp_path / "user.dic"
    sudachipy = Path(sys.executable).with_name("sudachipy")
    subprocess.run([sudachipy, "ubuild", "-s", system, "-o", built, source], check=True)
    loaded = Dictionary(config=json.dumps({"userDict": [str(built)]}))
    for mode, tokens in (("C", ["炭素税", "を"]), ("A", ["炭素", "税", "を"])):
        assert [token.surface() for token in loaded.tokenizer(mode).tokenize("炭素税を")] == tokens


def test_dropping_a_table_and_choosing_its_column(hibon, open_page):
    hibon.add_admin()
    hibon.serve("--workers", "0")
    sign_in(page := open_page(hibon))
    page.goto("/upload/")
    dropped = page.evaluate_handle(
        """() => {
          const transfer = new DataTransfer();
          transfer.items.add(new File(["件名,内容\\n月面基地の件,政府は炭素税を導入する。\\n"], "表.csv"));
          return transfer;
        }"""
    )
    page.dispatch_event(".drop-zone", "drop", {"dataTransfer": dropped})
    expect(page.locator("#preview-text")).to_have_text("政府は炭素税を導入する。")
    page.select_option("#text_column", label="件名")
    expect(page.locator("#preview-text")).to_have_text("月面基地の件")
    page.click("#send")
    expect(page.get_by_text("No worker is running")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#live")).to_have_attribute("data-state", "cancelled")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#live")).to_have_attribute("data-state", "queued")
