"""How a dictionary of 100,000 terms behaves: python -m benchmarks.dictionary DATA

The terms are entries of ja-edict with nothing but a headword, so every reading is guessed. An editor decides
ten times a second while the command imports them. The peer for an import is Sudachi
reading the same terms once. Each page's time is the least CPU time of five requests.
"""

import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.in_process import cpu_seconds, scratch_site, signed_in
from benchmarks.samples import edict_words
from tests.support.processes import MANAGE

TERMS = 100_000
BULK = 5000


def run_import(label: str, file: Path, peer: float, decide: Callable[[], object], *options: str) -> None:
    used, start, waits = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic(), []
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([sys.executable, MANAGE, "import_terms", file, *options], **quiet) as command:
        while command.poll() is None:
            asked = time.monotonic()
            decide()
            waits.append(1000 * (time.monotonic() - asked))
            time.sleep(0.1)
        summary = command.communicate()[0].strip()
    now = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = now.ru_utime + now.ru_stime - used.ru_utime - used.ru_stime
    print(
        f"{label}: {time.monotonic() - start:.1f} s, CPU {cpu:.1f} s ({cpu / peer:.1f} × the peer), "
        f"{now.ru_maxrss / 1024:.0f} MB; decisions took {statistics.median(waits):.0f} ms, "
        f"{statistics.quantiles(waits, n=100, method='inclusive')[-1]:.0f} ms at the 99th percentile, "
        f"at most {max(waits):.0f} ms\n  {summary}",
        flush=True,
    )


def main(data: Path, folder: Path) -> None:

    from curation.dictionary.decisions import decide, undo
    from curation.dictionary.models import Dictionary
    from curation.dictionary.validation import clean_entry
    from curation.formats.entry import Entry
    from curation.jobs.runner import run_next_step
    from curation.language import noun_analyser

    dictionary, (client, admin) = Dictionary.objects.named("main"), signed_in("admin")
    terms = random.Random(0).sample(edict_words(data), TERMS + 3 * BULK)
    spare = [clean_entry(Entry(term, pos="")) for term in terms[TERMS:]]
    peer = cpu_seconds(lambda: sum(len(noun_analyser("ja").split(term)) for term in terms[:TERMS]))

    (bare := folder / "bare.tsv").write_text("term\n" + "".join(f"{term}\n" for term in terms[:TERMS]))
    (noted := folder / "noted.tsv").write_text("term\tnote\n" + "".join(f"{t}\tx\n" for t in terms[:TERMS]))
    decide(dictionary, admin, [spare.pop()], "hold")
    for label, file in ("import", bare), ("import again", bare), ("import an edit to each", noted):
        run_import(label, file, peer, lambda: decide(dictionary, admin, [spare.pop()], "hold"))

    for label in "new", "existing":
        seconds = cpu_seconds(lambda: decide(dictionary, admin, spare[:BULK], "reject"))
        print(f"bulk decision on {BULK} {label} terms: CPU {seconds:.2f} s")
    print(f"undoing it: CPU {cpu_seconds(lambda: undo(dictionary, admin)):.2f} s")

    queries = "page=1 page=1900 sort=recent&page=1900 row=か&page=200 unconfirmed=1&page=1500"
    queries += " q=たんそ q=ん&page=500"
    paths = [f"/dictionaries/main/?{query}" for query in queries.split()]
    term = dictionary.terms.filter(status="accepted").latest("pk").get_absolute_url()
    paths += [term, f"{term}merge/?q=たんそ", "/dictionaries/main/activity/", "/dictionaries/main/settings/"]
    paths += [
        f"/api/v1/dictionaries/main/terms/?{query}" for query in ("status=accepted&page=900", "page=900")
    ]
    for path in paths:
        assert client.get(path).status_code == 200, path
        seconds = min(cpu_seconds(client.get, path) for _ in range(5))
        print(f"{1000 * seconds:5.0f} ms {path}")

    for action in dictionary.actions.filter(kind="import").order_by("-pk"):
        undo(dictionary, admin, action)
        print(f"undoing the import of {action.subject}: CPU {cpu_seconds(run_next_step):.1f} s")


if __name__ == "__main__":
    with scratch_site() as folder:
        main(Path(sys.argv[1]), folder)
