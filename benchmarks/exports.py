"""How fast exports are written and read, and what they do to search: python -m benchmarks.exports DATA

Terms are compounds of ja-edict. Times are CPU seconds, and their ratio to json.dumps of the same entries.

The search test needs Java and Lucene. It registers the compounds of the first 300 ja-wikinews articles that
are in ja-edict, and asks whether the sentence of each is found by each part, and by a phrase through it.
"""

import json
import random
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.in_process import cpu_seconds
from benchmarks.samples import corpus_texts, edict_compounds
from curation.formats.entry import Entry
from curation.formats.exports import FORMATS, write_export
from curation.formats.exports.preview import compare_tokenisation
from curation.formats.term_lists import read_term_list
from curation.language.japanese.sudachi import dictionary, sentences
from tests.exports.lucene_driver import running_lucene

TERMS = 100_000
READABLE = {"json", "csv", "sudachi", "kuromoji", "tbx"}


def speed(entries: list[Entry], folder: Path) -> None:
    peer = cpu_seconds(lambda: json.dumps([entry._asdict() for entry in entries], ensure_ascii=False))
    print(f"{len(entries):,} terms; json.dumps takes {peer:.2f} s")
    for name, format in FORMATS.items():
        start = time.process_time()
        export = write_export(name, entries, dictionary="main", release=1)
        seconds = time.process_time() - start
        line = f"{name:15} write {seconds:5.2f} s ({seconds / peer:4.1f}x), {len(export.omitted)} omitted"
        if name in READABLE:
            path = folder / f"terms.{format.extension}"
            path.write_bytes(export.body)
            line += f", read {cpu_seconds(list, read_term_list([(path.name, path)])):5.2f} s"
        print(line, flush=True)


def search(entries: list[Entry], texts: list[str], folder: Path) -> None:
    by_term = {entry.term: Entry(*entry[:3]) for entry in entries}
    tokenizer = dictionary().tokenizer("B")
    cases: dict[str, tuple[str, str]] = {}
    for sentence in (" ".join(each.split()) for text in texts for _offset, each in sentences(text)):
        tokens = list(tokenizer.tokenize(sentence))
        for first, second, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
            term = first.surface() + second.surface()
            nouns = {first.part_of_speech()[0], second.part_of_speech()[0]} == {"名詞"}
            if nouns and term in by_term and after.surface() in ("を", "が", "の"):
                cases.setdefault(term, (sentence, term + after.surface()))
    chosen = [by_term[term] for term in cases]
    settings = write_export("elasticsearch", chosen, dictionary="main", release=1).body
    setups = {
        "no dictionary": write_export("elasticsearch", [], dictionary="main", release=1).body,
        "as exported": settings,
        "with synonym_graph": settings.replace(b'"type": "synonym"', b'"type": "synonym_graph"'),
    }
    with running_lucene(folder) as lucene:
        for name, body in setups.items():
            lucene.load_elasticsearch(body)
            lucene.index(*(sentence for sentence, _phrase in cases.values()))
            parts = [at in lucene.hits(part) for at, entry in enumerate(chosen) for part in entry.parts]
            phrases = [at in lucene.hits(case[1], phrase=True) for at, case in enumerate(cases.values())]
            print(
                f"{name:19} parts {sum(parts)}/{len(parts)}, phrases {sum(phrases)}/{len(phrases)}",
                flush=True,
            )


def main(data: Path) -> None:
    entries = list(edict_compounds(data))
    texts = corpus_texts(data, "ja-wikinews")
    sample = random.Random(0).sample(entries, min(TERMS, len(entries)))
    with TemporaryDirectory() as folder:
        speed(sample, Path(folder))
        search(entries, texts[:300], Path(folder))
    seconds = cpu_seconds(lambda: compare_tokenisation(sample[:5000], texts))
    print(f"preview of 5,000 terms on {sum(map(len, texts)):,} characters: {seconds:.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
