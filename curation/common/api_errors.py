"""Every API failure in one JSON shape."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, views
from rest_framework.response import Response

from curation.common.failures import error_body, status_and_code
from curation.common.throttling import stranger_wait
from curation.errors import FieldError, InputError


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        status, code = status_and_code(error)
        fields = {error.field: [error.reason]} if isinstance(error, FieldError) else {}
        return Response(error_body(code, str(error), fields), status=status)
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    is_stranger = isinstance(error, exceptions.NotAuthenticated | exceptions.AuthenticationFailed)
    if is_stranger and (seconds := stranger_wait(context["request"])):
        error = exceptions.Throttled(seconds)
    response = views.exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        details = error.detail if isinstance(error.detail, dict) else {"non_field_errors": error.detail}
        fields = {str(name): _messages(detail) for name, detail in details.items()}
        message = " ".join(f"{name}: {' '.join(reasons)}" for name, reasons in fields.items())
        response.data = error_body("invalid", message, fields)
    elif isinstance(error, exceptions.Throttled):
        # The framework's own message gives the wait in English, whatever the language.
        message = _("Too many requests. Try again in %(seconds)s s.") % {"seconds": response["Retry-After"]}
        response.data = error_body("throttled", message)
    else:
        detail = response.data["detail"]
        response.data = error_body(detail.code, str(detail))
    return response


def _messages(detail: Any) -> list[str]:
    if isinstance(detail, str):
        return [str(detail)]
    nested = detail.values() if isinstance(detail, dict) else detail
    return [message for inner in nested for message in _messages(inner)]
