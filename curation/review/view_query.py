"""Reading a view from a query string, for the pages and the API alike."""

from typing import Any

from rest_framework import serializers

from curation.compounds.ranking import ORDERS
from curation.dictionary.models import DEFAULT_DICTIONARY
from curation.errors import FieldError
from curation.review.view import ASIDE_CHOICES, STATUS_CHOICES, TREND_CHOICES, View


def view_from(query: Any) -> View:
    given = ViewSerializer(data={name: value for name, value in query.items() if value.strip()})
    if not given.is_valid():
        field, reasons = next(iter(given.errors.items()))
        raise FieldError(field, " ".join(reasons))
    return View(**{name: value for name, value in given.validated_data.items() if name != "dictionary"})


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
    appended = serializers.BooleanField(required=False, help_text="Only what is new in the latest upload.")
    trend = serializers.ChoiceField(
        list(TREND_CHOICES), required=False, help_text="Needs a reference corpus."
    )
