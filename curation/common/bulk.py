"""Large writes that leave room for editors. SQLite has one writer at a time."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models

T = TypeVar("T")

BATCH_ROWS = 2000


def batches(items: Iterable[T], size: int = BATCH_ROWS) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def let_others_write() -> None:
    """A waiting SQLite writer only retries now and then, and would miss a gap of no length."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(0.03)


def insert_rows(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Several times faster than `bulk_create`. The values must be ready for the database driver."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(
                f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", list(rows)
            )


def delete_in_batches(rows: "models.QuerySet[Any]", size: int = BATCH_ROWS) -> None:
    for number, keys in enumerate(batches(list(rows.values_list("pk", flat=True)), size)):
        if number:
            let_others_write()
        rows.model._base_manager.filter(pk__in=keys).only("pk").delete()
