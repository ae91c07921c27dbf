"""Schemathesis, against a real server of the test's own."""

import subprocess
import sys

import pytest

TEXT = "炭素税を導入する。新しい炭素税制が始まる。移行金融が広がる。炭素税と移行金融を議論する。"
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]


def seed(hibon):
    """A corpus and a dictionary, both called `main`, so that one name fits every route."""
    (corpus := hibon.folder / "news.txt").write_text(TEXT)
    hibon.run("ingest", corpus, "--corpus", "main")
    hibon.serve("--workers", "1", "--demo")
    decided = hibon.api("POST", "dictionaries/main/decisions/", json={"term": "炭素税", "verdict": "accept"})
    for path, body in (("releases/", {}), ("release-preview/", {"corpus": "main"})):
        assert hibon.finished(hibon.api("POST", f"dictionaries/main/{path}", json=body))["state"] == "done"
    link = hibon.api("POST", "dictionaries/main/export-links/", json={"format": "json"}).json()
    return decided.json()["terms"][0]["id"], link["url"].partition("key=")[2]


@pytest.mark.slow
def test_every_route_answers_as_described(hibon):
    hibon.environment["HIBON_API_ANONYMOUS_RATE"] = "0"
    # User 1 and token 1 are there for the run to change and revoke.
    hibon.add_admin("spare")
    hibon.add_admin()
    term, key = seed(hibon)
    (hibon.folder / "schemathesis.toml").write_text(f"""
        [parameters]
        "path.name" = "main"
        "path.id" = 1
        "path.number" = 1
        "path.language" = "ja"
        "path.verb" = "取る"
        [[operations]]
        include-path-regex = "/terms/"
        parameters = {{ "path.id" = "{term}" }}
        [[operations]]
        include-path = "/api/v1/linked-export"
        parameters = {{ "query.key" = "{key}" }}
    """)
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{hibon.url}/api/schema/"),
        *("--header", f"Authorization: {hibon.session.headers['Authorization']}"),
        *("--checks", ",".join(CHECKS), "--phases", "fuzzing", "--max-examples", "8", "--seed", "1"),
        *("--suppress-health-check", "all", "--no-shrink", "--no-color"),
        # It would fetch from the internet.
        *("--exclude-path-regex", "/install/$"),
    ]
    # What changes or removes the seeded data goes after what reads it.
    for methods in (["GET"], ["POST", "PUT", "PATCH"], ["DELETE"]):
        chosen = [word for method in methods for word in ("--include-method", method)]
        done = subprocess.run([*command, *chosen], cwd=hibon.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr + hibon.log
        print(done.stdout)
        assert hibon.api("GET", "jobs/").ok, "The run locked itself out, so later routes were not tried"
    assert key not in hibon.log
