"""What a term would be if it were entered now, from what the corpora and the analyser know of it."""

from collections.abc import Sequence

from curation.compounds.table import CandidateTable
from curation.corpora.columns import table_of
from curation.corpora.models import Corpus
from curation.dictionary.validation import MAX_LISTED, clean_entry, clean_spelling
from curation.formats.entry import Entry
from curation.language import language_of

_CORPORA_CONSULTED = 3


def draft(spelling: str, corpus: Corpus | None = None, parts: Sequence[str] = ()) -> Entry:
    """A candidate lends its parts and its other spellings. Without a corpus, the newest few are consulted."""
    spelling = clean_spelling(spelling)
    newest = Corpus.objects.analysed().filter(language=language_of(spelling))[:_CORPORA_CONSULTED]
    for table in map(table_of, [corpus] if corpus else newest):
        if (row := table.find(spelling)) is not None:
            return _from_candidate(table, row, spelling, parts)
    return clean_entry(Entry(spelling, tuple(parts), pos=""))


def _from_candidate(table: CandidateTable, row: int, spelling: str, parts: Sequence[str]) -> Entry:
    if not parts and table.term(row) == spelling:
        parts = table.parts(row)
    spellings = [written for written, _count in table.spellings(row)][:MAX_LISTED]
    if table.language == "en":
        # A capital that only starts a sentence or a heading is no other spelling.
        spellings = _first_of_each_case([spelling, *spellings])
    return clean_entry(Entry(spelling, tuple(parts), pos="", variants=tuple(spellings)))


def _first_of_each_case(spellings: Sequence[str]) -> list[str]:
    first: dict[str, str] = {}
    for spelling in spellings:
        first.setdefault(spelling.lower(), spelling)
    return list(first.values())
