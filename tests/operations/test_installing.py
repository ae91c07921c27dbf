import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tests.support.processes import wait_for

CHECKOUT = Path(__file__).parents[2]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_hibon_serves_the_demo(hibon, tmp_path, source):
    package = f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        uv("build", "--out-dir", tmp_path, CHECKOUT)
        [package] = tmp_path.glob("*.whl")
    uv("venv", "--python", sys.executable, venv := tmp_path / "venv")
    uv("pip", "install", "--python", venv, "--constraint", CHECKOUT / "requirements.txt", package)
    hibon.command = [venv / "bin" / "hibon"]
    hibon.environment["PYTHONPATH"] = os.devnull
    hibon.add_admin()
    hibon.serve("--demo", "--workers", "1")

    page = requests.get(f"{hibon.url}/login/").text
    for path in re.findall(r'"(/static/[^"]+)"', page):
        assert requests.get(hibon.url + path).status_code == 200
    if (CHECKOUT / "curation" / "locale").is_dir():
        japanese = requests.get(f"{hibon.url}/login/", headers={"Accept-Language": "ja"}).text
        assert "Skip to the content" in page
        assert "Skip to the content" not in japanese
    assert wait_for(lambda: hibon.api("GET", "corpora/sample/candidates/").json().get("results"), 240)
    assert hibon.api("GET", "senses/ja/thesauri/").json()["results"]
