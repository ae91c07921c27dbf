"""The tables as the database's own migrations left them, which may be behind the code."""

from collections.abc import Iterable
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

Key = tuple[str, str]
Table = type[models.Model]

# Sessions are secrets, and the rest means nothing a few minutes later.
_TRANSIENT = ("sessions.", "axes.", "jobs.worker")


def applied(loader: MigrationLoader) -> list[Key]:
    return [key for key in loader.graph.nodes if key in loader.applied_migrations]


def tables_after(loader: MigrationLoader, migrations: Iterable[Key]) -> dict[str, Table]:
    state = loader.project_state(list(migrations))
    return {table._meta.db_table: table for table in state.apps.get_models(include_auto_created=True)}


def is_transient(table: Table) -> bool:
    return table._meta.label_lower.startswith(_TRANSIENT)


def columns_of(table: Table, kind: type["models.Field[Any, Any]"] = models.Field) -> list[str]:
    return [str(field.column) for field in table._meta.local_concrete_fields if isinstance(field, kind)]


def last_key(table: Table) -> int | None:
    """The highest id that the table has ever given out. Its row may be gone."""
    if table._meta.auto_field is None:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table._meta.db_table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", _serial(table))
        return cursor.fetchone()[0]


def set_last_key(table: Table, key: int) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table._meta.db_table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table._meta.db_table, key])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*_serial(table), key])


def _serial(table: Table) -> list[str]:
    return [connection.ops.quote_name(table._meta.db_table), str(table._meta.pk.column)]
