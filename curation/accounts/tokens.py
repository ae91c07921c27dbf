"""Issuing and checking API tokens."""

import hashlib
import secrets

from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from curation.accounts.models import Token, User


def new_secret() -> str:
    return f"hibon_{secrets.token_urlsafe(32)}"


def digest_of(secret: str) -> str:
    """The secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def create_token(user: User, *, name: str = "", read_only: bool = False, dictionary: str = "") -> str:
    secret = new_secret()
    user.tokens.create(name=name, digest=digest_of(secret), read_only=read_only, dictionary=dictionary)
    return secret


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        valid = Token.objects.filter(revoked=None, user__is_active=True).select_related("user")
        token = valid.filter(digest=digest_of(key)).first()
        if token is None:
            raise AuthenticationFailed(_("The token is unknown or has been revoked."))
        return token.user, token
