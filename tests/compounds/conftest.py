import pytest

from curation.compounds.runs import Runs
from curation.compounds.scoring import score_candidates
from curation.compounds.table import CandidateTable
from curation.compounds.tokens import Passage, Tokens
from curation.language import noun_analyser


@pytest.fixture
def runs_of():
    def make(*documents, language="ja"):
        analyser = noun_analyser(language)
        tokens = Tokens.of([Passage(n, n, text) for n, text in enumerate(documents)], analyser)
        return Runs(tokens, analyser, analyser.STOP_WORDS)

    return make


@pytest.fixture
def table_of(runs_of):
    def make(*documents, language="ja", pooled=None):
        return CandidateTable(score_candidates(runs_of(*documents, language=language), pooled), language)

    return make
