from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.common.commands import HibonCommand, require_files
from curation.common.names import clean_name
from curation.dictionary.imports.rows import Problem, refusal
from curation.dictionary.models import DEFAULT_DICTIONARY, Dictionary
from curation.dictionary.tasks import IMPORT_AS, start_import
from curation.errors import NotFoundError
from curation.formats.sources import named
from curation.jobs.local import run_here


class Command(HibonCommand):
    help = "Import a term list: CSV, TSV, Excel, JSON, TBX, or a Kuromoji or Sudachi user dictionary."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--dictionary", metavar="D", default=DEFAULT_DICTIONARY)
        parser.add_argument("--as", dest="status", choices=list(IMPORT_AS), default="accepted")
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would change, and change nothing"
        )
        parser.add_argument("--create", action="store_true", help="make the dictionary if it is missing")
        parser.add_argument("--encoding", metavar="E", default="", help="by default detected")

    def handle(self, *, file: Path, dictionary: str, status: str, dry_run: bool, **options: Any) -> None:
        require_files(file)
        name = clean_name(dictionary)
        if not options["create"] and not Dictionary.objects.filter(name=name).exists():
            raise NotFoundError(f"There is no dictionary called “{name}”. Add --create to make it.")
        paths = named([file])
        details = {"dry_run": dry_run, "encoding": options["encoding"], "paths": paths}
        result = run_here(
            lambda owner: start_import(name, paths[0][0], status, owner=owner, **details)
        ).result
        if result["invalid"]:
            raise refusal((Problem(**error) for error in result["errors"]), result["invalid"])
        for each in result["details"]:
            what = ", ".join([each["status"], *each["fields"]])
            self.note(f"Line {each['line']}: {each['term']}: {each['outcome']} ({what})")
        counts = ", ".join(f"{count} {outcome}" for outcome, count in result["counts"].items())
        ending = ". Dry run: nothing was saved." if dry_run else ""
        self.stdout.write(f"{name}: {result['rows']} rows as {status}: {counts}{ending}")
