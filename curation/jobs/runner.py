"""Running one step of a job."""

import errno
import gc
import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, connection
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from curation.errors import InputError
from curation.jobs import lifecycle
from curation.jobs.models import Step
from curation.jobs.work import Stopped, Work, kinds

HEARTBEAT_SECONDS = 5
logger = logging.getLogger(__name__)


def warm_up(expected: Iterable[type[Work]]) -> None:
    """Ready this process, and any that it forks, to run steps."""
    for kind in expected:
        kind.warm_up()
    # Analysis makes millions of small objects and few cycles, and the collector would keep walking them all.
    gc.freeze()
    gc.set_threshold(50_000)


def run_next_step(owner: str = "") -> bool:
    """Whether there was a step to run."""
    step = lifecycle.claim(owner)
    if step is None:
        return False
    with translation.override(step.job.language), _heartbeat(step):
        lifecycle.finish(step, _run(step))
    return True


def _run(step: Step) -> str:
    """The reason that the step failed, if it did."""
    try:
        # A step loses its name when it commits, so that a crash just after does not repeat it.
        if step.name and (step.name == "undo" or not step.job.ending):
            getattr(kinds()[step.job.kind](step.job, step), step.name)(**step.arguments)
    except Stopped:
        pass
    except InputError as error:
        return str(error)
    except Exception as error:
        if getattr(error, "errno", None) == errno.ENOSPC or "disk is full" in str(error):
            return _("The disk is full. Free some space, and try again.")
        logger.exception("Step %s of job %s failed", step.name, step.job_id)
        return _("An unexpected error stopped the job (%(error)s). The log has the details.") % {
            "error": type(error).__name__
        }
    return ""


@contextmanager
def _heartbeat(step: Step) -> Iterator[None]:
    done = threading.Event()

    def beat() -> None:
        while not done.wait(HEARTBEAT_SECONDS):
            with suppress(DatabaseError):
                Step.objects.filter(pk=step.pk, attempts=step.attempts).update(heartbeat=timezone.now())
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        done.set()
