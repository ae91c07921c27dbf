import os

import pytest
from hypothesis import settings

from curation.errors import InputError
from curation.language.english.pipeline import pipeline

pytest_plugins = [
    "tests.support.apps",
    "tests.support.processes",
    "tests.support.servers",
    "tests.support.browser",
]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test can ask for, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def english():
    try:
        pipeline()
    except InputError as error:
        pytest.skip(str(error))


def pytest_itemcollected(item):
    if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
        item.add_marker("django_orm")
