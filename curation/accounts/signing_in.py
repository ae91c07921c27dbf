"""The sign-in page. django-axes counts the failures."""

from typing import Any

from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from curation.common.failures import failure


class SignInView(LoginView):
    template_name = "accounts/login.html"

    # One turn at SQLite's write lock rather than four, taken after the slow check of the password.
    @transaction.atomic
    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        self.request.session.clear_expired()
        return super().form_valid(form)


def locked_out(request: HttpRequest, *_details: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    message = _("Too many wrong passwords. Try again in %(minutes)d minutes, or ask an admin to reset yours.")
    response = failure(request, 429, "throttled", message % {"minutes": seconds // 60})
    response["Retry-After"] = seconds
    return response
