from django.core.management.commands import migrate

from curation.common.commands import HibonCommand
from curation.common.database import load_migrations


class Command(HibonCommand, migrate.Command):  # type: ignore[misc]
    help = "Bring the database up to date. The other commands do this by themselves."

    def prepare(self) -> None:
        load_migrations()
