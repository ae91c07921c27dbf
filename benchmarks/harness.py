"""What the end-to-end benchmarks share."""

import lzma
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from tests.support.processes import MANAGE, Installation


class Cost(NamedTuple):
    seconds: float
    # The peak over all its processes, with shared pages counted once.
    megabytes: float


def timed(action: Callable[[], Any]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def cost_of(command: Sequence[Any], environment: dict[str, str] | None = None) -> Cost:
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(
        [sys.executable, *map(str, command)], env=environment, stdout=subprocess.DEVNULL
    )
    while process.returncode is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            peak = max(peak, sum(each.memory_full_info().pss for each in [parent, *parent.children(True)]))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.25)
    assert process.returncode == 0, command
    return Cost(time.perf_counter() - start, peak / 1e6)


def ingest(hibon: Installation, path: Path, name: str, *options: str) -> Cost:
    return cost_of([MANAGE, "ingest", path, "--corpus", name, "--skip-senses", *options], hibon.environment)


def unpacked(data: Path, name: str, folder: Path) -> Path:
    path = folder / f"{name}.jsonl"
    if not path.exists():
        path.write_bytes(lzma.decompress((data / "corpora" / f"{name}.jsonl.xz").read_bytes()))
    return path


@contextmanager
def installation() -> Iterator[Installation]:
    """Migrated, with an admin, as an installation is on any day but its first."""
    with tempfile.TemporaryDirectory() as folder:
        hibon = Installation(Path(folder))
        hibon.add_admin()
        try:
            yield hibon
        finally:
            hibon.stop()


def upload(hibon: Installation, path: Path, name: str) -> None:
    """Returns once the first page of the queue has been fetched."""
    with path.open("rb") as file:
        started = hibon.api(
            "POST", "corpora/", files={"file": file}, data={"name": name, "skip_senses": True}
        )
    job = hibon.finished(started)
    assert job["state"] == "done", job
    assert hibon.api("GET", f"corpora/{name}/candidates/?page_size=20").json()["results"]


def p95(seconds: Sequence[float]) -> float:
    return sorted(seconds)[int(0.95 * (len(seconds) - 1))]
