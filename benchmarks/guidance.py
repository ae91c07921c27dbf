"""How fast guidance answers on ja-wikipedia-kyoto: python -m benchmarks.guidance DATA

Requests go through the API in this process, on SQLite, and times are CPU seconds. The peer is the database's
plain search of the same text for a word. The large dictionary is the 70,000 best attested candidates, and
30,000 entries of ja-edict that are no candidates.
"""

import random
import sys
from pathlib import Path
from statistics import median

from benchmarks.in_process import cpu_seconds, scratch_site, signed_in
from benchmarks.samples import corpus_file, edict_words

CORPUS = "kyoto"
QUERIES = ["織田信長", "京都", "年", "茶道", "庭園 禅", "重要文化財", "応仁の乱", "美しい", "ググる"]


def main(data: Path) -> None:
    from django.core.management import call_command

    from curation.common.bulk import batches
    from curation.corpora.columns import table_of
    from curation.corpora.models import Corpus, Passage
    from curation.dictionary.decisions import decide
    from curation.dictionary.models import Dictionary
    from curation.formats.entry import Entry
    from curation.review.learning import refit

    call_command("ingest", corpus_file(data, "ja-wikipedia-kyoto"), corpus=CORPUS, skip_senses=True)
    corpus, dictionary = Corpus.objects.named(CORPUS), Dictionary.objects.named("main")
    client, _user = signed_in("viewer")

    def ask(query: str) -> None:
        assert client.get(f"/api/v1/corpora/{CORPUS}/guide/", {"q": query}).status_code == 200

    def judge(terms: list[str], verdict: str = "accept") -> None:
        for batch in batches(terms):
            decide(dictionary, None, [Entry(term, (term,), ("",)) for term in batch], verdict)

    def report(name: str, times: list[float]) -> None:
        print(f"{name:44} median {median(times):.2f} s, worst {max(times):.2f} s, {max(times) / peer:.1f}x")

    client.get("/healthz")
    peer = median(cpu_seconds(Passage.objects.filter(text__icontains="茶道").count) for _ in range(3))
    print(f"{'plain search, the peer':44} {peer:.2f} s")
    report("first request, which opens the corpus", [cpu_seconds(ask, QUERIES[0])])
    report("empty dictionary", [cpu_seconds(ask, query) for query in QUERIES])

    table = table_of(corpus)
    listed = random.Random(0).sample([word for word in edict_words(data) if len(word) > 3], 40_000)
    others = [term for term, row in zip(listed, table.find_all(listed), strict=True) if row is None]
    candidates = [table.term(row) for row in range(70_200)]
    judge(candidates[200:] + others[:30_000])
    report("100,000 terms: first request, which reads them", [cpu_seconds(ask, QUERIES[0])])
    report("100,000 terms", [cpu_seconds(ask, query) for query in QUERIES])
    times = []
    for query, term in zip(QUERIES, candidates, strict=False):
        judge([term])
        times.append(cpu_seconds(ask, query))
    report("100,000 terms, just after a verdict", times)

    judge(candidates[len(QUERIES) : 200], "reject")
    report("the learner's first fit", [cpu_seconds(refit, corpus, dictionary)])
    report("a refit", [cpu_seconds(refit, corpus, dictionary)])


if __name__ == "__main__":
    with scratch_site():
        main(Path(sys.argv[1]))
