"""Conventions of the API."""

import json
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.metadata import SimpleMetadata
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import JSONParser
from rest_framework.serializers import BaseSerializer

MAX_JSON_BYTES = 10 * 2**20


class ObjectParser(JSONParser):
    """Takes only a JSON object whose text can be stored and quoted in an answer."""

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        body = stream.read(MAX_JSON_BYTES + 1)
        if len(body) > MAX_JSON_BYTES:
            raise ParseError(_("A JSON body can be at most 10 MB."))
        try:
            data = json.loads(body)
            # Fails on half of a surrogate pair, NaN and infinity.
            json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError) as error:
            raise ParseError(
                _("The body is not valid JSON in UTF-8: %(cause)s") % {"cause": error}
            ) from error
        if not isinstance(data, dict):
            raise ParseError(_("The body must be a JSON object."))
        return data


class Metadata(SimpleMetadata):
    """OPTIONS leaves a route's fields to the OpenAPI description."""

    def determine_actions(self, request: Any, view: Any) -> dict[str, Any]:
        return {}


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
