"""The base of every kind of job. Each app defines its kinds in its `tasks` module."""

import gc
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from django.core.files import File
from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import translation
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.errors import InputError
from curation.formats.limits import limits, past_limit
from curation.jobs import broker
from curation.jobs.models import Job, Step, Upload

_CHECK_SECONDS = 0.25
_KINDS: dict[str, type["Work"]] = {}


class Stopped(Exception):
    """The job was cancelled or has failed elsewhere, or this step was given to another worker."""


class Work:
    """A job is a set of steps, each a method. After a crash a step runs again, which must be harmless."""

    kind: ClassVar[str]
    # Higher goes first. Jobs of one priority take turns, a step at a time.
    priority: ClassVar[int] = 0
    # Housekeeping that nobody asked for is not shown, and is forgotten when done.
    listed: ClassVar[bool] = True
    # Its files outlive it, for a later job to take over.
    keeps_uploads: ClassVar[bool] = False
    # A template that describes `job.result` on the job's page.
    result_template: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            _KINDS[cls.kind] = cls

    def __init__(self, job: Job, step: Step | None = None) -> None:
        self.job = job
        self.step = step
        self._checked = time.monotonic()

    @classmethod
    def start(
        cls,
        title: str,
        *,
        user: User | None = None,
        subject: str = "",
        owner: str = "",
        uploads: Sequence["File[bytes] | Upload"] = (),
        paths: Sequence[tuple[str, Path]] = (),
        **arguments: Any,
    ) -> Job:
        """Queue the job for the workers, or for the command that names itself as `owner`."""
        if paths:
            arguments["paths"] = [(name, str(path.resolve())) for name, path in paths]
        job = Job(kind=cls.kind, title=title, arguments=arguments, subject=subject, priority=cls.priority)
        job.user, job.owner, job.language = user, owner, translation.get_language() or "en"
        with _stored(uploads) as stored, transaction.atomic():
            (work := cls(job)).reserve()
            job.save()
            for upload in stored:
                upload.job = job
                upload.save()
            work.begin()
        return job

    @classmethod
    def warm_up(cls) -> None:
        """Load whatever would make a worker's first job of this kind slow."""

    def reserve(self) -> None:
        """Lock or create the subject before the job gets its id, so that its jobs commit in that order."""

    def begin(self) -> None:
        """Add the first steps. It runs inside the request, and an `InputError` refuses the job."""
        self.add_step("run")

    def undo(self) -> None:
        """Remove what a failed or cancelled job has left. No other step is running by then."""

    @property
    def files(self) -> list[tuple[str, Path]]:
        given = [(name, Path(path)) for name, path in self.job.arguments.get("paths", [])]
        return given + [(upload.name, upload.path) for upload in self.job.uploads.order_by("pk")]

    def add_step(self, name: str, phase: int = 0, **arguments: Any) -> None:
        self.job.steps.create(name=name, phase=phase, arguments=arguments)
        if not self.job.owner:
            transaction.on_commit(broker.wake_worker)

    def check(self, progress: float | None = None) -> None:
        """Stop if the job was cancelled, and note its progress. Cheap enough to call in a loop."""
        if time.monotonic() - self._checked >= _CHECK_SECONDS:
            self._require_claim()
            if progress is not None:
                self.report(progress=progress)
            self._checked = time.monotonic()

    def report(self, stage: str = "", progress: float = 0) -> None:
        """`stage` is in English, marked with `gettext_noop`. Progress never goes back."""
        Job.objects.filter(pk=self.job.pk).update(
            stage=stage or F("stage"), progress=Greatest("progress", Value(min(progress, 1.0)))
        )

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that only the step's rightful runner, in a job that is still wanted, can enter."""
        with transaction.atomic():
            Job.objects.select_for_update().filter(pk=self.job.pk).values_list("pk").first()
            self._require_claim()
            yield

    @contextmanager
    def committing(self, **result: Any) -> Iterator[None]:
        """The transaction that makes the work visible. It ends the step, and rules out undoing the job."""
        with self.writing():
            self.job.result.update(result)
            yield
            Job.objects.filter(pk=self.job.pk).update(cancellable=False, result=self.job.result)
            assert self.step is not None
            Step.objects.filter(pk=self.step.pk).update(name="")

    def _require_claim(self) -> None:
        assert self.step is not None
        claim = Step.objects.filter(pk=self.step.pk, attempts=self.step.attempts, runner=self.step.runner)
        if not (claim if self.step.name == "undo" else claim.filter(job__ending="")).exists():
            raise Stopped


@contextmanager
def no_collecting() -> Iterator[None]:
    """For work on many small objects without cycles, which Python's collector would walk again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@cache
def kinds() -> dict[str, type[Work]]:
    autodiscover_modules("tasks")
    return _KINDS


@contextmanager
def _stored(files: Sequence["File[bytes] | Upload"]) -> Iterator[list[Upload]]:
    """Copy the files before the transaction, which must stay short, and remove them again if it fails."""
    fresh = [file for file in files if not isinstance(file, Upload)]
    if sum(file.size for file in fresh) > limits().upload_bytes:
        raise InputError(_("The upload is too large.") + " " + past_limit("upload_bytes"))
    copies = []
    try:
        for file in fresh:
            copies.append(upload := Upload(name=file.name or ""))
            upload.file.save("upload", file, save=False)
        yield [file for file in files if isinstance(file, Upload)] + copies
    except BaseException:
        for upload in copies:
            upload.file.delete(save=False)
        raise
