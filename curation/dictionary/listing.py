"""Searching, filtering and sorting a dictionary's terms, for its page and for the API."""

from dataclasses import dataclass
from itertools import pairwise

from django.db.models import Count, QuerySet
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import Dictionary, Status, Term
from curation.dictionary.terms import searchable

SORTS = {"kana": _("Kana order"), "recent": _("Recently changed")}
# After the sort key come the other columns of its index, so that the database need not sort.
_ORDERINGS = {
    "kana": ("sort_key", "readings_confirmed", "discarded", "language", "pk"),
    "recent": ("-revision", "-pk"),
}

# Each row of the kana index with the sort keys that bound it. Terms without a reading are at either end.
_STARTS = {"A": "\x01", **dict(zip("あかさたなはまやらわ", "アカサタナハマヤラワ", strict=True)), "他": "ヴ"}
KANA_ROWS = dict(
    zip(_STARTS, pairwise([*(each.encode() for each in _STARTS.values()), b"\xff"]), strict=True)
)


@dataclass(frozen=True)
class Listing:
    dictionary: Dictionary
    # Empty for every status.
    status: str = ""
    q: str = ""
    row: str = ""
    unconfirmed: bool = False
    sort: str = "kana"

    def terms(self) -> QuerySet[Term]:
        terms = self._filtered().filter(status=self.status) if self.status else self._filtered()
        if self.status in ("", Status.UNDECIDED):
            terms = terms.filter(discarded=False)
        return terms.order_by(*_ORDERINGS[self.sort])

    def counts(self) -> dict[str, int]:
        """How many terms of each status pass the other filters."""
        # Naming every status lets a row of the kana index be read from the database's index.
        shown = self._filtered().filter(discarded=False, status__in=Status.values)
        return dict.fromkeys(Status.values, 0) | dict(shown.values_list("status").annotate(count=Count("*")))

    def _filtered(self) -> QuerySet[Term]:
        terms = self.dictionary.terms.all()
        for word in self.q.split()[:5]:
            terms = terms.filter(search_text__contains=searchable(word))
        if self.row:
            terms = terms.filter(sort_key__gte=KANA_ROWS[self.row][0], sort_key__lt=KANA_ROWS[self.row][1])
        if self.unconfirmed:
            terms = terms.filter(readings_confirmed=False, language="ja")
        return terms
