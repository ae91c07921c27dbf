"""The corpora and word lists of the data folder."""

import json
import lzma
import uuid
from collections.abc import Iterator
from pathlib import Path

from curation.formats.entry import Entry
from curation.language.japanese.sudachi import dictionary


def corpus_file(data: Path, name: str) -> Path:
    return data / "corpora" / f"{name}.jsonl.xz"


def corpus_texts(data: Path, name: str) -> list[str]:
    with lzma.open(corpus_file(data, name)) as lines:
        return [json.loads(line)["text"] for line in lines]


def edict_words(data: Path) -> list[str]:
    with lzma.open(data / "gold/ja-edict.txt.xz", "rt", encoding="utf-8") as lines:
        return [line.strip() for line in lines]


def edict_compounds(data: Path) -> Iterator[Entry]:
    """The words that Sudachi divides into two to four parts. About a fifth have a variant and a synonym."""
    tokenizer = dictionary().tokenizer("B")
    for number, term in enumerate(edict_words(data)):
        tokens = tokenizer.tokenize(term)
        if 2 <= len(tokens) <= 4:
            parts = tuple(token.surface() for token in tokens)
            readings = tuple(token.reading_form() for token in tokens)
            entry = Entry(term, parts, readings, id=str(uuid.UUID(int=number)))
            if number % 5 == 0:
                entry = entry._replace(variants=(term + "ー",), synonyms=(f"term {number}",))
            yield entry
