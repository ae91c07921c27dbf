import pytest

from curation.senses.tasks import ImportSenses, ImportThesaurus
from tests.senses.samples import BAG, LEAVE, SENSES, TAX, THESAURUS, table


@pytest.fixture
def finish(run_jobs):
    def finish_(job):
        run_jobs()
        job.refresh_from_db()
        return job

    return finish_


@pytest.fixture
def import_senses(finish):
    return lambda text=SENSES, name="verbs": finish(ImportSenses.of(name, "ja", uploads=[table(text)]))


@pytest.fixture
def import_thesaurus(finish):
    return lambda text=THESAURUS, name="nouns": finish(ImportThesaurus.of(name, "ja", uploads=[table(text)]))


@pytest.fixture
def installed(import_thesaurus, import_senses):
    assert (import_thesaurus().state, import_senses().state) == ("done", "done")


@pytest.fixture
def news(installed, make_corpus):
    return make_corpus(LEAVE + BAG, TAX, "県も炭素税を課した。")
