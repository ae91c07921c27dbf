"""The decisions that each order needs to collect gold terms: python -m benchmarks.ranking DATA

Everything goes through `ingest` and `evaluate_ranking`, in a data folder of its own.
"""

import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.samples import corpus_file
from curation.compounds.ranking import CLASSIC_ORDERS, ORDERS
from tests.support.processes import Installation


class Case(NamedTuple):
    corpus: str
    gold: list[str]
    reference: str
    goal: int


DEVELOPMENT = [
    Case("ja-wikinews", ["ja-edict.txt.xz"], "ja-wikipedia-kyoto", 200),
    Case("ja-law-core", ["ja-edict.txt.xz", "ja-skk-law.txt.xz"], "ja-wikipedia-kyoto", 200),
    Case("en-acter-wind", ["en-acter-wind.txt"], "en-acter-corp", 200),
    Case("en-acter-corp", ["en-acter-corp.txt"], "en-acter-equi", 100),
    Case("en-acter-equi", ["en-acter-equi.txt"], "en-acter-wind", 100),
]
CASES = [*DEVELOPMENT, Case("ja-wikipedia-kyoto", ["ja-edict.txt.xz"], "ja-wikinews", 200)]


def decisions(hibon: Installation, data: Path, case: Case, *options: str) -> dict[str, int]:
    gold = [f"--gold={data / 'gold' / name}" for name in case.gold]
    rows = hibon.records("evaluate_ranking", "--corpus", case.corpus, *gold, *options)
    return {row["order"]: row[f"decisions_to_{case.goal}"] for row in rows}


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def main(hibon: Installation, data: Path) -> None:
    for case in CASES:
        file, language = corpus_file(data, case.corpus), case.corpus[:2]
        hibon.run("ingest", file, "--corpus", case.corpus, "--language", language, "--skip-senses")
    alone = [decisions(hibon, data, case) for case in CASES]
    compared = [decisions(hibon, data, case, "--reference", case.reference) for case in CASES]
    rows = {order: [found[order] for found in alone] for order in ORDERS if order != "keyness"}
    rows |= {
        f"{order}, with a reference": [found[order] for found in compared] for order in ("keyness", "learned")
    }

    print_row("Order", *(case.corpus for case in CASES), "Waste")
    print_row("---", *["--:"] * (len(CASES) + 1))
    print_row("perfect", *(case.goal for case in CASES), "0.00")
    best = [min(found[order] for order in CLASSIC_ORDERS) for found in alone]
    for name, counts in rows.items():
        ratios = [(counts[n] - case.goal) / (best[n] - case.goal) for n, case in enumerate(DEVELOPMENT)]
        print_row(name, *counts, f"{mean(ratios):.2f}")
    print("\nWaste: decisions beyond perfect over the best classic measure's, as a mean of the first five.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Installation(Path(folder)), Path(sys.argv[1]))
