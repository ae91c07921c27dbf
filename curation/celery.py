"""The Celery app: `celery -A curation.celery worker`."""

import os
from typing import Any

from celery import signals

from curation.cli import set_up

# The checks load every view, which a worker has no use for. `serve` runs them.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
set_up()

from curation.common.database import wait_for_migrations  # noqa: E402
from curation.jobs.worker import app as app  # noqa: E402


@signals.worker_init.connect
def _wait_for_serve(**_details: Any) -> None:
    wait_for_migrations()
