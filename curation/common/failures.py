"""How a failure is shown: as a page, or under /api/ in the API's one JSON shape."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from curation.errors import ConflictError, InputError, NotFoundError


class SupersededError(Exception):
    """What a request was reading has just been replaced. Asking again will work."""


def error_body(code: str, message: str, fields: Mapping[str, list[str]] | None = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, "fields": fields or {}}}


def status_and_code(error: InputError) -> tuple[int, str]:
    if isinstance(error, NotFoundError):
        return 404, "not_found"
    return (409, "conflict") if isinstance(error, ConflictError) else (400, "invalid")


def failure(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(error_body(code, message), status=status)
    return render(request, "error.html", {"status": status, "message": message}, status=status)


class InputErrorMiddleware(MiddlewareMixin):
    """Lets a view raise `InputError`. After a form, the message appears on the page that it came from."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, SupersededError):
            return HttpResponseRedirect(request.get_full_path(), preserve_request=True)
        if not isinstance(error, InputError):
            return None
        origin = request.headers.get("Referer")
        if (
            request.method == "POST"
            and origin
            and url_has_allowed_host_and_scheme(origin, request.get_host())
        ):
            messages.error(request, str(error))
            return redirect(origin)
        return failure(request, *status_and_code(error), str(error))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Django's own refusal of a method is a blank page."""
        if not isinstance(response, HttpResponseNotAllowed):
            return response
        page = failure(request, 405, "method_not_allowed", _("This address cannot be opened in this way."))
        page["Allow"] = response["Allow"]
        return page


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = _("Hibon does not answer to this host name. An admin can set HIBON_URL to its address.")
        return failure(request, 400, "invalid", message)
    return failure(request, 400, "invalid", _("The request was too large, or could not be understood."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _(
        "The form has expired, so nothing was changed. Go back, reload the page and try again. "
        "If this keeps happening, allow cookies, and have an admin check that HIBON_URL is this address."
    )
    return failure(request, 403, "csrf_failed", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 403, "permission_denied", _("Your role does not allow this. Ask an admin."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 404, "not_found", _("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Something went wrong on the server. Its log has the details.")
    if request.path.startswith("/api/"):
        return JsonResponse(error_body("server_error", message), status=500)
    # Without the request, since looking up its user may be what failed.
    return HttpResponse(render_to_string("error.html", {"status": 500, "message": message}), status=500)
