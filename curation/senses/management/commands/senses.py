from argparse import ArgumentParser
from typing import Any

from curation.common.commands import HibonCommand
from curation.language import LANGUAGES, language_of
from curation.senses import starter
from curation.senses.explanations import explain_text
from curation.senses.labeller import Labeller
from curation.senses.models import Setup
from wsd.methods import METHODS

COLUMNS = ("verb", "start", "end", "sense", "gloss", "status", "confidence", "evidence")


class Command(HibonCommand):
    help = "Print the sense of each verb in a text, with the evidence."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("text", metavar="TEXT")
        parser.add_argument("--language", choices=LANGUAGES, help="by default told from the script")
        parser.add_argument("--method", choices=METHODS, help="by default the one that an admin has chosen")
        parser.add_argument("--json", action="store_true", help="print JSON Lines with all the evidence")

    def handle(self, *, text: str, language: str | None, method: str | None, **options: Any) -> None:
        language = language or (language_of(text) if any(map(str.isalpha, text)) else starter.LANGUAGE)
        if language == starter.LANGUAGE and Setup.of(language).inventory is None:
            self.note("Loading the model-labelled starter pack. For real text, run “install_resources ja”.")
            starter.load_starter()
        rows = list(explain_text(Labeller.of(language, method), text))
        self.print_rows(rows if options["json"] else map(_brief, rows), COLUMNS, options["json"])


def _brief(row: dict[str, Any]) -> dict[str, Any]:
    argument = row["evidence"]["argument"]
    return row | {"evidence": argument and [argument["noun"], argument["relation"]]}
