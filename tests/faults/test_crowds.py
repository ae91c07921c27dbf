"""Many people at once."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support.processes import wait_for

pytestmark = pytest.mark.slow

EDITORS, DECISIONS_EACH = 20, 250
MAKE_EDITORS = f"""
from curation.accounts.models import User
from curation.accounts.tokens import create_token
for n in range({EDITORS}):
    print(create_token(User.objects.create_user(f"editor{{n}}")))
"""


def test_twenty_editors_lose_nothing_to_a_load_and_a_kill(embedded, clean_result):
    site = embedded.site
    tokens = site.run("shell", "-v", "0", "-c", MAKE_EDITORS).stdout.split()
    acknowledged = {}

    def work(editor):
        session = requests.Session()
        session.headers["Authorization"] = f"Bearer {tokens[editor]}"
        deadline = time.monotonic() + 600
        for number in range(DECISIONS_EACH):
            term, verdict = f"用語{editor}の{number}番", ("accept", "reject")[number % 2]
            decision = {"term": term, "verdict": verdict, "request": term}
            while term not in acknowledged and time.monotonic() < deadline:
                try:
                    answer = session.post(
                        f"{site.url}/api/v1/dictionaries/main/decisions/", json=decision, timeout=120
                    )
                except requests.RequestException:
                    time.sleep(0.2)
                    continue
                assert answer.status_code == 201, answer.text
                acknowledged[term] = f"{verdict}ed"

    with ThreadPoolExecutor(EDITORS) as threads:
        editors = threads.map(work, range(EDITORS))
        started = embedded.upload()
        embedded.runner_of("tokenise")
        wait_for(lambda: len(acknowledged) > 100)
        embedded.kill_serve()
        site.serve("--port", site.url.rpartition(":")[2])
        list(editors)

    assert len(acknowledged) == EDITORS * DECISIONS_EACH
    assert dict(embedded.query("SELECT headword, status FROM dictionary_term")) == acknowledged
    assert embedded.query("SELECT count(*) FROM dictionary_verdict") == [(len(acknowledged),)]
    assert site.finished(started)["state"] == "done"
    assert embedded.result() == clean_result


def test_cancelling_deleting_and_reanalysing_at_once(faults, clean_result):
    site = faults.site
    site.finished(faults.upload())

    def at_once(*calls):
        running = site.api("POST", "corpora/big/reanalyse/").json()["job"]
        faults.runner_of("tokenise")
        with ThreadPoolExecutor() as threads:
            answers = threads.map(lambda call: site.api(*call.format(running).split()), calls)
            assert {answer.status_code for answer in answers} <= {200, 202, 204, 404}
        wait_for(lambda: not faults.query("SELECT 1 FROM jobs_job WHERE finished IS NULL"))
        assert not faults.query("SELECT error FROM jobs_job WHERE state = 'failed'")

    at_once("POST jobs/{}/cancel/", "POST corpora/big/reanalyse/", "POST jobs/{}/cancel/")
    assert faults.result() == clean_result
    assert faults.stored_rows()["analysis"] == 1
    at_once(
        "POST corpora/big/reanalyse/", "DELETE corpora/big/", "POST jobs/{}/cancel/", "DELETE corpora/big/"
    )
    assert not any(faults.stored_rows().values())
