"""Labelling a text, the verbs, and editors' changes."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from curation.accounts.access import user_of
from curation.accounts.models import Role
from curation.common.api import validated
from curation.corpora.models import Corpus
from curation.corpora.sentences import examples
from curation.errors import NotFoundError
from curation.senses import edits, verbs
from curation.senses.api import serializers as shapes
from curation.senses.explanations import explain_text
from curation.senses.labeller import Labeller
from curation.senses.models import Correction
from curation.senses.shards import CorpusLabels


def corpus_in(language: str, name: str) -> Corpus:
    corpus = Corpus.objects.named(name)
    if corpus.language != language:
        raise NotFoundError(_("Choose an analysed corpus in the same language."))
    return corpus


class EditorView(APIView):
    read_role, write_role = Role.VIEWER, Role.EDITOR

    @property
    def labeller(self) -> Labeller:
        return Labeller.of(self.kwargs["language"])


class LabelText(EditorView):
    write_role = Role.VIEWER

    @extend_schema(
        parameters=[shapes.SenseTextSerializer], responses=shapes.LabelledVerbSerializer(many=True)
    )
    def get(self, request: Request, language: str) -> Response:
        """The sense of each verb in a short text, with the evidence."""
        return self._label(request.query_params, language)

    @extend_schema(request=shapes.SenseTextSerializer, responses=shapes.LabelledVerbSerializer(many=True))
    def post(self, request: Request, language: str) -> Response:
        """The same for a text that is too long for an address. Nothing is stored."""
        return self._label(request.data, language)

    def _label(self, data: Any, language: str) -> Response:
        given = validated(shapes.SenseTextSerializer, data)
        return Response(list(explain_text(Labeller.of(language, given.get("method")), given["text"])))


class Collocations(EditorView):
    @extend_schema(
        parameters=[shapes.CompoundQuerySerializer], responses=shapes.CollocationSerializer(many=True)
    )
    def get(self, request: Request, language: str) -> Response:
        """The verbs that take a compound in a corpus, the commonest first."""
        given = validated(shapes.CompoundQuerySerializer, request.query_params)
        corpus, term = corpus_in(language, given["corpus"]), given["term"]
        found = CorpusLabels(self.labeller, corpus).collocations(term, examples(corpus, term))
        return Response([each._asdict() for each in found])


@extend_schema(parameters=[shapes.SenseQuerySerializer])
class VerbList(EditorView, generics.ListAPIView[Any]):
    """The verbs of the default inventory whose spelling or gloss holds `q`."""

    serializer_class = shapes.VerbSerializer

    def get_queryset(self) -> Any:
        return verbs.find_verbs(
            self.labeller, validated(shapes.SenseQuerySerializer, self.request.query_params)["q"]
        )


class VerbDetail(EditorView):
    @extend_schema(parameters=[shapes.OptionalCorpusSerializer], responses=shapes.VerbProfileSerializer)
    def get(self, request: Request, language: str, verb: str) -> Response:
        """A verb's senses and their nouns, in the tagged examples and in a corpus."""
        name = validated(shapes.OptionalCorpusSerializer, request.query_params).get("corpus")
        labeller = self.labeller
        corpus = corpus_in(language, name) if name else None
        return Response(verbs.profile(labeller, edits.verb_named(labeller, verb), corpus))


class VerbSenses(EditorView):
    @extend_schema(request=shapes.NewSenseSerializer, responses={201: shapes.NewSenseSerializer})
    def post(self, request: Request, language: str, verb: str) -> Response:
        """Add a sense, also to a verb that has none."""
        given = validated(shapes.NewSenseSerializer, request.data)
        added = edits.add_sense(self.labeller, verb, given["sense"], given["gloss"], user_of(request))
        return Response({"sense": added.key, "gloss": added.gloss}, 201)


class VerbSense(EditorView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, language: str, verb: str, sense: str) -> Response:
        """Withdraw a sense that an editor added."""
        edits.withdraw_sense(self.labeller, verb, sense, user_of(request))
        return Response(status=204)


class VerbExamples(EditorView):
    @extend_schema(request=shapes.NewExampleSerializer, responses={201: shapes.CorrectionSerializer})
    def post(self, request: Request, language: str, verb: str) -> Response:
        """Add a tagged example. It is kept as a correction."""
        given = validated(shapes.NewExampleSerializer, request.data)
        return _made(edits.add_example(self.labeller, verb, given["text"], given["sense"], user_of(request)))


class Corrections(EditorView, generics.ListAPIView[Correction]):
    """The log of corrections, the latest first. An empty `sense` took the one before it back."""

    serializer_class = shapes.CorrectionSerializer

    def get_queryset(self) -> Any:
        return verbs.history(self.kwargs.get("language", ""))

    @extend_schema(request=shapes.NewCorrectionSerializer, responses={201: shapes.CorrectionSerializer})
    def post(self, request: Request, language: str) -> Response:
        """Correct the sense of one verb in one sentence."""
        given = validated(shapes.NewCorrectionSerializer, request.data)
        return _made(edits.correct(self.labeller, **given, user=user_of(request)))


class TakeBack(EditorView):
    @extend_schema(request=None, responses={201: shapes.CorrectionSerializer})
    def post(self, request: Request, language: str, id: int) -> Response:
        """Take a correction back."""
        return _made(edits.take_back(self.labeller, id, user_of(request)))


def _made(correction: Correction) -> Response:
    return Response(shapes.CorrectionSerializer(correction).data, 201)
