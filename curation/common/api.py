"""Conventions of the API."""

from collections.abc import Mapping
from typing import Any

from rest_framework.pagination import PageNumberPagination
from rest_framework.serializers import BaseSerializer


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


def validated(serializer: type[BaseSerializer[Any]], data: Any, **options: Any) -> Mapping[str, Any]:
    checked = serializer(data=data, **options)
    checked.is_valid(raise_exception=True)
    return checked.validated_data
