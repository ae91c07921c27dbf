import shlex
from urllib.parse import unquote

import pytest
from selectolax.lexbor import LexborHTMLParser

from curation.dictionary.models import Dictionary
from curation.dictionary.releases.models import ExportFile
from tests.support.apps import pages_as


@pytest.mark.parametrize("name", ["it's $(id) & `x` {a,b} [1-2]", "<b>税</b>?#%".replace("/", "")])
def test_the_curl_line_is_safe_for_any_name(viewer, name):
    Dictionary.objects.create(name=name)
    pages = pages_as(viewer)
    page = LexborHTMLParser(pages.get("/exports/", {"dictionary": name, "consumer": "sudachi"}).text)
    *_, file, url = shlex.split(page.css_first("#curl").text())
    assert (file, unquote(url)) == (
        "hibon-sudachi.csv",
        f"http://testserver/api/v1/dictionaries/{name}/export/sudachi",
    )
    assert pages.get(url).status_code == 200
    assert pages.get(page.css_first(".lazy").attributes["hx-get"]).status_code == 200


@pytest.mark.parametrize("path", ["", "?consumer=csv", "releases/", "preview/", "links/"])
def test_no_page_waits_for_an_export(give, admin, path):
    give("accept", "炭素税")
    assert pages_as(admin).get(f"/exports/{path}").status_code == 200
    assert not ExportFile.objects.exists()


def test_an_editor_can_look_but_not_publish(editor, release):
    release()
    pages = pages_as(editor)
    assert pages.get("/exports/releases/main/1/").status_code == 200
    assert pages.get("/exports/links/").status_code == 403
    for path in ("releases/", "releases/main/1/latest/", "preview/", "links/", "links/1/revoke/"):
        assert pages.post(f"/exports/{path}").status_code == 403
