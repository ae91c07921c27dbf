import sys
from typing import Any

from django.apps import AppConfig, apps
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate

from curation.common.database import set_up_new_database


class BackupsConfig(AppConfig):
    name = "curation.backups"

    def ready(self) -> None:
        # Django sends the signal once for each app that has models, which this one has not.
        pre_migrate.connect(_before_migrating, sender=apps.get_app_config("accounts"))


def _before_migrating(plan: list[Any], **_details: Any) -> None:
    if not MigrationRecorder(connection).applied_migrations():
        set_up_new_database()
    elif plan and connection.vendor == "sqlite":
        from curation.backups.saving import back_up_before_migrating

        print(f"Backed up the database to {back_up_before_migrating()} before migrating it.", file=sys.stderr)
