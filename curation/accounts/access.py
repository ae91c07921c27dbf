"""Who may open a page. A page that does not say is for admins only."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from curation.accounts.models import Role, User

View = Callable[..., HttpResponseBase]
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


def allow(read: Role | None, write: Role | None = None) -> Callable[[View], View]:
    """The least role that may GET the page, and that may POST to it if that is more. None is anyone."""

    def mark(view: View) -> View:
        @wraps(view)
        def marked(*args: Any, **kwargs: Any) -> HttpResponseBase:
            return view(*args, **kwargs)

        marked.roles = read, write or read  # type: ignore[attr-defined]
        return marked

    return mark


public = allow(None)


def user_of(request: Any) -> User:
    """The user of a request that has passed the access check."""
    return cast(User, request.user)


class RoleMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: View, *arguments: Any) -> HttpResponse | None:
        if hasattr(view, "cls"):
            # An API view, which knows tokens as well as sessions and is guarded by RolePermission.
            return None
        read, write = getattr(view, "roles", (Role.ADMIN, Role.ADMIN))
        role = read if request.method in SAFE_METHODS else write
        if role is None:
            return None
        if not request.user.is_authenticated:
            # A script must see a failure, and not take the sign-in page for what it asked for.
            is_script = "X-Requested-With" in request.headers or "HX-Request" in request.headers
            return HttpResponse(status=401) if is_script else redirect_to_login(request.get_full_path())
        if not request.user.has_role(role):
            raise PermissionDenied
        return None
