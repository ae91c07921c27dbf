"""docker-compose.yml, with its commands and environment run as plain processes."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest
import yaml

from tests.support.apps import jsonl
from tests.support.processes import Installation, wait_for
from tests.support.servers import free_port

FILE = Path(__file__).parents[2] / "docker-compose.yml"
SECRETS = {"POSTGRES_PASSWORD": "pg-s3cret", "REDIS_PASSWORD": "redis-s3cret"}


def test_compose_accepts_the_file_but_not_without_passwords():
    if not (compose := shutil.which("docker-compose")):
        pytest.skip("Needs docker-compose on PATH.")
    command = [compose, "--file", FILE, "--env-file", os.devnull, "config", "--quiet"]
    subprocess.run(command, env=SECRETS, check=True)
    assert "Set it in .env" in subprocess.run(command, env={}, capture_output=True, text=True).stderr


def test_its_two_workers_share_a_corpus(tmp_path, postgres, redis):
    database, port = postgres.new_database(), free_port()
    text = re.sub(r"\$\{(\w+)[^}]*}", lambda found: SECRETS.get(found[1], ""), FILE.read_text())
    text = text.replace("postgres:5432/hibon", database.partition("@")[2]).replace("8000", str(port))
    services = yaml.safe_load(text.replace("redis:6379", f"127.0.0.1:{redis.port}"))["services"]
    environment = {name: value or "" for name, value in services["web"]["environment"].items()}
    site = Installation(tmp_path, **environment, PATH=f"{Path(sys.executable).parent}:{os.environ['PATH']}")

    def start(command):
        with (tmp_path / "serve.log").open("a") as log:
            options = {"env": site.environment, "cwd": tmp_path, "stdout": log, "stderr": log}
            site.workers.append(subprocess.Popen(command, start_new_session=True, **options))

    def is_healthy(service):
        probe = services[service]["healthcheck"]["test"][1:]
        return subprocess.run(probe, env=site.environment, capture_output=True).returncode == 0

    def query(sql):
        with psycopg.connect(database) as connection:
            return connection.execute(sql).fetchall()

    redis.stop()
    try:
        start([*services["redis"]["command"], "--bind", "127.0.0.1", "--port", str(redis.port)])
        for _ in range(services["worker"]["deploy"]["replicas"]):
            start(services["worker"]["command"])
        wait_for(lambda: site.log.count("not migrated yet") == 2)
        assert not is_healthy("worker")
        start([word.replace("0.0.0.0", "127.0.0.1") for word in services["web"]["command"]])
        wait_for(lambda: is_healthy("web"))
        site.url = f"http://127.0.0.1:{port}"
        site.add_admin()
        wait_for(lambda: len(query("SELECT FROM jobs_worker")) == 2, 240)
        assert is_healthy("worker")

        # No sentence repeats, so that tokenising outlasts reading.
        texts = (
            "".join(f"第{n}回の会議で炭素税の導入を{m}分ほど議論した。" for m in range(100))
            for n in range(1500)
        )
        form = {"name": "news", "language": "ja"}
        started = site.api("POST", "corpora/", data=form, files={"file": jsonl(*texts)})
        runners = set()

        def is_over():
            runners.update(query("SELECT runner FROM jobs_step WHERE name = 'tokenise' AND runner <> ''"))
            return not query("SELECT FROM jobs_step")

        wait_for(is_over)
        assert site.finished(started)["state"] == "done"
        assert len(runners) == 2
        assert "s3cret" not in site.log
    finally:
        site.stop()
