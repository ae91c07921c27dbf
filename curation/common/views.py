"""The routes that belong to no app."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import resolve
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language as set_language
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from curation.common.failures import failure


class SchemaView(APIView):
    """Public, and made once, so that it needs no throttle."""

    authentication_classes = permission_classes = throttle_classes = ()
    schema = None

    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(_description(), content_type="application/json")


def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")


@csrf_exempt
def unknown_api_route(request: HttpRequest) -> HttpResponse:
    """Django would redirect an address that lacks its slash, and most clients then turn a POST into a GET."""
    if resolve(f"{request.path_info}/").url_name != "api-unknown":
        return failure(request, 404, "not_found", _("This address needs a slash at its end."))
    return failure(request, 404, "not_found", _("There is no such route. /api/docs/ lists them."))


@cache
def _description() -> Any:
    with translation.override("en"):
        return OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True), renderer_context={})
