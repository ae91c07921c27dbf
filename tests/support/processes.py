"""Fixtures that run Hibon as its users do: real commands, a real server and real workers."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
import requests

MANAGE = Path(__file__).parents[2] / "manage.py"
PASSWORD = "correct horse battery"


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "Gave up waiting"
        time.sleep(0.1)
    return result


class Installation:
    """A data folder of its own, with the embedded database and broker unless `environment` says otherwise."""

    def __init__(self, folder, **environment):
        self.folder = folder
        ours = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL")
        inherited = {name: value for name, value in os.environ.items() if name not in ours}
        self.environment = {**inherited, "HIBON_DATA": str(folder / "data"), **environment}
        self.server = self.url = self.session = None
        self.command = [sys.executable, MANAGE]
        self.workers = []

    def run(self, *arguments, check=True, **environment):
        command = [*self.command, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment | environment, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stderr
        return done

    def records(self, *arguments):
        return [json.loads(line) for line in self.run(*arguments, "--json").stdout.splitlines()]

    def add_admin(self, name="admin"):
        options = ["--noinput", "--username", name, "--email", f"{name}@example.com"]
        self.run("createsuperuser", *options, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        self.session = requests.Session()
        self.session.headers["Authorization"] = f"Bearer {self.run('create_token', name).stdout.strip()}"

    @property
    def log(self):
        return (self.folder / "serve.log").read_text()

    def serve(self, *options):
        with (self.folder / "serve.log").open("w") as log:
            command = [*self.command, "serve", "--port", "0", *options]
            self.server = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        wait_for(lambda: "is running at" in self.log or self.server.poll() is not None)
        assert self.server.poll() is None, self.log
        self.url = re.search(r"is running at (\S+)/", self.log)[1]
        if behind_proxy := re.search(r"listens on \S+, port (\d+)", self.log):
            self.url = f"http://127.0.0.1:{behind_proxy[1]}"

    def start_worker(self, *options):
        """An ordinary Celery worker. It leads a process group, and `worker.log` is the path of its output."""
        name = f"worker{len(self.workers)}"
        command = [sys.executable, "-m", "celery", "-A", "curation.celery", "worker", "--hostname", name]
        with (self.folder / f"{name}.log").open("w") as log:
            worker = subprocess.Popen(
                [*command, "--concurrency", "1", *options],
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        worker.log = Path(log.name)
        self.workers.append(worker)
        return worker

    def api(self, method, path, **options):
        return self.session.request(method, f"{self.url}/api/v1/{path}", timeout=120, **options)

    def finished(self, started):
        """The job that a 202 response names, once it has ended."""
        assert started.status_code == 202, started.text
        path = f"jobs/{started.json()['job']}/"
        return wait_for(lambda: (job := self.api("GET", path).json())["finished"] and job)

    def stop(self):
        while self.workers:
            worker = self.workers.pop()
            with suppress(ProcessLookupError):
                os.killpg(worker.pid, signal.SIGKILL)
            worker.wait()
        if self.server:
            self.server.terminate()
            self.server.wait()


@pytest.fixture
def hibon(tmp_path):
    installation = Installation(tmp_path)
    yield installation
    installation.stop()
