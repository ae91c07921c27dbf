"""Searching, filtering and sorting a dictionary's terms, for its page and for the API."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import Dictionary, Status, Term
from curation.dictionary.terms import searchable

SORTS = {"kana": _("Kana order"), "recent": _("Recently changed")}
# After the sort key come the other columns of its index, so that the database need not sort.
_ORDERINGS = {
    "kana": ("status", "sort_key", "readings_confirmed", "discarded", "language", "pk"),
    "recent": ("-revision", "-pk"),
}
_MOST_WORDS = 5
_FEW = 2000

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
        """In kana order, terms of every status come a status at a time."""
        terms = self._filtered.filter(status=self.status) if self.status else self._filtered
        if self.status in ("", Status.UNDECIDED):
            terms = terms.filter(discarded=False)
        return terms.order_by(*_ORDERINGS[self.sort])

    def counts(self) -> dict[str, int]:
        """How many terms of each status pass the other filters."""
        # Naming every status lets a row of the kana index be read from the database's index.
        shown = self._filtered.filter(discarded=False, status__in=Status.values)
        return dict.fromkeys(Status.values, 0) | dict(shown.values_list("status").annotate(count=Count("*")))

    @cached_property
    def _filtered(self) -> QuerySet[Term]:
        terms = self.dictionary.terms.all()
        if words := self.q.split()[:_MOST_WORDS]:
            terms = terms.filter(*(Q(search_text__contains=searchable(word)) for word in words))
            # One pass in the order of storage is several times quicker than two in kana order.
            found = list(terms.order_by("revision").values_list("pk", flat=True)[: _FEW + 1])
            if len(found) <= _FEW:
                terms = Term.objects.filter(pk__in=found)
        if self.row:
            terms = terms.filter(sort_key__gte=KANA_ROWS[self.row][0], sort_key__lt=KANA_ROWS[self.row][1])
        if self.unconfirmed:
            terms = terms.filter(readings_confirmed=False).exclude(language="en")
        return terms
