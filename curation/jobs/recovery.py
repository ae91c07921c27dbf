"""Finding the work that a dead process left, and whether any worker is alive."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from curation.jobs import lifecycle
from curation.jobs.models import UNFINISHED, Job, Step, Worker
from curation.jobs.processes import is_dead, process_name

SILENCE = timedelta(seconds=30)
MAX_ATTEMPTS = 4
KEEP_FINISHED = timedelta(days=30)


def recover(heir: str = "") -> None:
    """Offer the steps of dead or silent processes again. `heir` takes over from commands that have died."""
    for step in Step.objects.exclude(runner="").select_related("job"):
        if is_dead(step.runner) or (step.heartbeat and step.heartbeat < timezone.now() - SILENCE):
            _release(step)
    alive = set(Worker.objects.filter(seen__gt=timezone.now() - SILENCE).values_list("name", flat=True))
    for job in Job.objects.filter(state__in=UNFINISHED).exclude(owner__in=["", heir]):
        if is_dead(job.owner) or (
            _command(job.owner) not in alive and job.created < timezone.now() - SILENCE
        ):
            lifecycle.abandon(job, heir)


def show_life(*, is_command: bool = False) -> None:
    name = _command(process_name()) if is_command else process_name()
    Worker.objects.update_or_create(name=name, defaults={"seen": timezone.now()})


def any_worker_alive() -> bool:
    recent = Worker.objects.filter(seen__gt=timezone.now() - SILENCE).exclude(name__startswith=_command(""))
    return any(not is_dead(name) for name in recent.values_list("name", flat=True))


def forget_old() -> None:
    Worker.objects.filter(seen__lt=timezone.now() - timedelta(hours=1)).delete()
    for job in Job.objects.filter(finished__lt=timezone.now() - KEEP_FINISHED):
        with transaction.atomic():
            lifecycle.discard_uploads(job)
            job.delete()


def _command(process: str) -> str:
    return f"command {process}"


def _release(step: Step) -> None:
    if step.attempts < MAX_ATTEMPTS:
        Step.objects.filter(pk=step.pk, attempts=step.attempts, heartbeat=step.heartbeat).update(runner="")
        return
    with translation.override(step.job.language):
        reason = _("The job stopped its worker %(count)d times. The machine may be short of memory.")
        lifecycle.finish(step, reason % {"count": step.attempts})
