from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.backups.saving import back_up
from curation.common.commands import HibonCommand
from curation.common.database import load_migrations


class Command(HibonCommand):
    help = "Write everything to one file. Hibon can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or an earlier backup to replace")

    def prepare(self) -> None:
        # After an upgrade, the point is to save the database before it is migrated.
        if not load_migrations().applied_migrations:
            super().prepare()

    def handle(self, *, file: Path, **options: Any) -> None:
        back_up(file)
        self.note(f"Wrote {file} ({file.stat().st_size:,} bytes).")
