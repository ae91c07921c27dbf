"""What a Celery worker does: run steps when woken, and keep watch in between."""

import logging
import threading
import time
from typing import Any

from celery import signals
from django.db import close_old_connections

from curation.jobs import broker, lifecycle, recovery
from curation.jobs.runner import HEARTBEAT_SECONDS, run_next_step, warm_up
from curation.jobs.work import kinds

app = broker.celery_app()
logger = logging.getLogger(__name__)
_busy = threading.Event()


@app.task(name=broker.TASK_NAME)
def run_step() -> None:
    _busy.set()
    try:
        close_old_connections()
        # The message for a step may have come and gone before the step could start.
        if run_next_step():
            for _step in lifecycle.runnable()[:2]:
                broker.wake_worker()
    finally:
        _busy.clear()


@signals.worker_init.connect
def prepare(**_details: Any) -> None:
    warm_up(kinds().values())


@signals.worker_ready.connect
def start_watch(**_details: Any) -> None:
    threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    while True:
        try:
            close_old_connections()
            recovery.show_life()
            recovery.recover()
            recovery.forget_old()
            if not _busy.is_set() and lifecycle.runnable().exists():
                broker.wake_worker()
        except Exception:
            logger.exception("Could not look for stalled jobs")
        time.sleep(HEARTBEAT_SECONDS)
