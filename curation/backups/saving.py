"""Writing one consistent snapshot while editors and workers carry on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, models
from django.utils import timezone

from curation.backups import schema, stream
from curation.backups.schema import Table
from curation.backups.stream import Record
from curation.common.bulk import BATCH_ROWS
from curation.common.database import load_migrations
from curation.errors import InputError

_PIECE_BYTES = 2**22


def back_up(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}. Create it, or choose another place.")
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or stream.is_backup(path))):
        raise InputError(
            f"{path} exists and is not a Hibon backup, so it was left alone. Choose another name."
        )
    with _snapshot():
        loader = load_migrations()
        migrations = schema.applied(loader)
        tables = [t for t in schema.tables_after(loader, migrations).values() if not schema.is_transient(t)]
        header = {
            "version": version("hibon"),
            "created": timezone.now(),
            "migrations": migrations,
            "last_keys": {table._meta.db_table: key for table in tables if (key := schema.last_key(table))},
        }
        with closing(_records(tables)) as records:  # type: ignore[type-var]
            stream.write(path, header, records)


def back_up_before_migrating() -> Path:
    (folder := settings.DATA_DIR / "backups").mkdir(mode=0o700, exist_ok=True)
    path = folder / f"before-migrating-{timezone.localtime():%Y%m%d-%H%M%S-%f}.hibon"
    back_up(path)
    return path


@contextmanager
def _snapshot() -> Iterator[None]:
    """Not `atomic`, which on SQLite would take the write lock."""
    begin = "BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _records(tables: list[Table]) -> Iterator[Record]:
    # Files come first, as a job deletes its uploads when it ends.
    for table in tables:
        for column in schema.columns_of(table, models.FileField):
            for name in filter(None, table._base_manager.values_list(column, flat=True).distinct()):
                yield from _pieces(name)
    for table in tables:
        yield from _batches(table)


def _pieces(name: str) -> Iterator[Record]:
    with suppress(FileNotFoundError), default_storage.open(name) as file:
        yield {"file": name, "data": file.read(_PIECE_BYTES)}
        while piece := file.read(_PIECE_BYTES):
            yield {"file": name, "data": piece}


def _batches(table: Table) -> Iterator[Record]:
    """Straight from the driver. The ORM would parse each value, only for it to be written out again."""
    quote, name, columns = connection.ops.quote_name, table._meta.db_table, schema.columns_of(table)
    size = 4 if _may_be_wide(table) else BATCH_ROWS
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(map(quote, columns))} FROM {quote(name)}")
        while rows := cursor.fetchmany(size):
            yield {"table": name, "columns": columns, "rows": rows}


def _may_be_wide(table: Table) -> bool:
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for column in schema.columns_of(table, models.BinaryField):
            cursor.execute(f"SELECT max(length({quote(column)})) FROM {quote(table._meta.db_table)}")
            if (cursor.fetchone()[0] or 0) > 2**13:
                return True
    return False
