from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin


class HealthMiddleware(MiddlewareMixin):
    """Answers /healthz ahead of the checks on host and scheme, as a probe knows only an IP address."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return JsonResponse({"status": "ok"}) if request.path in ("/healthz", "/healthz/") else None
