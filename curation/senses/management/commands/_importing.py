from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.common.commands import HibonCommand, require_files
from curation.formats.sources import named
from curation.jobs.local import run_here
from curation.language import LANGUAGES
from curation.senses.tasks import ImportSenses, ImportThesaurus

_SUMMARIES = {
    "thesaurus": "{name}: {concepts} concepts, {words} words",
    "inventory": "{name}: {verbs} verbs, {senses} senses, {examples} examples",
}


def summaries(result: dict[str, Any]) -> str:
    return "\n".join(line.format(**result[kind]) for kind, line in _SUMMARIES.items() if kind in result)


class ImportCommand(HibonCommand):
    work: type[ImportThesaurus | ImportSenses]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="files, folders or archives")
        parser.add_argument("--name", metavar="N", required=True, help="it replaces one of the same name")
        parser.add_argument("--language", choices=LANGUAGES, default="ja", help="by default ja")

    def handle(self, *, files: list[Path], name: str, language: str, **options: Any) -> None:
        require_files(*files)
        job = run_here(lambda owner: self.work.of(name, language, paths=named(files), owner=owner))
        self.stdout.write(summaries(job.result))
