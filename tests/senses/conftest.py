import pytest

from curation.senses.tasks import ImportSenses, ImportThesaurus
from tests.senses.samples import BAG, LEAVE, SENSES, TAX, THESAURUS, table
from tests.support.jobs import finished


@pytest.fixture
def import_senses(db):
    return lambda text=SENSES, name="verbs": finished(ImportSenses.of(name, "ja", uploads=[table(text)]))


@pytest.fixture
def import_thesaurus(db):
    return lambda text=THESAURUS, name="nouns": finished(
        ImportThesaurus.of(name, "ja", uploads=[table(text)])
    )


@pytest.fixture
def installed(import_thesaurus, import_senses):
    assert (import_thesaurus().state, import_senses().state) == ("done", "done")


@pytest.fixture
def news(installed, make_corpus):
    return make_corpus(LEAVE + BAG, TAX, "県も炭素税を課した。")
