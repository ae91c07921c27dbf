from importlib.resources import files
from pathlib import Path
from typing import Any

from curation.common.commands import HibonCommand
from curation.corpora import operations
from curation.corpora.models import Corpus
from curation.senses.starter import load_starter

SAMPLE_NAME = "sample"


class Command(HibonCommand):
    help = "Load the starter pack and queue the sample corpus, if they are missing. `serve --demo` runs this."

    def handle(self, **options: Any) -> None:
        load_starter()
        if not Corpus.objects.filter(name=SAMPLE_NAME).exists():
            news = Path(str(files("curation") / "starter" / "news.jsonl"))
            description = "架空のニュース記事です。 Fictional news, written by a language model."
            operations.create(SAMPLE_NAME, "ja", description=description, paths=[(news.name, news)])
