from argparse import ArgumentParser
from typing import Any

from curation.common.commands import HibonCommand, positive
from curation.dictionary.models import DEFAULT_DICTIONARY, Dictionary
from curation.dictionary.releases.exports import numbered
from curation.dictionary.releases.publishing import move_latest, start_release
from curation.jobs.local import run_here


class Command(HibonCommand):
    help = "Freeze what is accepted now as the next release, make it `latest`, and print its number."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dictionary", metavar="D", default=DEFAULT_DICTIONARY)
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--note", default="", help="what is new in it")
        either.add_argument(
            "--set-latest", metavar="N", type=positive, help="only move `latest` to release N"
        )

    def handle(self, *, note: str, set_latest: int | None, **options: Any) -> None:
        dictionary = Dictionary.objects.named(options["dictionary"])
        if set_latest:
            move_latest(release := numbered(dictionary, set_latest))
        else:
            job = run_here(lambda owner: start_release(dictionary, None, note, owner))
            release = numbered(dictionary, job.result["release"])
            self.note(f"{release.added:,} added, {release.changed:,} changed, {release.removed:,} removed.")
        self.stdout.write(str(release.number))
