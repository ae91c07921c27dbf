"""Users and tokens.

No token can make a stronger one: a new token is its maker's own, a read-only token cannot POST, and one that
is limited to a dictionary opens none of these views.
"""

from typing import Any

from django.contrib.auth import update_session_auth_hash
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from curation.accounts import tokens, users
from curation.accounts.access import user_of
from curation.accounts.models import Role, Token, User
from curation.common.api import validated


class UserSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["id", "username", "role", "is_active", "last_login"]
        read_only_fields = fields


class PasswordSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(trim_whitespace=False, write_only=True)


class PasswordChangeSerializer(PasswordSerializer):
    old_password = serializers.CharField(trim_whitespace=False, write_only=True)


class NewUserSerializer(PasswordSerializer):
    username = serializers.CharField(max_length=150)
    role = serializers.ChoiceField(Role.choices, default=Role.EDITOR)


class UserAccessSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField(Role.choices)
    is_active = serializers.BooleanField()


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = ["id", "name", "read_only", "dictionary", "created"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.SerializerMethodField(help_text="The secret. It is never shown again.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]

    def get_token(self, token: Token) -> str:
        return self.context["secret"]


class OwnView(APIView):
    read_role = write_role = Role.VIEWER


class Account(OwnView):
    @extend_schema(responses=UserSerializer)
    def get(self, request: Request) -> Response:
        """The user who is asking."""
        return Response(UserSerializer(user_of(request)).data)


class OwnPassword(OwnView):
    @extend_schema(request=PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Change your password. Your other sessions end, and your tokens keep working."""
        users.change_password(user_of(request), **validated(PasswordChangeSerializer, request.data))
        _stay_signed_in(request, user_of(request))
        return Response(status=204)


class OwnTokens(OwnView, generics.ListAPIView[Token]):
    """Your tokens that are in force."""

    serializer_class = TokenSerializer
    queryset = tokens.in_force()

    def get_queryset(self) -> Any:
        return super().get_queryset().filter(user=self.request.user.pk)

    @extend_schema(responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make a token for yourself."""
        secret = tokens.create_token(user_of(request), **validated(TokenSerializer, request.data))
        token = Token.objects.get(digest=tokens.digest_of(secret))
        body = NewTokenSerializer(token, context={"secret": secret}).data
        return Response(body, status=201, headers={"Cache-Control": "no-store"})


class TokenDetail(OwnView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Revoke one of your tokens, or as an admin anyone's."""
        tokens.revoke(id, user_of(request))
        return Response(status=204)


class UserView(generics.GenericAPIView[User]):
    serializer_class = UserSerializer
    queryset = User.objects.order_by("pk")
    lookup_field = "id"


class UserList(UserView, generics.ListAPIView[User]):
    """Every user, deactivated ones too."""

    @extend_schema(request=NewUserSerializer, responses={201: UserSerializer})
    def post(self, request: Request) -> Response:
        """Create a user."""
        user = users.create_user(**validated(NewUserSerializer, request.data))
        return Response(UserSerializer(user).data, status=201)


class UserDetail(UserView, generics.RetrieveAPIView[User]):
    """A user."""

    @extend_schema(request=UserAccessSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Change a user's role, or deactivate them. The last admin cannot be removed."""
        users.update_user(
            user := self.get_object(), **validated(UserAccessSerializer, request.data, partial=True)
        )
        return Response(UserSerializer(user).data)


class UserPassword(UserView):
    @extend_schema(request=PasswordSerializer, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Reset a user's password. It ends their sessions, and lifts any lockout."""
        users.reset_password(user := self.get_object(), **validated(PasswordSerializer, request.data))
        _stay_signed_in(request, user)
        return Response(status=204)


class UserTokens(generics.ListAPIView[Token]):
    """A user's tokens that are in force."""

    serializer_class = TokenSerializer
    queryset = tokens.in_force()

    def get_queryset(self) -> Any:
        return super().get_queryset().filter(user=generics.get_object_or_404(User, pk=self.kwargs["id"]))


def _stay_signed_in(request: Request, changed: User) -> None:
    """A token's request has no session, and must not be given one."""
    if request.auth is None:
        update_session_auth_hash(request, changed)
