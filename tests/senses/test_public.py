"""Installing public resources, from a server of the test's own and from a folder."""

import tarfile
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from curation.senses import public
from curation.senses.models import Setup, Thesaurus
from curation.senses.tasks import InstallResources
from tests.senses.samples import SENSES, THESAURUS
from tests.support.apps import pages_as
from tests.support.jobs import finished


def download(name, path, text):
    digest = public.digest_of({f"{name}.csv": text.encode()})
    return public.Download(name.title(), "A university", "A licence", path, name, rf"{name}\.csv", digest)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """The folder that a local server offers in place of the public addresses."""
    nouns, verbs = download("nouns", "data/nouns.zip", THESAURUS), download("verbs", "data/verbs.csv", SENSES)
    monkeypatch.setitem(
        public.BUNDLES, "ja", public.Bundle("public-nouns", (nouns,), "public-verbs", (verbs,))
    )
    (folder := tmp_path / "data").mkdir()
    with zipfile.ZipFile(folder / "nouns.zip", "w") as archive:
        archive.writestr("nouns/nouns.csv", THESAURUS)
        archive.writestr("nouns/other.txt", "Not wanted.")
    (folder / "verbs.csv").write_text(SENSES)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HIBON_RESOURCES_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


def test_the_button_downloads_credits_and_makes_the_default(mirror, installed, admin, run_jobs):
    client = pages_as(admin)
    job = client.post("/senses/ja/install/").url
    run_jobs()
    setup = Setup.of("ja")
    assert (setup.thesaurus.name, setup.inventory.name) == ("public-nouns", "public-verbs")
    assert "Verbs: A university. A licence." in client.get(job).content.decode()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda path: path.write_text(SENSES + "\n"), "SHA-256"), (lambda path: path.unlink(), "404")],
)
def test_a_changed_or_missing_download_installs_nothing(mirror, installed, spoil, cause):
    spoil(mirror / "verbs.csv")
    job = finished(InstallResources.of("ja"))
    assert cause in job.error
    assert Setup.of("ja").inventory.name == "verbs"
    assert Thesaurus.objects.count() == 1


def test_a_folder_may_hold_the_downloads_or_repack_them(mirror, db, tmp_path):
    assert finished(InstallResources.of("ja", tmp_path)).state == "done"
    (mirror / "nouns.zip").write_text("Damaged.")
    assert "SHA-256" in finished(InstallResources.of("ja", tmp_path)).error
    (loose := tmp_path / "loose").write_text(THESAURUS)
    (deep := tmp_path / "some" / "where").mkdir(parents=True)
    with tarfile.open(deep / "Nouns-3.0.tar.xz", "w:xz") as archive:
        archive.add(loose, "dict/nouns.csv")
    assert finished(InstallResources.of("ja", tmp_path)).state == "done"
    assert "Verbs is not in" in finished(InstallResources.of("ja", deep)).error
