import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from curation.accounts.access import user_of
from curation.accounts.models import Role
from curation.common.api import validated
from curation.corpora import operations
from curation.corpora.models import Corpus, Document, Language, StopList
from curation.corpora.views import find_documents, language_named
from curation.formats.documents import preview
from curation.jobs.api import StartedSerializer, started


class CorpusSerializer(serializers.ModelSerializer[Corpus]):
    name = serializers.CharField()
    reference = serializers.CharField(source="reference.name", default="", allow_blank=True)
    ready = serializers.SerializerMethodField()
    documents = serializers.IntegerField(source="analysis.documents", default=0, read_only=True)
    text_bytes = serializers.IntegerField(source="analysis.text_bytes", default=0, read_only=True)
    candidates = serializers.IntegerField(source="analysis.candidates", default=0, read_only=True)

    class Meta:
        model = Corpus
        fields = [
            "name",
            "language",
            "description",
            "reference",
            "pool_graph",
            "ready",
            "documents",
            "text_bytes",
            "candidates",
            "created",
        ]
        read_only_fields = ["language"]

    def get_ready(self, corpus: Corpus) -> bool:
        return corpus.analysis_id is not None


class ReadingSerializer(serializers.Serializer[Any]):
    text_column = serializers.CharField(default="", allow_blank=True, help_text="By default `text` or 本文.")
    encoding = serializers.CharField(default="", allow_blank=True, help_text="By default detected.")


class AppendSerializer(ReadingSerializer):
    file = serializers.ListField(child=serializers.FileField(allow_empty_file=True), min_length=1)
    skip_senses = serializers.BooleanField(default=False)


class UploadSerializer(AppendSerializer):
    name = serializers.CharField()
    language = serializers.ChoiceField(Language.values, default="ja")
    description = serializers.CharField(default="", allow_blank=True)
    reference = serializers.CharField(default="", allow_blank=True, help_text="A corpus to compare it with.")


class PreviewRequestSerializer(ReadingSerializer):
    file = serializers.FileField(allow_empty_file=True)
    partial = serializers.BooleanField(default=False, help_text="Only the start of the file is sent.")  # type: ignore[assignment]


class PreviewSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    encoding = serializers.CharField(allow_blank=True)
    columns = serializers.ListField(child=serializers.CharField(allow_blank=True))
    text_column = serializers.CharField(allow_blank=True)
    text = serializers.CharField(allow_blank=True)
    language = serializers.CharField(allow_blank=True)
    note = serializers.CharField(allow_blank=True)


class DocumentSerializer(serializers.ModelSerializer[Document]):
    class Meta:
        model = Document
        fields = ["id", "title", "identifier", "source", "text_bytes"]


class DocumentTextSerializer(DocumentSerializer):
    text = serializers.SerializerMethodField()

    class Meta(DocumentSerializer.Meta):
        fields = [*DocumentSerializer.Meta.fields, "text"]

    def get_text(self, document: Document) -> str:
        return "".join(document.passages.order_by("pk").values_list("text", flat=True))


class DocumentFilter(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, help_text="In the title, id or file name.")


class RemovalSerializer(serializers.Serializer[Any]):
    documents = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**53), min_length=1
    )


class StopWordsSerializer(serializers.Serializer[Any]):
    words = serializers.ListField(child=serializers.CharField(), max_length=20_000)


def _upload_options(serializer: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    options = dict(validated(serializer, request.data))
    return {"uploads": options.pop("file"), "user": user_of(request), **options}


class CorpusList(generics.ListAPIView[Corpus]):
    read_role = Role.VIEWER
    serializer_class = CorpusSerializer
    queryset = Corpus.objects.order_by("pk")
    parser_classes = [MultiPartParser]

    @extend_schema(request=UploadSerializer, responses={202: StartedSerializer})
    def post(self, request: Request) -> Response:
        """Upload files as a new corpus. Repeat `file` for several."""
        return started(operations.create(**_upload_options(UploadSerializer, request)))


class CorpusView(generics.GenericAPIView[Any]):
    """A route under /api/v1/corpora/{name}/."""

    read_role = Role.VIEWER

    @property
    def corpus(self) -> Corpus:
        return Corpus.objects.named(self.kwargs["name"])


class CorpusDetail(CorpusView):
    serializer_class = CorpusSerializer

    def get(self, request: Request, name: str) -> Response:
        return Response(CorpusSerializer(self.corpus).data)

    def patch(self, request: Request, name: str) -> Response:
        """Rename it, describe it, or choose its reference corpus."""
        corpus, changes = self.corpus, dict(validated(CorpusSerializer, request.data, partial=True))
        if "reference" in changes:
            changes["reference"] = changes["reference"]["name"]
        operations.update(corpus, user_of(request), **changes)
        return Response(CorpusSerializer(corpus).data)

    def delete(self, request: Request, name: str) -> Response:
        """Delete it and cancel its jobs. Verdicts, citations and corrections stay."""
        operations.delete(self.corpus, user_of(request))
        return Response(status=204)


class Reanalyse(CorpusView):
    @extend_schema(request=None, responses={202: StartedSerializer})
    def post(self, request: Request, name: str) -> Response:
        """Analyse the stored text again."""
        return started(operations.reanalyse(self.corpus, user_of(request)))


class Documents(CorpusView):
    serializer_class = DocumentSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(
        operation_id="corpora_documents_list",
        parameters=[DocumentFilter],
        responses=DocumentSerializer(many=True),
    )
    def get(self, request: Request, name: str) -> Response:
        found = find_documents(self.corpus, validated(DocumentFilter, request.query_params)["q"])
        return self.get_paginated_response(DocumentSerializer(self.paginate_queryset(found), many=True).data)

    @extend_schema(request=AppendSerializer, responses={202: StartedSerializer})
    def post(self, request: Request, name: str) -> Response:
        """Append files. Documents that the corpus already has count once."""
        return started(operations.append(self.corpus, **_upload_options(AppendSerializer, request)))


class DocumentDetail(CorpusView):
    serializer_class = DocumentTextSerializer

    def get(self, request: Request, name: str, id: int) -> Response:
        return Response(
            DocumentTextSerializer(get_object_or_404(self.corpus.visible_documents(), pk=id)).data
        )


class RemoveDocuments(CorpusView):
    @extend_schema(request=RemovalSerializer, responses={202: StartedSerializer})
    def post(self, request: Request, name: str) -> Response:
        ids = validated(RemovalSerializer, request.data)["documents"]
        return started(operations.remove_documents(self.corpus, ids, user_of(request)))


class Preview(generics.GenericAPIView[Any]):
    parser_classes = [MultiPartParser]

    @extend_schema(request=PreviewRequestSerializer, responses=PreviewSerializer)
    def post(self, request: Request) -> Response:
        """How a file would be read. Nothing is stored."""
        options = dict(validated(PreviewRequestSerializer, request.data))
        upload = options.pop("file")
        with tempfile.NamedTemporaryFile() as copy:
            copy.writelines(upload.chunks())
            copy.flush()
            return Response(asdict(preview(upload.name, Path(copy.name), **options)))


class StopWords(generics.GenericAPIView[Any]):
    read_role = Role.VIEWER
    serializer_class = StopWordsSerializer

    def get(self, request: Request, language: str) -> Response:
        return Response({"words": StopList.words_for(language_named(language))})

    def put(self, request: Request, language: str) -> Response:
        """Replace the list, and score every corpus in the language again."""
        words = validated(StopWordsSerializer, request.data)["words"]
        operations.set_stop_words(language_named(language), words, user_of(request))
        return self.get(request, language)
