import json
import random
import sqlite3
import time
from contextlib import closing

import psutil
import psycopg
import pytest

from tests.support.processes import Installation

WORDS = "炭素 宇宙 医療 農業 金融 教育 交通 環境 情報 観光 政策 技術 産業 市場 研究 制度 施設 計画".split()


@pytest.fixture(scope="session")
def big_file(tmp_path_factory):
    """Large enough that each stage of its analysis can be caught in the act."""
    pick = random.Random(1)

    def sentence():
        return "の".join("".join(pick.choices(WORDS, k=pick.randint(1, 4))) for _ in range(4)) + "を調べた。"

    path = tmp_path_factory.mktemp("faults") / "big.jsonl"
    path.write_text(
        "\n".join(json.dumps({"text": "".join(sentence() for _ in range(15))}) for _ in range(2500))
    )
    return path


@pytest.fixture(scope="session")
def clean_result(big_file):
    undisturbed = Installation(big_file.parent)
    undisturbed.run("ingest", big_file, "--corpus", "big", "--skip-senses")
    return undisturbed.records("candidates", "--corpus", "big", "--limit", "1000")


class Faults:
    """Watches an installation's database, and kills its processes."""

    def __init__(self, site, file):
        self.site, self.file = site, file

    def query(self, sql):
        url = self.site.environment.get("DATABASE_URL")
        connection = (
            psycopg.connect(url) if url else sqlite3.connect(self.site.folder / "data/hibon.sqlite3", 60)
        )
        with closing(connection):
            return connection.execute(sql).fetchall()

    def upload(self, name="big"):
        with self.file.open("rb") as file:
            return self.site.api(
                "POST", "corpora/", files={"file": file}, data={"name": name, "skip_senses": True}
            )

    def runner_of(self, step):
        """The process that is running such a step, as soon as there is one."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            for (runner,) in self.query(
                f"SELECT runner FROM jobs_step WHERE name = '{step}' AND runner <> ''"
            ):
                if is_running(pid := int(runner.rpartition(":")[2])):
                    return psutil.Process(pid)
            time.sleep(0.002)
        raise AssertionError(f"No {step} step ran")

    def kill_during(self, step):
        (process := self.runner_of(step)).kill()
        while is_running(process.pid):
            time.sleep(0.01)

    def kill_serve(self):
        """Nothing that it started may outlive it."""
        children = psutil.Process(self.site.server.pid).children(recursive=True)
        self.site.server.kill()
        self.site.server.wait()
        self.expect_gone(children)

    def expect_gone(self, processes):
        deadline = time.monotonic() + 20
        while any(is_running(process.pid) for process in processes):
            assert time.monotonic() < deadline, "An orphan is still running"
            time.sleep(0.05)

    def result(self):
        return self.site.records("candidates", "--corpus", "big", "--limit", "1000")

    def stored_rows(self):
        tables = ("corpus", "analysis", "column", "document", "passage", "shard")
        return {table: self.query(f"SELECT count(*) FROM corpora_{table}")[0][0] for table in tables}


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def embedded(hibon, big_file):
    hibon.add_admin()
    hibon.serve("--workers", "2")
    return Faults(hibon, big_file)


@pytest.fixture
def scaled_out(scaled, big_file):
    scaled.add_admin()
    scaled.serve("--workers", "0")
    for _ in range(2):
        scaled.start_worker()
    return Faults(scaled, big_file)


@pytest.fixture(params=["embedded", "scaled_out"])
def faults(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def no_server(hibon, big_file):
    hibon.add_admin()
    return Faults(hibon, big_file)
