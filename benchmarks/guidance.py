"""How fast guidance answers on ja-wikipedia-kyoto: python -m benchmarks.guidance DATA

Requests go through the API in this process, on SQLite, and times are CPU seconds. The peer is the database's
plain search of the same text for a word. The large dictionary is the 70,000 best attested candidates, and
30,000 entries of ja-edict that are no candidates.
"""

import lzma
import os
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import django

CORPUS = "kyoto"
QUERIES = ["織田信長", "京都", "年", "茶道", "庭園 禅", "重要文化財", "応仁の乱", "美しい", "ググる"]


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main(data: Path) -> None:
    from django.core.management import call_command
    from rest_framework.test import APIClient

    from curation.accounts.models import Role, User
    from curation.common.bulk import batches
    from curation.corpora.columns import table_of
    from curation.corpora.models import Corpus, Passage
    from curation.dictionary.decisions import decide
    from curation.dictionary.models import Dictionary
    from curation.formats.entry import Entry
    from curation.review.learning import refit

    call_command("ingest", data / "corpora/ja-wikipedia-kyoto.jsonl.xz", corpus=CORPUS, skip_senses=True)
    corpus, dictionary = Corpus.objects.named(CORPUS), Dictionary.objects.named("main")
    client = APIClient(SERVER_NAME="localhost")
    client.force_authenticate(User.objects.create_user("reader", role=Role.VIEWER))

    def ask(query: str) -> None:
        assert client.get(f"/api/v1/corpora/{CORPUS}/guide/", {"q": query}).status_code == 200

    def judge(terms: list[str], verdict: str = "accept") -> None:
        for batch in batches(terms):
            decide(dictionary, None, [Entry(term, (term,), ("",)) for term in batch], verdict)

    def report(name: str, times: list[float]) -> None:
        print(f"{name:44} median {median(times):.2f} s, worst {max(times):.2f} s, {max(times) / peer:.1f}x")

    client.get("/healthz")
    peer = median(timed(Passage.objects.filter(text__icontains="茶道").count) for _ in range(3))
    print(f"{'plain search, the peer':44} {peer:.2f} s")
    report("first request, which opens the corpus", [timed(partial(ask, QUERIES[0]))])
    report("empty dictionary", [timed(partial(ask, query)) for query in QUERIES])

    table = table_of(corpus)
    with lzma.open(data / "gold/ja-edict.txt.xz", "rt") as lines:
        listed = random.Random(0).sample([line.strip() for line in lines if len(line) > 4], 40_000)
    others = [term for term, row in zip(listed, table.find_all(listed), strict=True) if row is None]
    candidates = [table.term(row) for row in range(70_200)]
    judge(candidates[200:] + others[:30_000])
    report("100,000 terms: first request, which reads them", [timed(partial(ask, QUERIES[0]))])
    report("100,000 terms", [timed(partial(ask, query)) for query in QUERIES])
    times = []
    for query, term in zip(QUERIES, candidates, strict=False):
        judge([term])
        times.append(timed(partial(ask, query)))
    report("100,000 terms, just after a verdict", times)

    judge(candidates[len(QUERIES) : 200], "reject")
    report("the learner's first fit", [timed(partial(refit, corpus, dictionary))])
    report("a refit", [timed(partial(refit, corpus, dictionary))])


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(HIBON_DATA=folder, DJANGO_SETTINGS_MODULE="curation.settings")
        django.setup()
        main(Path(sys.argv[1]))
