from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.common.commands import HibonCommand
from curation.compounds.replay import Replay, replay
from curation.corpora.columns import analysis_of, ranking_of
from curation.corpora.models import Corpus
from curation.errors import InputError
from curation.formats.sources import named, walk
from curation.formats.text import read_lines


class Command(HibonCommand):
    help = "Replay an editor who accepts the terms of a gold list, in each order of the queue."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", metavar="NAME", required=True)
        parser.add_argument(
            "--gold",
            metavar="FILE",
            type=Path,
            required=True,
            action="append",
            help="a term a line; repeatable",
        )
        parser.add_argument("--reference", metavar="NAME", help="in place of the corpus's own reference")
        parser.add_argument("--json", action="store_true", help="print JSON Lines")

    def handle(self, *, gold: list[Path], reference: str | None, **options: Any) -> None:
        corpus = Corpus.objects.named(options["corpus"])
        terms = [
            line.split("\t")[0] for source in walk(named(gold)) for line in read_lines(source) if line.strip()
        ]
        if not terms:
            raise InputError("The gold list is empty.")
        ranking = ranking_of(corpus, Corpus.objects.named(reference) if reference else None)
        if ranking.reference is None:
            self.note("keyness is left out, as it needs a reference corpus.")
        results = replay(ranking, terms, analysis_of(corpus).text_bytes)
        self.print_rows((result._asdict() for result in results), Replay._fields, options["json"])
