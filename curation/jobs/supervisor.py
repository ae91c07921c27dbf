"""Keeping the workers of `serve` alive."""

import logging
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from sqlite3 import Error as BrokerError

from django.conf import settings

from curation.jobs import broker

logger = logging.getLogger(__name__)


def supervise(count: int) -> None:
    # The first message makes the embedded broker's tables, which workers would race to create.
    broker.wake_worker()
    for _ in range(count):
        threading.Thread(target=_keep_worker, daemon=True).start()
    if not settings.REDIS_URL:
        threading.Thread(target=_tidy_broker, daemon=True).start()


def _keep_worker() -> None:
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    command = [sys.executable, "-P", "-m", "curation.jobs.supervised"]
    while True:
        # In a session of its own, so that Ctrl-C reaches `serve` alone.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, env=environment, start_new_session=True
        ) as worker:
            logger.warning("A worker stopped with status %s. Starting another.", worker.wait())
        time.sleep(1)


def _tidy_broker() -> None:
    while True:
        time.sleep(60)
        with suppress(BrokerError):
            broker.forget_delivered()
