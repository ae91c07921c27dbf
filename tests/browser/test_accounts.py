from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.processes import PASSWORD


def test_an_admin_adds_a_user_who_makes_a_token(hibon, open_page):
    hibon.add_admin()
    hibon.serve("--workers", "0")
    sign_in(page := open_page(hibon))
    page.goto("/users/")
    page.get_by_label("Username").fill("second")
    page.get_by_label("First password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("second can now sign in.")
    assert_accessible(page)
    page.goto("/users/1/")
    assert_accessible(page)

    sign_in(page := open_page(hibon, color_scheme="dark"), "second")
    page.goto("/account/")
    page.get_by_label("What it is for").press("Enter")
    expect(page.get_by_label("Your new token")).to_be_focused()
    assert_accessible(page)
