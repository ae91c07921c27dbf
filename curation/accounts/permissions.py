"""Who may call the API."""

from typing import TYPE_CHECKING

from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from curation.accounts.models import Role, Token

if TYPE_CHECKING:
    from rest_framework.views import APIView


class RolePermission(BasePermission):
    """A view names its `read_role` and `write_role`, and is otherwise for admins only.

    A view with `within_dictionary` also accepts a token that is limited to the dictionary in its address.
    """

    def has_permission(self, request: Request, view: "APIView") -> bool:
        if not request.user.is_authenticated:
            return False
        reading = request.method in SAFE_METHODS
        if isinstance(token := request.auth, Token):
            dictionary = view.kwargs.get("name") if getattr(view, "within_dictionary", False) else None
            if (token.read_only and not reading) or token.dictionary not in ("", dictionary):
                return False
        return request.user.has_role(getattr(view, "read_role" if reading else "write_role", Role.ADMIN))
