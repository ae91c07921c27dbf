"""How fast the API serves exports: python -m benchmarks.export_api DATA

The dictionaries hold 100 and 100,000 compounds of ja-edict. Times are this process's CPU seconds, on SQLite.
"""

import random
import sys
from pathlib import Path
from statistics import mean

from benchmarks.in_process import cpu_seconds, scratch_site, signed_in
from benchmarks.samples import edict_compounds
from curation.formats.entry import Entry
from curation.formats.exports import FORMATS

SIZES = 100, 100_000


def fill(name: str, entries: list[Entry]) -> None:
    from curation.dictionary.models import Dictionary, Term
    from curation.dictionary.terms import fields_of

    same = {"dictionary": Dictionary.objects.create(name=name), "status": "accepted", "revision": 0}
    Term.objects.bulk_create(Term(**fields_of(entry), **same) for entry in entries)


def main(data: Path) -> None:
    client, _user = signed_in("viewer")
    compounds = list(edict_compounds(data))

    def get(path: str, status: int = 200, times: int = 1, **headers: str) -> float:
        def ask() -> None:
            assert client.get(path, headers=headers).status_code == status

        return mean(cpu_seconds(ask) for _ in range(times))

    print(f"first request of the process: {get('/exports/'):.2f} s")
    print("terms\tformat\tfirst s\tagain ms\t304 ms")
    for size in SIZES:
        fill(str(size), random.Random(0).sample(compounds, size))
        for format in FORMATS:
            path = f"/api/v1/dictionaries/{size}/export/{format}"
            first, again = get(path), get(path)
            unchanged = get(path, 304, 10, if_none_match=client.head(path)["ETag"])
            print(f"{size}\t{format}\t{first:.2f}\t{again * 1000:.0f}\t{unchanged * 1000:.1f}", flush=True)
        print(f"{size}\tthe page\t\t{get(f'/exports/?dictionary={size}', times=10) * 1000:.0f}")


if __name__ == "__main__":
    with scratch_site():
        main(Path(sys.argv[1]))
