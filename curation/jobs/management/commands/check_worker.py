from typing import Any

from django.utils import timezone

from curation.common.commands import HibonCommand
from curation.errors import InputError
from curation.jobs.models import Worker
from curation.jobs.processes import process_name
from curation.jobs.recovery import SILENCE


class Command(HibonCommand):
    help = "Fail unless a worker in this container or machine has just shown life. For health checks."

    def prepare(self) -> None:
        """A probe must not migrate."""

    def handle(self, **options: Any) -> None:
        here = process_name().rpartition(":")[0] + ":"
        if not Worker.objects.filter(name__startswith=here, seen__gt=timezone.now() - SILENCE).exists():
            raise InputError("No worker here has shown life lately. Its log may say why.")
