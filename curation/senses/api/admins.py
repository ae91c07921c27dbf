"""Thesauri, inventories, the choice among them, and evaluations."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from curation.accounts.access import user_of
from curation.accounts.models import Role
from curation.common.api import validated
from curation.corpora.models import Corpus
from curation.jobs.api import StartedSerializer, started
from curation.senses import browsing, resources
from curation.senses.api import serializers as shapes
from curation.senses.api.editors import corpus_in
from curation.senses.labelling import label_corpora, labelled_share
from curation.senses.models import Evaluation, Inventory, Resource, Setup, Thesaurus
from curation.senses.tasks import Evaluate, ImportSenses, ImportThesaurus, InstallResources


class AdminView(APIView):
    read_role = Role.VIEWER


class SetupDetail(AdminView):
    @extend_schema(responses=shapes.SenseSetupSerializer)
    def get(self, request: Request, language: str) -> Response:
        """The thesaurus, inventory and method that label a language's verbs."""
        return Response(shapes.SenseSetupSerializer(Setup.of(language)).data)

    @extend_schema(request=shapes.SenseSetupSerializer, responses=shapes.SenseSetupSerializer)
    def patch(self, request: Request, language: str) -> Response:
        """Change them, and label the corpora again. A null α or θ is the method's own."""
        given = validated(shapes.SenseSetupSerializer, request.data, partial=True)
        changes = {
            key: value for key, value in given.items() if value is not None or key in ("alpha", "theta")
        }
        return Response(shapes.SenseSetupSerializer(resources.configure(language, **changes)).data)


class Labelling(AdminView):
    @extend_schema(responses=shapes.LabelledCorpusSerializer(many=True))
    def get(self, request: Request, language: str) -> Response:
        """How far each corpus has been labelled."""
        setup, corpora = Setup.of(language), Corpus.objects.analysed().filter(language=language)
        return Response(
            [{"corpus": corpus.name, "share": labelled_share(corpus, setup)} for corpus in corpora]
        )

    @extend_schema(request=None, responses={202: None})
    def post(self, request: Request, language: str) -> Response:
        """Label what is left, as after `skip_senses`."""
        label_corpora(language)
        return Response(status=202)


class Install(AdminView):
    @extend_schema(request=None, responses={202: StartedSerializer})
    def post(self, request: Request, language: str) -> Response:
        """Download the public thesaurus and senses, and make them the default."""
        return started(InstallResources.of(language, user=user_of(request)))


class ResourceList(AdminView, generics.ListAPIView[Any]):
    model: type[Resource]
    work: type[ImportThesaurus | ImportSenses]
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> Any:
        return self.model.available(self.kwargs.get("language", ""))

    @extend_schema(request=shapes.ResourceUploadSerializer, responses={202: StartedSerializer})
    def post(self, request: Request, language: str) -> Response:
        """Import files or archives. Repeat `file` for several."""
        given = validated(shapes.ResourceUploadSerializer, request.data)
        return started(self.work.of(given["name"], language, uploads=given["file"], user=user_of(request)))


class ThesaurusList(ResourceList):
    model, work, serializer_class = Thesaurus, ImportThesaurus, shapes.ThesaurusSerializer


class InventoryList(ResourceList):
    model, work, serializer_class = Inventory, ImportSenses, shapes.InventorySerializer


class ResourceDetail(AdminView, generics.RetrieveDestroyAPIView[Any]):
    model: type[Resource]

    def get_object(self) -> Resource:
        return self.model.named(**self.kwargs)

    def perform_destroy(self, instance: Resource) -> None:
        resources.delete(instance)


class ThesaurusDetail(ResourceDetail):
    model, serializer_class = Thesaurus, shapes.ThesaurusSerializer


class InventoryDetail(ResourceDetail):
    model, serializer_class = Inventory, shapes.InventorySerializer


class ConceptDetail(AdminView):
    @extend_schema(responses=shapes.ConceptSerializer)
    def get(self, request: Request, language: str, name: str, id: int) -> Response:
        """A concept with its place in the thesaurus. The root is 0."""
        return Response(browsing.concept(Thesaurus.named(language, name), id))


class Words(AdminView):
    @extend_schema(
        parameters=[shapes.SenseQuerySerializer], responses=shapes.ThesaurusWordSerializer(many=True)
    )
    def get(self, request: Request, language: str, name: str) -> Response:
        """The words that hold `q`, each with the paths to its senses."""
        query = validated(shapes.SenseQuerySerializer, request.query_params)["q"]
        return Response(browsing.search(Thesaurus.named(language, name), query))


class Coverage(AdminView):
    @extend_schema(parameters=[shapes.CorpusQuerySerializer], responses=shapes.CoverageSerializer)
    def get(self, request: Request, language: str, name: str) -> Response:
        """How much of a corpus the thesaurus covers."""
        corpus = corpus_in(language, validated(shapes.CorpusQuerySerializer, request.query_params)["corpus"])
        return Response(browsing.coverage(Thesaurus.named(language, name), corpus))


class EvaluationView(AdminView, generics.GenericAPIView[Evaluation]):
    def get_queryset(self) -> Any:
        return Evaluation.objects.filter(language=self.kwargs.get("language")).defer("verbs").order_by("-pk")


class EvaluationList(EvaluationView, generics.ListAPIView[Evaluation]):
    serializer_class = shapes.EvaluationSerializer

    @extend_schema(request=shapes.NewEvaluationSerializer, responses={202: StartedSerializer})
    def post(self, request: Request, language: str) -> Response:
        """Score every method. The job's result names the `evaluation`."""
        given = dict(validated(shapes.NewEvaluationSerializer, request.data))
        uploads = [given.pop("test")] if "test" in given else []
        return started(Evaluate.of(language, **given, uploads=uploads, user=user_of(request)))


class EvaluationDetail(EvaluationView, generics.RetrieveAPIView[Evaluation]):
    serializer_class = shapes.FullEvaluationSerializer
    lookup_field = "id"
