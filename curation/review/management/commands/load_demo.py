from importlib.resources import files
from pathlib import Path
from typing import Any

from curation.common.commands import HibonCommand
from curation.corpora import operations
from curation.corpora.models import Corpus

SAMPLE_NAME = "sample"


class Command(HibonCommand):
    help = "Queue the sample corpus for the workers, unless it is there. `serve --demo` runs this."

    def handle(self, **options: Any) -> None:
        if not Corpus.objects.filter(name=SAMPLE_NAME).exists():
            news = Path(str(files("curation") / "starter" / "news.jsonl"))
            description = "架空のニュース記事です。 Fictional news, written by a language model."
            operations.create(SAMPLE_NAME, "ja", description=description, paths=[(news.name, news)])
