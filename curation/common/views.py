"""The routes that belong to no app."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.i18n import set_language as set_language
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation


def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


class SchemaView(SpectacularAPIView):
    content_negotiation_class = DefaultContentNegotiation


class DocsView(SpectacularSwaggerSplitView):
    pass
