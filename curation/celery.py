"""The Celery app: `celery -A curation.celery worker`."""

import django

from curation.cli import configure_process

configure_process()
django.setup()

from curation.jobs.worker import app as app  # noqa: E402
