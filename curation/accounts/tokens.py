"""Issuing and checking API tokens."""

import hashlib
import secrets

from django.apps import apps
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from curation.accounts.models import Token, User
from curation.errors import FieldError, NotFoundError


def new_secret() -> str:
    return f"hibon_{secrets.token_urlsafe(32)}"


def digest_of(secret: str) -> str:
    """The secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def create_token(user: User, *, name: str = "", read_only: bool = False, dictionary: str = "") -> str:
    if dictionary and dictionary not in dictionary_names():
        raise FieldError("dictionary", _("There is no dictionary called “%(name)s”.") % {"name": dictionary})
    secret = new_secret()
    user.tokens.create(name=name, digest=digest_of(secret), read_only=read_only, dictionary=dictionary)
    return secret


def dictionary_names() -> list[str]:
    # By name, since the dictionary app imports this one.
    return list(
        apps.get_model("dictionary", "Dictionary").objects.order_by("name").values_list("name", flat=True)
    )


def in_force() -> QuerySet[Token]:
    return Token.objects.filter(revoked=None).order_by("-pk")


def revoke(token_id: int, by: User) -> Token:
    """Users revoke their own tokens, and admins anyone's."""
    token = (Token.objects if by.is_admin else by.tokens).filter(pk=token_id).first()
    if token is None:
        raise NotFoundError(_("You have no such token."))
    token.revoked = token.revoked or timezone.now()
    token.save(update_fields=["revoked"])
    return token


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        valid = in_force().filter(user__is_active=True).select_related("user")
        token = valid.filter(digest=digest_of(key)).first()
        if token is None:
            raise AuthenticationFailed(_("The token is unknown or has been revoked."))
        return token.user, token
