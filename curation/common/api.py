"""Conventions of the API."""

from collections.abc import Mapping
from typing import Any

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.serializers import BaseSerializer


class AnyAccept(DefaultContentNegotiation):
    """A route has one kind of answer, whatever the client says that it accepts."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


def validated(serializer: type[BaseSerializer[Any]], data: Any, **options: Any) -> Mapping[str, Any]:
    checked = serializer(data=data, **options)
    checked.is_valid(raise_exception=True)
    return checked.validated_data
