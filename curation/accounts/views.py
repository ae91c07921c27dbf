from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from curation.accounts import forms, tokens, users
from curation.accounts.access import allow, user_of
from curation.accounts.models import Role, User


@allow(Role.VIEWER)
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    password_form = forms.ChangePasswordForm(_posted(request, "password"))
    password_form.submit(users.change_password, user)
    if password_form.is_valid():
        update_session_auth_hash(request, user)
        messages.success(request, _("Your password is changed, and your other sessions have ended."))
        return redirect("account")
    token_form = forms.TokenForm(_posted(request, "token"))
    # Shown in this response, since a redirect would have to store it somewhere.
    secret = token_form.submit(tokens.create_token, user)
    context = {
        "password_form": password_form,
        "token_form": forms.TokenForm() if secret else token_form,
        "secret": secret,
        "tokens": tokens.in_force().filter(user=user),
    }
    return render(request, "accounts/account.html", context)


@allow(Role.VIEWER)
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    token = tokens.revoke(pk, user_of(request))
    messages.success(request, _("The token “%(name)s” is revoked.") % {"name": token})
    return redirect("account") if token.user_id == request.user.pk else redirect("user", token.user_id)


@allow(Role.ADMIN)
def user_list(request: HttpRequest) -> HttpResponse:
    form = forms.NewUserForm(_posted(request, "create"))
    if user := form.submit(users.create_user):
        messages.success(request, _("%(name)s can now sign in.") % {"name": user.username})
        return redirect("users")
    people = User.objects.annotate(token_count=Count("tokens", filter=Q(tokens__revoked=None)))
    context = {"form": form, "people": people.order_by("-is_active", "username")}
    return render(request, "accounts/users.html", context)


@allow(Role.ADMIN)
def user_detail(request: HttpRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    current = {"role": person.role, "is_active": person.is_active}
    access_form = forms.AccessForm(_posted(request, "access"), initial=current)
    access_form.submit(users.update_user, person)
    password_form = forms.ResetPasswordForm(_posted(request, "password"))
    password_form.submit(users.reset_password, person)
    if access_form.is_valid() or password_form.is_valid():
        update_session_auth_hash(request, person)
        messages.success(request, _("The changes to %(name)s are saved.") % {"name": person.username})
        return redirect("account" if person == request.user and not person.is_admin else "users")
    context = {
        "person": person,
        "access_form": access_form,
        "password_form": password_form,
        "tokens": tokens.in_force().filter(user=person),
    }
    return render(request, "accounts/user.html", context)


def _posted(request: HttpRequest, form: str) -> Any:
    """The data for one of a page's forms, if that is the one that was sent."""
    return request.POST if request.POST.get("form") == form else None
