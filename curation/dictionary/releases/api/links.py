from typing import Any, cast

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from curation.accounts.access import user_of
from curation.accounts.models import Role, User
from curation.common.api import validated
from curation.dictionary.api.base import DictionaryView
from curation.dictionary.releases import links
from curation.dictionary.releases.api.exports import FILE_HEADERS, FILE_RESPONSES, ExportOptions
from curation.dictionary.releases.exports import Variant
from curation.dictionary.releases.models import ExportLink
from curation.dictionary.releases.responses import export_response
from curation.formats.exports import FORMATS


class NewLinkSerializer(ExportOptions):
    format = serializers.ChoiceField(list(FORMATS))
    name = serializers.CharField(default="", allow_blank=True, max_length=100, help_text="What polls it.")


class LinkSerializer(serializers.ModelSerializer[ExportLink]):
    user = serializers.CharField(source="user.username")

    class Meta:
        model = ExportLink
        fields = "id name release format layout char_filter user created revoked".split()


class MadeLinkSerializer(LinkSerializer):
    url = serializers.CharField(help_text="It holds the secret, and is never shown again.")

    class Meta(LinkSerializer.Meta):
        fields = [*LinkSerializer.Meta.fields, "url"]


class LinkView(DictionaryView):
    read_role = write_role = Role.ADMIN


@extend_schema(tags=["exports"])
class Links(LinkView):
    @extend_schema(responses=LinkSerializer(many=True))
    def get(self, request: Request, name: str) -> Response:
        """The export links, without their secrets."""
        page = self.paginate_queryset(self.dictionary.links.select_related("user"))
        return self.get_paginated_response(LinkSerializer(page, many=True).data)

    @extend_schema(request=NewLinkSerializer, responses={201: MadeLinkSerializer})
    def post(self, request: Request, name: str) -> Response:
        """Make a link that opens one export and nothing else."""
        given = validated(NewLinkSerializer, request.data)
        variant = Variant.named(given["format"], given.get("layout"), given.get("char_filter"))
        link, secret = links.create_link(
            self.dictionary, user_of(request), variant, given["release"], given["name"]
        )
        made = {**LinkSerializer(link).data, "url": links.address_of(request, secret)}
        return Response(made, 201, headers={"Cache-Control": "no-store"})


@extend_schema(tags=["exports"])
class LinkDetail(LinkView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, name: str, id: int) -> Response:
        """Revoke a link."""
        links.revoke(get_object_or_404(self.dictionary.links, pk=id))
        return Response(status=204)


class LinkAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ExportLink]:
        secret = request.query_params.get("key", "")
        # A failure's log record carries the request, which would print its query.
        request.META["QUERY_STRING"] = ""
        if link := links.find_link(secret):
            return link.user, link
        raise AuthenticationFailed(_("The link is unknown or has been revoked."))

    def authenticate_header(self, request: Request) -> str:
        return "Key"


class LinkScheme(OpenApiAuthenticationExtension):
    target_class = LinkAuthentication
    name = "exportLink"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "query", "name": "key"}


class LinkedExport(APIView):
    authentication_classes = [LinkAuthentication]
    permission_classes = [IsAuthenticated]

    @extend_schema(tags=["exports"], parameters=FILE_HEADERS, responses=FILE_RESPONSES)
    def get(self, request: Request) -> HttpResponse:
        """The export that a link opens. It answers HEAD and conditional requests too."""
        return export_response(request, links.export_of(cast(ExportLink, request.auth)))
