"""Telling the workers that there is work.

A message names no step. It only makes a worker look in the database, so one that is lost or repeated does
no harm.
"""

import logging
import sqlite3
from contextlib import closing
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from celery import Celery

TASK_NAME = "hibon.run_step"
logger = logging.getLogger(__name__)


@cache
def celery_app() -> "Celery":
    from celery import Celery

    app = Celery("hibon")
    app.conf.update(
        broker_url=settings.REDIS_URL or _embedded_broker(),
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_connection_timeout=2,
        # A sender gives up at once, as the job is safe without its message. Workers still reconnect for ever.
        broker_transport_options={"max_retries": 0} if settings.REDIS_URL else {},
        task_default_queue="hibon",
        task_ignore_result=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
    )
    return app


def wake_worker() -> None:
    try:
        celery_app().send_task(TASK_NAME, ignore_result=True)
    except Exception as error:
        # The job is safe in the database, and an idle worker will find it there.
        logger.warning("The broker did not take a message: %s", type(error).__name__)


def forget_delivered() -> None:
    """The embedded transport never deletes a message."""
    with closing(sqlite3.connect(settings.BROKER_FILE, timeout=30)) as database, database:
        database.execute("DELETE FROM kombu_message WHERE NOT visible")


def _embedded_broker() -> str:
    from kombu.transport.sqlalchemy import Transport

    # The transport does not take this as an option, and its default is a whole second.
    Transport.polling_interval = 0.05
    with closing(sqlite3.connect(settings.BROKER_FILE, timeout=30)) as database:
        database.execute("PRAGMA journal_mode=WAL")
    return f"sqla+sqlite:///{settings.BROKER_FILE}"
