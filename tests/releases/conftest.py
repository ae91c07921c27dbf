import pytest

from curation.dictionary.decisions import decide
from curation.dictionary.releases.publishing import start_release
from curation.dictionary.validation import clean_entry
from curation.formats.entry import Entry
from tests.support.apps import api_as
from tests.support.jobs import finished


@pytest.fixture
def give(main, editor):
    def give_(verdict, *terms, user=editor):
        return decide(main, user, [clean_entry(Entry(term)) for term in terms], verdict)

    return give_


@pytest.fixture
def release(main, admin):
    def make(note=""):
        job = finished(start_release(main, admin, note))
        assert job.state == "done", job.error
        return job.result["release"]

    return make


@pytest.fixture
def get(viewer):
    """A request under the default dictionary, with the weakest token that a search system would hold."""
    api = api_as(viewer, read_only=True, dictionary="main")
    return lambda path, **headers: api.get(f"/api/v1/dictionaries/main/{path}", headers=headers)
