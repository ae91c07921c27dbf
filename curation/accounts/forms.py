"""The forms only collect what was typed. `users` and `tokens` check it."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.accounts.models import Role
from curation.accounts.tokens import dictionary_names
from curation.errors import FieldError

T = TypeVar("T")

_ROLES = _("Viewers read and export. Editors also decide and edit. Admins also manage corpora and users.")


def _password(label: Any, autocomplete: str = "new-password", help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=help_text)


def _new_password(label: Any) -> forms.CharField:
    return _password(label, help_text=_("At least 8 characters, and not a common password."))


class ActionForm(forms.Form):
    def submit(self, action: Callable[..., T], *arguments: Any) -> T | None:
        """Pass the fields to `action`. If it refuses one, the reason appears under that field."""
        if not self.is_valid():
            return None
        try:
            return action(*arguments, **self.cleaned_data)
        except FieldError as error:
            self.add_error(error.field, error.reason)
            return None


class NewUserForm(ActionForm):
    username = forms.CharField(label=_("Username"), widget=forms.TextInput({"autocomplete": "off"}))
    password = _new_password(_("First password"))
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, initial=Role.EDITOR, help_text=_ROLES)


class AccessForm(ActionForm):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, help_text=_ROLES)
    is_active = forms.BooleanField(
        label=_("Active"),
        required=False,
        help_text=_("A deactivated user cannot sign in or use tokens. Their decisions stay."),
    )


class ResetPasswordForm(ActionForm):
    password = _new_password(_("New password"))


class ChangePasswordForm(ActionForm):
    old_password = _password(_("Current password"), "current-password")
    password = _new_password(_("New password"))
    again = _password(_("New password again"))

    def clean(self) -> dict[str, Any]:
        again = self.cleaned_data.pop("again", None)
        if again is not None and again != self.cleaned_data.get("password"):
            self.add_error("again", _("The two passwords differ."))
        return self.cleaned_data


def _dictionaries() -> list[tuple[str, Any]]:
    return [("", _("Everything that I can open")), *((name, name) for name in dictionary_names())]


class TokenForm(ActionForm):
    name = forms.CharField(label=_("What it is for"), max_length=100, required=False)
    dictionary = forms.ChoiceField(label=_("Limit to a dictionary"), choices=_dictionaries, required=False)
    read_only = forms.BooleanField(label=_("Read-only"), required=False, initial=True)
