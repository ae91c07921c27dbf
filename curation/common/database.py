"""Making the database ready, so that no command needs `migrate` first."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import Signal

from curation import data_folder

# Sent once the tables are up to date, for apps that derive data from the installed libraries.
database_ready = Signal()


def prepare_database() -> None:
    with data_folder.locked(settings.DATA_DIR, "migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if connection.vendor == "sqlite":
                _set_up_sqlite()
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        database_ready.send(None)


def _set_up_sqlite() -> None:
    """Both stay with the file. Without the first, a deleted corpus would never give back its space."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA auto_vacuum=FULL")
        cursor.execute("PRAGMA journal_mode=WAL")
