from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.common.commands import HibonCommand
from curation.errors import InputError
from curation.jobs.local import run_here
from curation.senses.management.commands._importing import summaries
from curation.senses.public import BUNDLES
from curation.senses.tasks import InstallResources


class Command(HibonCommand):
    help = "Download and verify a language's public thesaurus and senses, and make them the default."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("language", choices=list(BUNDLES))
        parser.add_argument(
            "--from",
            dest="folder",
            metavar="DIR",
            type=Path,
            help="take the files from anywhere in this folder",
        )

    def handle(self, *, language: str, folder: Path | None, **options: Any) -> None:
        if folder and not folder.is_dir():
            raise InputError(f"{folder}: there is no such folder.")
        job = run_here(lambda owner: InstallResources.of(language, folder, owner=owner))
        self.stdout.write(summaries(job.result))
        for download in BUNDLES[language].downloads:
            self.stdout.write(download.notice)
