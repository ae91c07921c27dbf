"""A view of the queue: an order and some filters. It lives in the address."""

from dataclasses import dataclass, fields
from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from curation.compounds.filters import Aside
from curation.compounds.ranking import ORDERS
from curation.dictionary.models import DEFAULT_DICTIONARY, Status
from curation.errors import FieldError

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
    trend: str = ""

    @classmethod
    def from_query(cls, query: Any) -> "View":
        given = ViewSerializer(data={name: value for name, value in query.items() if value != ""})
        if not given.is_valid():
            field, reasons = next(iter(given.errors.items()))
            raise FieldError(field, " ".join(reasons))
        return cls(**{name: value for name, value in given.validated_data.items() if name != "dictionary"})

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


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, max_length=200, help_text=help_text)


def _count(help_text: str, lowest: int = 1, highest: int = 10**9) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, min_value=lowest, max_value=highest, help_text=help_text)


class ViewSerializer(serializers.Serializer[Any]):
    dictionary = serializers.CharField(default=DEFAULT_DICTIONARY, help_text="Whose decisions to leave out.")
    order = serializers.ChoiceField(ORDERS, required=False)
    q = _text("The spelling holds this text.")
    word = _text("One of the parts is this word, in any spelling.")
    first = _text("The first part is this word.")
    last = _text("The last part is this word.")
    length = _count("The number of parts.", 2, 4)
    min_frequency = _count("By default 3, or 2 in a small corpus, or 1 where that would show nothing.")
    max_frequency = _count("The most occurrences.")
    status = serializers.ChoiceField(
        list(STATUS_CHOICES), required=False, help_text="By default `undecided`."
    )
    aside = serializers.ChoiceField(
        list(ASIDE_CHOICES), required=False, help_text="What was set aside, or why."
    )
    unknown = serializers.BooleanField(required=False, help_text="Only what the analyser's dictionary lacks.")
    trend = serializers.ChoiceField(
        list(TREND_CHOICES), required=False, help_text="Needs a reference corpus."
    )
