"""What every page under /exports/ shares."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from curation.dictionary.models import Dictionary
from curation.dictionary.releases.publishing import latest_number


def chosen_dictionary(request: HttpRequest) -> Dictionary:
    return Dictionary.objects.asked_for(request.GET)


def render_tab(request: HttpRequest, dictionary: Dictionary, template: str, **context: Any) -> HttpResponse:
    shared = {
        "dictionary": dictionary,
        "dictionaries": Dictionary.objects.order_by("pk").values_list("name", flat=True),
        "latest": latest_number(dictionary),
    }
    return render(request, template, shared | context)
