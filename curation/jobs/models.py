from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class State(models.TextChoices):
    QUEUED = "queued", _("Queued")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = (State.QUEUED, State.RUNNING)


class Job(models.Model):
    kind = models.CharField(max_length=40)
    title = models.TextField()
    arguments = models.JSONField(default=dict)
    # Jobs with the same subject, such as a corpus, run one after another.
    subject = models.CharField(max_length=100, blank=True, db_index=True)
    priority = models.SmallIntegerField(default=0)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    language = models.CharField(max_length=10)
    # The command that runs this job itself. Empty for a job that workers run.
    owner = models.CharField(max_length=200, blank=True)

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    # The state that it will end in, once its running steps have stopped and its work is undone.
    ending = models.CharField(max_length=10, choices=State, blank=True)
    cancellable = models.BooleanField(default=True)
    # In English, and translated when shown.
    stage = models.CharField(max_length=100, blank=True)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    result = models.JSONField(default=dict)

    created = models.DateTimeField(default=timezone.now)
    started = models.DateTimeField(null=True)
    # When a worker last took one of its steps. The job that has waited longest goes next.
    served = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def is_finished(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def can_cancel(self) -> bool:
        return self.cancellable and not self.is_finished and not self.ending

    @property
    def can_retry(self) -> bool:
        return self.state in (State.FAILED, State.CANCELLED) and not self.owner and "retry" not in self.result

    @property
    def stage_label(self) -> str:
        if self.is_finished or not (self.stage or self.ending):
            return str(State(self.state).label)
        return gettext("Stopping") if self.ending else gettext(self.stage)

    @property
    def seconds_left(self) -> int | None:
        if self.is_finished or self.started is None or self.progress < 0.03:
            return None
        elapsed: timedelta = timezone.now() - self.started
        return round(elapsed.total_seconds() * (1 - self.progress) / self.progress)


class Step(models.Model):
    """An unfinished piece of a job. It can start once no step of an earlier phase is left."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="steps")
    name = models.CharField(max_length=40)
    arguments = models.JSONField(default=dict)
    phase = models.SmallIntegerField(default=0)
    # The process that is running it, or empty while it waits.
    runner = models.CharField(max_length=200, blank=True)
    attempts = models.SmallIntegerField(default=0)
    heartbeat = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


def _upload_name(upload: "Upload", name: str) -> str:
    return f"uploads/{uuid4().hex}"


class Upload(models.Model):
    """A file that a job reads. It is kept after a failure, so that the job can be tried again."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="uploads")
    name = models.TextField()
    file = models.FileField(upload_to=_upload_name)

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> Path:
        return Path(self.file.path)


class Worker(models.Model):
    """A worker's sign of life."""

    name = models.CharField(max_length=200, primary_key=True)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
