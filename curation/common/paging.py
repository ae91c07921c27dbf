from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def page_of(request: HttpRequest, items: Any, size: int) -> "Page[Any]":
    """The page that the address asks for, or the nearest one. `_pages.html` links to the others."""
    return Paginator(items, size).get_page(request.GET.get("page"))
