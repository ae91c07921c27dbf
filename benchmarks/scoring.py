"""Exact mediocrity at the paper's scale, against blocked SciPy products.

python -m benchmarks.scoring DATA

The graph is that of all the Japanese corpora in DATA together.
"""

import json
import lzma
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from scipy import sparse

from curation.compounds.arrays import Array, unpair
from curation.compounds.mediocrity import score
from curation.compounds.runs import Runs
from curation.compounds.tokens import Passage, Tokens
from curation.language import noun_analyser

BLOCK = 256


def tokens_of(path: Path) -> Tokens:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        passages = [Passage(n, n, json.loads(line)["text"]) for n, line in enumerate(lines)]
    return Tokens.of(passages, noun_analyser("ja"))


def best_two_by_products(varied: Array, fixed: Array) -> Array:
    """The sum of each bigram's two highest similarities, from dense blocks of the shared weights."""
    varied, fixed = (np.unique(words, return_inverse=True)[1] for words in (varied, fixed))
    graph = sparse.csr_array((np.arange(1, len(varied) + 1), (varied, fixed)))
    ones = (graph > 0).astype(float)
    sharers = ones.T.tocsr()
    weight = np.log(graph.shape[0] / np.diff(sharers.indptr))
    weighted, norm = (ones * weight).tocsr(), np.sqrt(ones @ weight)
    totals = np.zeros(len(varied))
    for first in range(0, graph.shape[0], BLOCK):
        shared = (weighted[first : first + BLOCK] @ sharers).toarray()
        shared[np.arange(len(shared)), np.arange(first, first + len(shared))] = 0
        block = graph[first : first + BLOCK].tocoo()
        rivals = sharers[block.col]
        owner, starts = np.repeat(np.arange(block.nnz), np.diff(rivals.indptr)), rivals.indptr[:-1]
        values = (
            np.maximum(shared[block.row[owner], rivals.indices] - weight[block.col[owner]], 0)
            / norm[rivals.indices]
        )
        best = np.maximum.reduceat(values, starts)
        is_best = values == best[owner]
        second = np.maximum.reduceat(np.where(is_best, 0, values), starts)
        second = np.where(np.add.reduceat(is_best, starts, dtype=int) > 1, best, second)
        totals[block.data - 1] = (best + second) / norm[first + block.row]
    return totals


def main(data: Path) -> None:
    with ProcessPoolExecutor() as pool:
        tokens = Tokens.join(list(pool.map(tokens_of, sorted((data / "corpora").glob("ja-*.jsonl.xz")))))
    left, right = unpair(Runs(tokens, noun_analyser("ja")).graph[0])
    print(f"{len(left):,} bigrams, {len(np.unique(left)):,} left words")
    score(left[:10], right[:10])
    clocks = [(time.process_time(), time.perf_counter())]
    ours = score(left, right).mediocrity
    clocks.append((time.process_time(), time.perf_counter()))
    theirs = (best_two_by_products(left, right) + best_two_by_products(right, left)) / 4
    clocks.append((time.process_time(), time.perf_counter()))
    for clock, (own, peer) in zip(("CPU", "Elapsed"), np.diff(clocks, axis=0).T, strict=True):
        print(f"{clock}: Hibon {own:.2f} s, SciPy {peer:.1f} s, {peer / own:.0f}×")
    print(f"Largest difference: {abs(ours - theirs).max():.1e}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
