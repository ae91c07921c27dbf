from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.common.commands import HibonCommand
from curation.errors import InputError
from curation.formats.sources import named
from curation.language import LANGUAGES
from curation.senses.evaluation import run_evaluation
from curation.senses.models import Inventory, Thesaurus
from curation.senses.validation import check_thresholds

COLUMNS = ("method", "applicability", "precision", "f1", "confident_share", "confident_precision")


class Command(HibonCommand):
    help = "Print the applicability and precision of each method on an inventory's tagged examples."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--senses", metavar="N", required=True, help="the name of an inventory")
        parser.add_argument("--thesaurus", metavar="N", required=True)
        parser.add_argument("--test", metavar="FILE", type=Path, help="train on everything, and test on this")
        parser.add_argument("--language", choices=LANGUAGES, help="if both languages have these names")
        parser.add_argument(
            "--alpha", type=float, help="for all the paper's tests; by default each has its own"
        )
        parser.add_argument("--theta", type=float, help="likewise")
        parser.add_argument("--json", action="store_true", help="print JSON Lines")

    def handle(self, *, senses: str, thesaurus: str, test: Path | None, **options: Any) -> None:
        check_thresholds(options["alpha"], options["theta"])
        language = options["language"] or _language_of(senses)
        evaluation = run_evaluation(
            Inventory.named(language, senses),
            Thesaurus.named(language, thesaurus),
            named([test] if test else []),
            options["alpha"],
            options["theta"],
        )
        self.note(
            f"Protocol: {evaluation.protocol}. {evaluation.cases} cases, {len(evaluation.verbs)} verbs."
        )
        self.print_rows(evaluation.scores, COLUMNS, options["json"])


def _language_of(inventory: str) -> str:
    found = [
        code for code in LANGUAGES if inventory in Inventory.available(code).values_list("name", flat=True)
    ]
    if not found:
        raise InputError(f"There is no sense inventory called “{inventory}”.")
    if len(found) > 1:
        raise InputError(f"Both languages have an inventory called “{inventory}”. Give --language.")
    return found[0]
