from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.accounts.access import user_of
from curation.accounts.models import Role
from curation.common.api import validated
from curation.jobs import lifecycle
from curation.jobs.models import Job, State
from curation.jobs.views import listed_jobs


class JobSerializer(serializers.ModelSerializer[Job]):
    stage = serializers.CharField(source="stage_label")
    seconds_left = serializers.IntegerField(allow_null=True)

    class Meta:
        model = Job
        fields = "id kind title state stage progress seconds_left error result created finished".split()
        read_only_fields = fields


class StartedSerializer(serializers.Serializer[Any]):
    job = serializers.IntegerField(help_text="Poll /api/v1/jobs/{id}/ until it is done.")
    page = serializers.CharField(help_text="The path of the page that shows its progress.")


def started(job: Job) -> Response:
    return Response({"job": job.pk, "page": job.get_absolute_url()}, status=202)


class JobFilter(serializers.Serializer[Any]):
    state = serializers.ChoiceField(State.values, required=False)


@extend_schema(parameters=[JobFilter])
class JobList(generics.ListAPIView[Job]):
    """The jobs of the last 30 days, newest first."""

    read_role = Role.VIEWER
    serializer_class = JobSerializer

    def get_queryset(self) -> Any:
        return listed_jobs().filter(**validated(JobFilter, self.request.query_params))


class JobView(generics.GenericAPIView[Job]):
    read_role = Role.VIEWER
    serializer_class = JobSerializer
    queryset = Job.objects.all()
    lookup_field = "id"


class JobDetail(JobView, generics.RetrieveAPIView[Job]):
    """A job's state and progress."""


class CancelJob(JobView):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Stop a job and undo its work. One that has finished is left as it is."""
        lifecycle.cancel(self.get_object())
        return Response(JobSerializer(self.get_object()).data)


class RetryJob(JobView):
    @extend_schema(request=None, responses={202: StartedSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Start a failed or cancelled job again, with the same files."""
        return started(lifecycle.retry(self.get_object(), user_of(request)))
