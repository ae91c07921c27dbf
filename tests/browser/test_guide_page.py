import json

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in

TEXTS = ["地球温暖化と炭素税。", "地球温暖化で炭素税と氷河の話になる。", "サッカーくじを買う。"]


def test_searching_by_keyboard(hibon, open_page):
    corpus = hibon.folder / "news.jsonl"
    corpus.write_text("\n".join(json.dumps({"text": text}) for text in TEXTS))
    hibon.run("ingest", corpus, "--corpus", "news", "--skip-senses")
    hibon.add_admin()
    hibon.serve("--workers", "0")
    hibon.api("POST", "dictionaries/main/decisions/", json={"term": "炭素税", "verdict": "accept"})
    page = open_page(hibon)
    sign_in(page)
    page.goto("/guide/")
    assert_accessible(page)

    expect(page.locator("[name=q]")).to_be_focused()
    page.keyboard.insert_text("地球温暖化")
    page.keyboard.press("Enter")
    expect(page.locator("a.lost")).to_have_count(2)
    assert_accessible(page)

    page.locator("[aria-labelledby=plain] a").last.focus()
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="炭素税")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("[name=q]")).to_have_value("炭素税")
