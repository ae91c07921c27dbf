from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.accounts.access import user_of
from curation.common.api import validated
from curation.dictionary import decisions
from curation.dictionary.api.base import DictionaryView, SubjectSerializer, lending_corpus
from curation.dictionary.drafts import draft
from curation.dictionary.models import Action, Choice, Term
from curation.errors import ConflictError, FieldError
from curation.formats.entry import Entry

_LISTED_TERMS = 200
_REQUEST_HELP = "Any unique string. Sending it again records nothing more, so a retry is safe."


class DecisionSerializer(SubjectSerializer):
    terms = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=decisions.MAX_TERMS,
        help_text="Several at once.",
    )
    verdict = serializers.ChoiceField([choice for choice in Choice.values if choice != Choice.MERGE])
    reason = serializers.CharField(required=False, allow_blank=True, default="")
    ruling = serializers.BooleanField(default=False, help_text="An admin's verdict that ends a dispute.")
    request = serializers.CharField(max_length=64, default="", allow_blank=True, help_text=_REQUEST_HELP)


class UndoSerializer(serializers.Serializer[Any]):
    action = serializers.IntegerField(
        required=False, min_value=1, max_value=2**53, help_text="By default, your latest."
    )
    undoes = serializers.CharField(
        required=False, help_text="In place of `action`: the `request` that made it."
    )
    request = serializers.CharField(max_length=64, default="", allow_blank=True, help_text=_REQUEST_HELP)


class TermStatusSerializer(serializers.ModelSerializer[Term]):
    id = serializers.UUIDField(source="uuid")
    term = serializers.CharField(source="headword")

    class Meta:
        model = Term
        fields = ["id", "term", "status"]


class OutcomeSerializer(serializers.Serializer[Any]):
    action = serializers.IntegerField(help_text="What to undo.")
    count = serializers.IntegerField()
    summary = serializers.CharField()
    terms = TermStatusSerializer(many=True, help_text=f"The first {_LISTED_TERMS}, as they now stand.")


def outcome(action: Action, status: int) -> Response:
    terms = decisions.affected_terms(action).order_by("pk")[:_LISTED_TERMS]
    return Response(
        OutcomeSerializer(
            {"action": action.pk, "count": action.size, "summary": action.summary, "terms": terms}
        ).data,
        status,
    )


class Decisions(DictionaryView):
    @extend_schema(request=DecisionSerializer, responses={201: OutcomeSerializer})
    def post(self, request: Request, name: str) -> Response:
        """Record a verdict. If another editor's opposes it, both are kept and the term is `disputed`."""
        given = validated(DecisionSerializer, request.data)
        spellings = [given["term"]] if "term" in given else given.get("terms", [])
        if sum(bool(given.get(field)) for field in ("term", "terms", "id")) != 1:
            raise FieldError("term", _("Give one of term, terms and id."))
        corpus = lending_corpus(given.get("corpus"))
        subjects: list[Entry | Term] = [draft(spelling, corpus) for spelling in spellings]
        action = decisions.decide(
            self.dictionary,
            user_of(request),
            subjects or [self.term(given["id"])],
            given["verdict"],
            reason=given["reason"],
            is_ruling=given["ruling"],
            request=given["request"],
        )
        return outcome(action, 201)


class Undo(DictionaryView):
    @extend_schema(request=UndoSerializer, responses=OutcomeSerializer)
    def post(self, request: Request, name: str) -> Response:
        """Undo a decision, a bulk decision, an edit, a merge or an import."""
        given = validated(UndoSerializer, request.data)
        action = get_object_or_404(self.dictionary.actions, pk=given["action"]) if "action" in given else None
        if "undoes" in given:
            action = decisions.sent_as(self.dictionary, user_of(request), given["undoes"])
            if action is None:
                raise ConflictError(_("There is nothing to undo."))
        return outcome(decisions.undo(self.dictionary, user_of(request), action, given["request"]), 200)
