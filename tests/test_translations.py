import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import translation
from rest_framework.exceptions import Throttled
from rest_framework.fields import BooleanField

from curation.common.api_errors import handle_exception
from curation.corpora import operations
from tests.support.apps import api_as, pages_as

ROOT = Path(__file__).parent.parent
CATALOGUE = Path("curation/locale/ja/LC_MESSAGES/django.po")
PLACEHOLDER = re.compile(r"%\(\w+\)[a-z]|\{\w+\}")
JAPANESE = {"Accept-Language": "ja"}


def read(path, reader=read_po):
    """{(context, English): Japanese}. A fuzzy translation is never shown, so it counts as empty."""

    def first(text):
        return text if isinstance(text, str) else text[0]

    with path.open("rb") as file:
        catalogue = reader(file)
    return {
        (message.context or "", first(message.id)): "" if message.fuzzy else first(message.string)
        for message in catalogue
        if message.id
    }


@pytest.fixture(autouse=True)
def _forget_the_last_request_language():
    yield
    translation.deactivate()


def test_every_message_in_the_source_is_translated(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("Extracting the messages needs GNU gettext.")
    for folder in ("curation", "templates"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", "locale")
        )
    # With no settings, makemessages writes to ./locale and leaves the real catalogue alone.
    (tmp_path / "locale").mkdir()
    command = [sys.executable, "-m", "django", "makemessages", "--locale", "ja"]
    subprocess.run(
        command, cwd=tmp_path, env={"PATH": str(Path(shutil.which("xgettext")).parent)}, check=True
    )

    extracted = read(tmp_path / CATALOGUE.relative_to("curation"))
    translated = {key for key, japanese in read(ROOT / CATALOGUE).items() if japanese}
    assert set(extracted) == translated, "Run “make messages”, translate, and run it again."


def test_translations_keep_their_placeholders():
    for (_, english), japanese in read(ROOT / CATALOGUE).items():
        assert set(PLACEHOLDER.findall(japanese)) == set(PLACEHOLDER.findall(english)), english


def test_the_compiled_catalogue_is_up_to_date():
    assert read(ROOT / CATALOGUE.with_suffix(".mo"), read_mo) == read(ROOT / CATALOGUE)


def test_a_page_follows_the_browser_language(editor):
    page = pages_as(editor).get("/corpora/", headers=JAPANESE).text
    assert '<html lang="ja"' in page
    assert "コーパスはまだありません" in page


def test_api_errors_follow_the_client_language(editor):
    error = api_as(editor).get("/api/v1/corpora/missing/", headers=JAPANESE)
    assert "「missing」というコーパスはありません。" in error.text


def test_errors_that_the_rest_framework_leaves_in_english_are_japanese():
    with translation.override("ja"):
        assert str(BooleanField.default_error_messages["invalid"]) == "trueかfalseを指定してください。"
        assert "30秒後" in handle_exception(Throttled(wait=30), {}).data["error"]["message"]


@pytest.mark.django_db
def test_the_language_switch_overrides_the_browser():
    client = Client(headers=JAPANESE)
    for language, word, other in [("en", "Sign in", "ログイン"), ("ja", "ログイン", "Sign in")]:
        page = client.post("/language/", {"language": language, "next": "/login/"}, follow=True).text
        assert word in page
        assert other not in page


@pytest.mark.parametrize(
    ("starter", "worker", "reason"), [("ja", "en", "ファイルが空"), ("en", "ja", "The file is empty")]
)
def test_a_job_fails_in_the_language_of_whoever_started_it(run_jobs, starter, worker, reason):
    with translation.override(starter):
        job = operations.create("news", "ja", uploads=[SimpleUploadedFile("blank.txt", b"\n")])
    with translation.override(worker):
        run_jobs()
    job.refresh_from_db()
    assert job.state == "failed"
    assert reason in job.error
