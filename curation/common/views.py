"""The routes that belong to no app."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.i18n import set_language as set_language
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView


def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


class SchemaView(SpectacularAPIView):
    pass


class DocsView(SpectacularSwaggerSplitView):
    pass
