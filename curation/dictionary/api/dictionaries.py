from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from curation.accounts.models import Role
from curation.common.api import validated
from curation.dictionary.api.base import DictionaryView
from curation.dictionary.dictionaries import create_dictionary, describe, with_counts
from curation.dictionary.models import Dictionary


class DictionarySerializer(serializers.ModelSerializer[Dictionary]):
    name = serializers.CharField()
    accepted = serializers.IntegerField(read_only=True)
    disputed = serializers.IntegerField(read_only=True)

    class Meta:
        model = Dictionary
        fields = ["name", "description", "accepted", "disputed", "revision", "changed"]
        read_only_fields = ["revision", "changed"]


class DescriptionSerializer(serializers.Serializer[Any]):
    description = serializers.CharField(allow_blank=True, required=False)


def _shown(dictionary: Dictionary, status: int = 200) -> Response:
    return Response(DictionarySerializer(with_counts().get(pk=dictionary.pk)).data, status)


class Dictionaries(generics.ListAPIView[Dictionary]):
    """The dictionaries. A token that is limited to one sees only that one."""

    serializer_class = DictionarySerializer

    def get_permissions(self) -> Any:
        return [IsAuthenticated()] if self.request.method in SAFE_METHODS else super().get_permissions()

    def get_queryset(self) -> Any:
        only = getattr(self.request.auth, "dictionary", "")
        return with_counts().filter(name=only) if only else with_counts()

    @extend_schema(responses={201: DictionarySerializer})
    def post(self, request: Request) -> Response:
        """Create a dictionary. It cannot be renamed or deleted."""
        return _shown(create_dictionary(**validated(DictionarySerializer, request.data)), 201)


class DictionaryDetail(DictionaryView):
    write_role = Role.ADMIN
    serializer_class = DictionarySerializer

    def get(self, request: Request, name: str) -> Response:
        return _shown(self.dictionary)

    @extend_schema(request=DescriptionSerializer)
    def patch(self, request: Request, name: str) -> Response:
        given = validated(DescriptionSerializer, request.data)
        describe(self.dictionary, given.get("description", self.dictionary.description))
        return _shown(self.dictionary)
