"""The public thesauri and tagged examples, as the two benchmarks of verb senses read them."""

from functools import cache
from pathlib import Path

from curation.formats.senses import read_senses
from curation.formats.senses.analysis import analyse_examples
from curation.formats.senses.records import Inventory
from curation.formats.sources import named
from curation.formats.thesauri import read_thesaurus
from wsd.decision import Example
from wsd.thesaurus import Thesaurus

THESAURI = {
    "WordNet": ("en", "wordnet-3.0.tar.xz"),
    "Japanese WordNet": ("ja", "wordnet-3.0.tar.xz", "japanese-wordnet-omw-1.4.tar.xz"),
    "Bunrui Goi Hyo": ("ja", "bunruidb-rebuilt.txt.xz"),
}
SENSES = {
    "SemCor": ("en", "semcor-3.0.tar.xz"),
    "JSemCor": ("ja", "jsemcor-verbs.jsonl.xz"),
    "Predicate thesaurus": ("ja", "pth20210305.xlsx"),
}
PAIRS = [(senses, name) for senses in SENSES for name in THESAURI if SENSES[senses][0] == THESAURI[name][0]]


@cache
def thesaurus(data: Path, name: str) -> Thesaurus:
    language, *files = THESAURI[name]
    return read_thesaurus(named(data / "thesauri" / file for file in files), language)


@cache
def inventory(data: Path, name: str) -> Inventory:
    language, file = SENSES[name]
    return read_senses(named([data / "senses" / file]), language)


@cache
def examples(data: Path, name: str) -> list[Example]:
    return analyse_examples(inventory(data, name).examples, SENSES[name][0])
