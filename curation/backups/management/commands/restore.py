from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.backups.restoring import restore
from curation.common.commands import HibonCommand


class Command(HibonCommand):
    help = "Load a backup into an empty installation, on either kind of database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def prepare(self) -> None:
        """The backup says which migrations to start from."""

    def handle(self, *, file: Path, **options: Any) -> None:
        self.note(f"Restored the backup of {restore(file)['created'][:19]} UTC.")
