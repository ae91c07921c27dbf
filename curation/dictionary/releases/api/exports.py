from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.common.api import validated
from curation.dictionary.api.base import DictionaryView
from curation.dictionary.releases import feed
from curation.dictionary.releases.exports import LIVE, RELEASE_PATTERN, Export, Variant, omissions_of
from curation.dictionary.releases.responses import export_response
from curation.formats.exports import CHAR_FILTERS, FORMATS

_LAYOUTS = "; ".join(f"`{each.name}`: {', '.join(each.layouts)}" for each in FORMATS.values() if each.layouts)
_FILTERED = ", ".join(f"`{each.name}`" for each in FORMATS.values() if each.char_filters)
_FORMAT = OpenApiParameter("format", str, OpenApiParameter.PATH, enum=list(FORMATS))
FILE_HEADERS = [
    OpenApiParameter(name, kind, OpenApiParameter.HEADER, description=description, response=[200, 304])
    for name, kind, description in (
        ("ETag", str, "The file's SHA-256. Send it back as If-None-Match."),
        ("Last-Modified", str, "Send it back as If-Modified-Since."),
        ("Hibon-Omitted", int, "How many spellings this format had to leave out."),
        ("Hibon-Release", str, "The release's number, or `live`."),
    )
]
FILE_RESPONSES: dict[Any, Any] = {
    **{(200, each.content_type.split(";")[0]): OpenApiTypes.ANY for each in FORMATS.values()},
    304: OpenApiResponse(description="The file has not changed."),
}


class ExportOptions(serializers.Serializer[Any]):
    release = serializers.RegexField(
        RELEASE_PATTERN, default=LIVE, help_text="A number, `latest`, or `live` for what is accepted now."
    )
    layout = serializers.CharField(required=False, help_text=f"The first is the default. {_LAYOUTS}.")
    char_filter = serializers.ChoiceField(
        list(CHAR_FILTERS), required=False, help_text=f"For {_FILTERED}: the filter before your tokenizer."
    )


class OmissionSerializer(serializers.Serializer[Any]):
    term = serializers.CharField(help_text="The headword, variant or synonym.")
    reason = serializers.CharField()


class ExportView(DictionaryView):
    def export(self, format: str) -> Export:
        given = validated(ExportOptions, self.request.query_params)
        variant = Variant.named(format, given.get("layout"), given.get("char_filter"))
        return Export.of(self.dictionary, variant, given["release"])


@extend_schema(tags=["exports"])
class Download(ExportView):
    @extend_schema(parameters=[_FORMAT, ExportOptions, *FILE_HEADERS], responses=FILE_RESPONSES)
    def get(self, request: Request, name: str, format: str) -> HttpResponse:
        """The accepted terms as a file. It answers HEAD and conditional requests too."""
        return export_response(request, self.export(format))


@extend_schema(tags=["exports"])
class Omissions(ExportView):
    @extend_schema(parameters=[_FORMAT, ExportOptions], responses=OmissionSerializer(many=True))
    def get(self, request: Request, name: str, format: str) -> Response:
        """What an export leaves out, and why."""
        page = self.paginate_queryset(omissions_of(self.export(format).file("omissions")))
        return self.get_paginated_response(OmissionSerializer(page, many=True).data)


class FeedOptions(serializers.Serializer[Any]):
    cursor = serializers.CharField(default="0-0", help_text="From the last answer. Without it, every term.")
    limit = serializers.IntegerField(default=1000, min_value=1, max_value=5000)


class ExportedTermSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    term = serializers.CharField()
    language = serializers.CharField()
    parts = serializers.ListField(child=serializers.CharField())
    readings = serializers.ListField(child=serializers.CharField(allow_blank=True))
    pos = serializers.CharField()
    variants = serializers.ListField(child=serializers.CharField())
    synonyms = serializers.ListField(child=serializers.CharField())
    definition = serializers.CharField(allow_blank=True)
    note = serializers.CharField(allow_blank=True)
    citations = serializers.ListField(child=serializers.CharField())


class FeedItemSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    term = serializers.CharField()
    change = serializers.ChoiceField(["put", "remove"])
    entry = ExportedTermSerializer(allow_null=True, help_text="As in the `json` export. Null for a removal.")


class FeedSerializer(serializers.Serializer[Any]):
    results = FeedItemSerializer(many=True)
    cursor = serializers.CharField(help_text="Keep it for the next request.")
    more = serializers.BooleanField(help_text="Whether to ask again at once.")


@extend_schema(tags=["exports"])
class Changes(DictionaryView):
    @extend_schema(parameters=[FeedOptions], responses=FeedSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Changes to the live export, removals included. Apply them by `id`; one may come twice."""
        given = validated(FeedOptions, request.query_params)
        return Response(feed.changes_after(self.dictionary, **given)._asdict())
