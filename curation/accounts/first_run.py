"""The link that creates the first admin. It stops working as soon as there is one."""

from django import forms
from django.contrib.auth import login
from django.contrib.auth.forms import BaseUserCreationForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from curation.accounts.access import public
from curation.accounts.models import Role, User
from curation.errors import NotFoundError


class FirstAdminForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}
        widgets = {"username": forms.TextInput({"autocomplete": "username"})}


def setup_path() -> str | None:
    if User.objects.filter(role=Role.ADMIN).exists():
        return None
    return reverse("setup", args=[salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:40]])


@public
@transaction.atomic
def setup(request: HttpRequest, secret: str) -> HttpResponse:
    if not constant_time_compare(request.path, setup_path() or ""):
        raise NotFoundError(_("This link has been used, or is not complete. Sign in instead."))
    form = FirstAdminForm(request.POST or None, instance=User(role=Role.ADMIN))
    if form.is_valid():
        login(request, form.save(), "django.contrib.auth.backends.ModelBackend")
        return redirect("review")
    return render(request, "accounts/setup.html", {"form": form})
