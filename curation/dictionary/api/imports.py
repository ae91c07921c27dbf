from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from curation.accounts.access import user_of
from curation.accounts.models import Role
from curation.common.api import validated
from curation.dictionary.api.base import DictionaryView
from curation.dictionary.tasks import IMPORT_AS, CheckList, ImportList, confirm_import, start_import
from curation.jobs.api import JobSerializer, StartedSerializer, started
from curation.jobs.models import Job


class ImportSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(allow_empty_file=True)
    dry_run = serializers.BooleanField(default=False)
    encoding = serializers.CharField(default="", allow_blank=True, help_text="By default detected.")

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), "as": serializers.ChoiceField(list(IMPORT_AS), default="accepted")}


class ImportView(DictionaryView):
    write_role = Role.ADMIN

    def job(self, id: int) -> Job:
        jobs = Job.objects.filter(kind__in=[CheckList.kind, ImportList.kind])
        return get_object_or_404(jobs, pk=id, arguments__dictionary=self.dictionary.name)


class Imports(ImportView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=ImportSerializer, responses={202: StartedSerializer})
    def post(self, request: Request, name: str) -> Response:
        """Import a term list. The job's result has its `counts`, and a dry run's has `errors` by line.

        An invalid row fails the import, which then changes nothing.
        """
        given = validated(ImportSerializer, request.data)
        file, options = given["file"], {option: given[option] for option in ("dry_run", "encoding")}
        options.update(user=user_of(request), uploads=[file])
        return started(start_import(self.dictionary.name, file.name, given["as"], **options))


class ImportDetail(ImportView):
    @extend_schema(responses=JobSerializer)
    def get(self, request: Request, name: str, id: int) -> Response:
        """An import's job. A token that is limited to this dictionary can read it here."""
        return Response(JobSerializer(self.job(id)).data)


class ConfirmImport(ImportView):
    @extend_schema(request=None, responses={202: StartedSerializer})
    def post(self, request: Request, name: str, id: int) -> Response:
        """Import the file of a dry run, without uploading it again."""
        return started(confirm_import(self.job(id), user_of(request)))
