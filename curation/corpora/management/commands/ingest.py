from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.common.commands import HibonCommand, require_files
from curation.common.names import clean_name
from curation.corpora import operations
from curation.corpora.models import Corpus
from curation.errors import InputError
from curation.formats.sources import named
from curation.jobs.local import run_here
from curation.jobs.models import Job
from curation.language import LANGUAGES


class Command(HibonCommand):
    help = "Load files, folders or archives as a corpus, and score it on all cores."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
        parser.add_argument("--corpus", metavar="NAME", required=True)
        parser.add_argument("--language", choices=LANGUAGES, help="by default ja")
        parser.add_argument("--append", action="store_true", help="add to an existing corpus")
        parser.add_argument("--skip-senses", action="store_true", help="do not label the verbs now")
        parser.add_argument("--text-column", metavar="C", help="by default the one named text or 本文")
        parser.add_argument("--encoding", metavar="E", help="by default detected")
        parser.add_argument(
            "--reference", metavar="NAME", default="", help="a corpus to compare a new one with"
        )

    def handle(self, *, files: list[Path], corpus: str, language: str | None, **options: Any) -> None:
        require_files(*files)
        name = clean_name(corpus)
        reading = {key: options[key] for key in ("text_column", "encoding", "skip_senses")}

        def start(owner: str) -> Job:
            source = {"paths": named(files), "owner": owner, **reading}
            if not options["append"]:
                return operations.create(name, language or "ja", reference=options["reference"], **source)
            existing = Corpus.objects.named(name)
            if language not in (None, existing.language) or options["reference"]:
                raise InputError(
                    f"Appending keeps the language ({existing.language}) and reference of “{name}”."
                )
            return operations.append(existing, **source)

        result = run_here(start).result
        report = result["report"]
        for skipped, reason in report["skipped_files"]:
            self.note(f"Skipped {skipped}: {reason}")
        self.stdout.write(
            f"{name}: {report['read']} documents read, {report['duplicates']} duplicates, "
            f"{report['skipped']} files skipped, {result['candidates']} candidates"
        )
