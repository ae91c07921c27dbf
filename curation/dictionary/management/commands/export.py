import sys
from argparse import ArgumentParser
from typing import Any

from curation.common.commands import HibonCommand
from curation.dictionary.models import DEFAULT_DICTIONARY, Dictionary
from curation.dictionary.releases.exports import LIVE, Export, Variant, body_of, omissions_of
from curation.formats.exports import CHAR_FILTERS, FORMATS


class Command(HibonCommand):
    help = "Print a dictionary's accepted terms as a file. What the format cannot hold is listed on stderr."

    def add_arguments(self, parser: ArgumentParser) -> None:
        layouts = "; ".join(
            f"{each.name}: {', '.join(each.layouts)}" for each in FORMATS.values() if each.layouts
        )
        parser.add_argument("--format", metavar="F", required=True, help=", ".join(FORMATS))
        parser.add_argument("--layout", metavar="L", help=f"the first is the default ({layouts})")
        parser.add_argument("--char-filter", choices=CHAR_FILTERS, help="the filter before Kuromoji")
        parser.add_argument("--dictionary", metavar="D", default=DEFAULT_DICTIONARY)
        parser.add_argument(
            "--release",
            metavar="N",
            default=LIVE,
            help="a number or latest; without it, what is accepted now",
        )

    def handle(self, *, format: str, layout: str | None, char_filter: str | None, **options: Any) -> None:
        dictionary = Dictionary.objects.named(options["dictionary"])
        export = Export.of(dictionary, Variant.named(format, layout, char_filter), options["release"])
        file = export.file("omissions", "body")
        for term, reason in omissions_of(file):
            self.note(f"Left out {term}: {reason}")
        sys.stdout.buffer.write(body_of(file))
        sys.stdout.buffer.flush()
