from functools import cached_property
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.generics import GenericAPIView

from curation.accounts.models import Role
from curation.corpora.models import Corpus
from curation.dictionary.models import Dictionary, Term


class DictionaryView(GenericAPIView[Any]):
    """A route under /api/v1/dictionaries/{name}/."""

    read_role = Role.VIEWER
    write_role = Role.EDITOR
    within_dictionary = True

    @cached_property
    def dictionary(self) -> Dictionary:
        return Dictionary.objects.named(self.kwargs["name"])

    def term(self, uuid: UUID) -> Term:
        return get_object_or_404(self.dictionary.terms, uuid=uuid)


class Words(serializers.ListField):
    """A list of strings, or one string. Validation divides either at its spaces."""

    child = serializers.CharField(allow_blank=True)

    def to_internal_value(self, data: Any) -> Any:
        return tuple(super().to_internal_value([data] if isinstance(data, str) else data))


class SubjectSerializer(serializers.Serializer[Any]):
    """Names a term by its id, or by a spelling that need not be in the dictionary yet."""

    term = serializers.CharField(required=False, help_text="Any spelling of it.")
    id = serializers.UUIDField(required=False, help_text="In place of `term`, as for one of two homographs.")
    corpus = serializers.CharField(
        required=False, help_text="Where a new term takes its parts and spellings from."
    )


def lending_corpus(name: str | None) -> Corpus | None:
    """A corpus that has just been deleted or renamed must not cost the editor a decision."""
    return Corpus.objects.analysed().filter(name=name).first() if name else None
