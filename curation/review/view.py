"""A view of the queue: an order and some filters. It lives in the address."""

from dataclasses import dataclass, fields
from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext_lazy as _

from curation.compounds.filters import Aside
from curation.dictionary.models import Status

ORDER_LABELS = {
    "rounds": _("Rounds"),
    "mediocrity": _("Strict mediocrity"),
    "learned": _("Learned"),
    "frequency": _("Frequency"),
    "llr": _("Log-likelihood"),
    "pmi": "PMI",
    "logdice": "logDice",
    "cvalue": "C-value",
    "flr": "FLR",
    "keyness": _("Keyness"),
}
ASIDE_LABELS = {
    Aside.FRAGMENT: _("Fragment of a longer compound"),
    Aside.NAME: _("Holds a name"),
    Aside.NUMERAL: _("Holds a numeral or a counter"),
    Aside.ADVERBIAL: _("Holds an adverbial noun"),
    Aside.STOP_WORD: _("Holds a stop word"),
    Aside.DEBRIS: _("Holds a lone kana or a symbol"),
    Aside.INCOMPLETE: _("Starts or ends with a dependent word"),
    Aside.RESPLIT: _("Another split of a listed compound"),
}
ASIDE_CHOICES = {
    "hide": _("Hide them"),
    "include": _("Include them"),
    "only": _("Only those"),
    **{reason.name.lower(): label for reason, label in ASIDE_LABELS.items()},
}
STATUS_CHOICES = {**{s.value: s.label for s in Status if s != Status.MERGED}, "any": _("Any")}
TREND_CHOICES = {"new": _("New: not in the reference"), "rising": _("Rising: much commoner here")}


@dataclass(frozen=True)
class View:
    order: str = "rounds"
    q: str = ""
    word: str = ""
    first: str = ""
    last: str = ""
    length: int | None = None
    min_frequency: int | None = None
    max_frequency: int | None = None
    status: str = Status.UNDECIDED.value
    aside: str = "hide"
    unknown: bool = False
    appended: bool = False
    trend: str = ""

    def parameters(self) -> dict[str, Any]:
        """Only what differs from the default."""
        return {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) != f.default}

    def query(self) -> str:
        return urlencode(self.parameters())

    @property
    def is_search(self) -> bool:
        return bool(self.q or self.word or self.first or self.last)

    @property
    def filter_count(self) -> int:
        return len(self.parameters().keys() - {"order", "q"})
