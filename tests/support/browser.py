"""Fixtures that drive Chromium."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.processes import PASSWORD

expect.set_options(timeout=30_000)


def sign_in(page, name="admin", path="/login/"):
    page.goto(path)
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def assert_accessible(page):
    found = Axe().run(page)
    assert found.violations_count == 0, f"{page.url}\n{found.generate_report()}"


@pytest.fixture(scope="module")
def chromium():
    """For one module at a time: while Playwright's event loop runs, Django refuses database calls."""
    path = os.environ.get("HIBON_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Needs Chromium on PATH or in HIBON_CHROMIUM.")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def open_page(chromium):
    """Each page has its own session. A script error, a CSP violation or an outside request fails the test."""
    contexts, faults = [], []

    def open_(site, **options):
        contexts.append(context := chromium.new_context(base_url=site.url, **options))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda sent: sent.url.startswith((site.url, "data:", "blob:")) or faults.append(sent.url),
        )
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not faults
