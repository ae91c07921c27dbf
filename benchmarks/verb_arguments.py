"""How well Japanese verbs get their arguments: python -m benchmarks.verb_arguments DATA

The metric is the F-measure of (noun, verb) pairs in UD Japanese GSD, from raw text. A gold pair is a noun,
pronoun or numeral whose head is a VERB, by nsubj, obj, iobj or obl, and which carries one of PARTICLES and no
compound particle (について). A pair found is right when its two spans hold those two words; each gold pair
counts once. Roles are not scored, since the treebank keeps the surface particle. The head of a relative
clause is a dependency the other way (acl), so the precision of those pairs is given apart.

The rules were developed on `dev`.
"""

import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from curation.language.japanese.verbs import clauses

PARTICLES = {"が", "を", "に", "で", "と", "へ", "から", "より", "まで", "は", "も"}


class Word(NamedTuple):
    form: str
    start: int
    pos: str
    head: int
    relation: str


def trees(conllu: str) -> Iterator[tuple[str, list[Word]]]:
    for block in conllu.strip().split("\n\n"):
        lines = block.split("\n")
        text = next(line for line in lines if line.startswith("# text = ")).removeprefix("# text = ")
        words, end = [], 0
        for row in (line.split("\t") for line in lines if not line.startswith("#")):
            start = text.index(row[1], end)
            end = start + len(row[1])
            words.append(Word(row[1], start, row[3], int(row[6]) - 1, row[7].partition(":")[0]))
        yield text, words


def gold_pairs(words: list[Word]) -> set[tuple[int, int]]:
    fixed = [word for word in words if word.relation == "fixed" and word.pos in ("VERB", "AUX")]
    compound = {words[word.head].head for word in fixed if words[word.head].relation == "case"}
    marked = {word.head for word in words if word.relation == "case" and word.form in PARTICLES} - compound
    return {
        (word.start, words[word.head].start)
        for i, word in enumerate(words)
        if i in marked
        and word.pos in ("NOUN", "PROPN", "PRON", "NUM")
        and word.relation in ("nsubj", "obj", "iobj", "obl")
        and words[word.head].pos == "VERB"
    }


def claim(pairs: set[tuple[int, int]], noun: range, verb: range) -> bool:
    """Whether the spans hold one of the pairs, which is then used up."""
    held = [pair for pair in sorted(pairs) if pair[0] in noun and pair[1] in verb]
    pairs.difference_update(held[:1])
    return bool(held)


def accuracy(conllu: str) -> str:
    gold = 0
    before, after = [], []
    for text, words in trees(conllu):
        pairs = gold_pairs(words)
        heads = {(words[word.head].start, word.start) for word in words if word.relation == "acl"}
        gold += len(pairs)
        for clause in next(clauses([text])):
            verb = range(clause.start, clause.end)
            for argument in clause.arguments:
                noun = range(argument.start, argument.end)
                if argument.start < clause.start:
                    before.append(claim(pairs, noun, verb))
                else:
                    after.append(claim(heads, noun, verb))
    right = sum(before)
    return (
        f"{gold} pairs, precision {right / len(before):.3f}, recall {right / gold:.3f}, "
        f"F {2 * right / (gold + len(before)):.3f}; "
        f"{len(after)} heads of relative clauses, precision {sum(after) / len(after):.3f}"
    )


def main(data: Path) -> None:
    with tarfile.open(data / "senses/ud-japanese-gsd-dev-test.tar.xz") as archive:
        for member in archive:
            if member.name.endswith(".conllu") and (file := archive.extractfile(member)):
                print(f"{Path(member.name).stem}: {accuracy(file.read().decode())}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
