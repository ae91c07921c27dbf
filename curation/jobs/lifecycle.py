"""How a job moves from state to state. Each change locks the job's row first."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.errors import ConflictError
from curation.jobs import broker
from curation.jobs.models import UNFINISHED, Job, State, Step
from curation.jobs.processes import process_name
from curation.jobs.work import kinds

_UNDO_PHASE = 1000


def runnable(owner: str = "") -> QuerySet[Step]:
    """A command also runs the workers' jobs that are ahead of its own, as there may be no worker."""
    earlier_phase = Step.objects.filter(job=OuterRef("job"), phase__lt=OuterRef("phase"))
    same_subject = Job.objects.filter(subject=OuterRef("job__subject"), state__in=UNFINISHED).exclude(
        subject=""
    )
    allowed = Q(job__owner=owner)
    if owner:
        allowed |= Q(Exists(same_subject.filter(owner=owner, pk__gt=OuterRef("job"))), job__owner="")
    return (
        Step.objects.filter(allowed, runner="")
        .filter(~Exists(earlier_phase), ~Exists(same_subject.filter(pk__lt=OuterRef("job"))))
        .order_by("-job__priority", F("job__served").asc(nulls_first=True), "pk")
    )


def claim(owner: str = "") -> Step | None:
    while step := runnable(owner).first():
        with transaction.atomic():
            job, now = _locked(step.job_id), timezone.now()
            waiting = Step.objects.filter(pk=step.pk, runner="", attempts=step.attempts)
            if job and waiting.update(runner=process_name(), attempts=F("attempts") + 1, heartbeat=now):
                job.state, job.served, job.started = State.RUNNING, now, job.started or now
                job.save(update_fields=["state", "served", "started"])
                step.refresh_from_db()
                step.job = job
                return step
    return None


@transaction.atomic
def finish(step: Step, error: str = "") -> None:
    """Has no effect if the step has since been given to another worker."""
    job = _locked(step.job_id)
    if (
        job is None
        or not job.steps.filter(pk=step.pk, attempts=step.attempts, runner=step.runner).delete()[0]
    ):
        return
    if error:
        _stop(job, State.FAILED, error)
    if not job.steps.exists():
        _close(job)


@transaction.atomic
def cancel(job: Job) -> None:
    current = _locked(job.pk)
    if current is None or not current.can_cancel:
        return
    _stop(current, State.CANCELLED)
    if current.state == State.QUEUED:
        # There is next to nothing to undo, and there may be no worker to do it.
        kinds()[current.kind](current).undo()
        current.steps.all().delete()
        _close(current)


@transaction.atomic
def abandon(job: Job, heir: str) -> None:
    """Fail the job of a command that has died, and leave the undoing to `heir`."""
    current = _locked(job.pk)
    if current is None or current.is_finished or current.owner != job.owner:
        return
    if current.cancellable:
        _stop(current, State.FAILED, _("The command that ran this job was stopped."))
    Job.objects.filter(pk=job.pk).update(owner=heir)


@transaction.atomic
def retry(job: Job, user: User | None) -> Job:
    current = _locked(job.pk)
    if current is None or not current.can_retry:
        raise ConflictError(_("Only a failed or cancelled job can be tried again, and only once."))
    again = kinds()[job.kind].start(
        job.title, user=user, subject=job.subject, uploads=list(job.uploads.all()), **job.arguments
    )
    Job.objects.filter(pk=job.pk).update(result={"retry": again.pk})
    return again


def discard_uploads(job: Job) -> None:
    for upload in job.uploads.all():
        storage, name = upload.file.storage, upload.file.name
        upload.delete()
        transaction.on_commit(lambda storage=storage, name=name: storage.delete(name))  # type: ignore[misc]


def _locked(job_id: int) -> Job | None:
    return Job.objects.select_for_update().filter(pk=job_id).first()


def _stop(job: Job, ending: State, error: str = "") -> None:
    """Running steps stop at their next check, and the undo step waits for them."""
    if job.ending:
        return
    job.ending, job.error = ending, error
    job.save(update_fields=["ending", "error"])
    job.steps.filter(runner="").delete()
    kinds()[job.kind](job).add_step("undo", _UNDO_PHASE)


def _close(job: Job) -> None:
    job.state, job.finished = job.ending or State.DONE, timezone.now()
    job.progress = job.progress if job.ending else 1
    job.save(update_fields=["state", "finished", "progress"])
    if job.state == State.DONE:
        if not kinds()[job.kind].keeps_uploads:
            discard_uploads(job)
        if not kinds()[job.kind].listed and not job.owner:
            job.delete()
    if runnable().exists():
        transaction.on_commit(broker.wake_worker)
