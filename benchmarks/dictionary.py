"""How a dictionary of 100,000 terms behaves: python -m benchmarks.dictionary DATA

The terms are entries of ja-edict with nothing but a headword, so every reading is guessed. An editor decides
ten times a second while the command imports them. The peer for an import is Sudachi
reading the same terms once. Each page's time is the least CPU time of five requests.
"""

import lzma
import os
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import django

TERMS = 100_000
BULK = 5000
MANAGE = Path(__file__).parents[1] / "manage.py"


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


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


def measure(data: Path, folder: Path) -> None:
    from django.test import Client

    from curation.accounts.models import Role, User
    from curation.common.database import prepare_database
    from curation.dictionary.decisions import decide, undo
    from curation.dictionary.models import Dictionary
    from curation.dictionary.validation import clean_entry
    from curation.formats.entry import Entry
    from curation.jobs.runner import run_next_step
    from curation.language import noun_analyser

    prepare_database()
    main, admin = Dictionary.objects.named("main"), User.objects.create_user("admin", role=Role.ADMIN)
    with lzma.open(data / "gold/ja-edict.txt.xz", "rt") as lines:
        terms = random.Random(0).sample([line.strip() for line in lines], TERMS + 3 * BULK)
    spare = [clean_entry(Entry(term, pos="")) for term in terms[TERMS:]]
    peer = cpu_seconds(lambda: sum(len(noun_analyser("ja").split(term)) for term in terms[:TERMS]))

    (bare := folder / "bare.tsv").write_text("term\n" + "".join(f"{term}\n" for term in terms[:TERMS]))
    (noted := folder / "noted.tsv").write_text("term\tnote\n" + "".join(f"{t}\tx\n" for t in terms[:TERMS]))
    decide(main, admin, [spare.pop()], "hold")
    for label, file in ("import", bare), ("import again", bare), ("import an edit to each", noted):
        run_import(label, file, peer, lambda: decide(main, admin, [spare.pop()], "hold"))

    for label in "new", "existing":
        seconds = cpu_seconds(lambda: decide(main, admin, spare[:BULK], "reject"))
        print(f"bulk decision on {BULK} {label} terms: CPU {seconds:.2f} s")
    print(f"undoing it: CPU {cpu_seconds(lambda: undo(main, admin)):.2f} s")

    client = Client(headers={"Host": "localhost"})
    client.force_login(admin, "django.contrib.auth.backends.ModelBackend")
    queries = "page=1 page=1900 sort=recent&page=1900 row=か&page=200 unconfirmed=1&page=1500"
    queries += " q=たんそ q=ん&page=500"
    paths = [f"/dictionaries/main/?{query}" for query in queries.split()]
    term = main.terms.filter(status="accepted").latest("pk").get_absolute_url()
    paths += [term, f"{term}merge/?q=たんそ", "/dictionaries/main/activity/", "/dictionaries/main/settings/"]
    paths += [
        f"/api/v1/dictionaries/main/terms/?{query}" for query in ("status=accepted&page=900", "page=900")
    ]
    for path in paths:
        assert client.get(path).status_code == 200, path
        seconds = min(cpu_seconds(lambda path=path: client.get(path)) for _ in range(5))
        print(f"{1000 * seconds:5.0f} ms {path}")

    for action in main.actions.filter(kind="import").order_by("-pk"):
        undo(main, admin, action)
        print(f"undoing the import of {action.subject}: CPU {cpu_seconds(run_next_step):.1f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        os.environ.update(HIBON_DATA=temporary, DJANGO_SETTINGS_MODULE="curation.settings")
        django.setup()
        measure(Path(sys.argv[1]), Path(temporary))
