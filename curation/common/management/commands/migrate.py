from django.core.management.commands import migrate

from curation.common.commands import HibonCommand
from curation.common.database import load_migrations


class Command(HibonCommand, migrate.Command):
    help = "Bring the database up to date. The other commands do this by themselves."

    def prepare(self) -> None:
        load_migrations()
