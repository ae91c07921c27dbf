import errno
from datetime import timedelta

import pytest
from django.utils import timezone

from curation.jobs import lifecycle, recovery
from curation.jobs.models import Job, Step
from curation.jobs.runner import run_next_step
from curation.jobs.work import Stopped, Work
from tests.support.apps import pages_as

pytestmark = pytest.mark.django_db
log = []


class Count(Work):
    kind = "count for a test"

    def begin(self):
        self.add_step("total", phase=1)
        for number in range(self.job.arguments.get("steps", 1)):
            self.add_step("note", number=number)

    def note(self, number):
        if self.job.arguments.get("fills_disk"):
            raise OSError(errno.ENOSPC, "No space left on device")
        log.append(f"{self.job.title}{number}")

    def total(self):
        with self.committing(total=len(log)):
            log.append(f"{self.job.title}=")

    def undo(self):
        log.append(f"{self.job.title} undone")


@pytest.fixture(autouse=True)
def _empty_log():
    log.clear()


def fall_silent():
    Step.objects.exclude(runner="").update(heartbeat=timezone.now() - timedelta(minutes=1))
    recovery.recover()


def state(job):
    job.refresh_from_db()
    return job.state


def test_a_large_job_does_not_starve_a_small_one(run_jobs):
    Count.start("large", steps=50)
    run_next_step()
    Count.start("small")
    run_jobs()
    assert log[:5] == ["large0", "small0", "large1", "small=", "large2"]


def test_jobs_on_one_subject_run_in_turn(run_jobs):
    Count.start("a", subject="corpus", steps=2)
    Count.start("b", subject="corpus")
    run_jobs()
    assert log == ["a0", "a1", "a=", "b0", "b="]


def test_a_command_does_not_wait_for_workers_that_are_not_there():
    for title, subject, owner in [
        ("a", "corpus", ""),
        ("b", "other", ""),
        ("c", "corpus", "me"),
        ("d", "corpus", ""),
    ]:
        Count.start(title, subject=subject, owner=owner)
    while run_next_step("me"):
        pass
    assert log == ["a0", "a=", "c0", "c="]


def test_a_later_phase_waits_for_running_steps():
    Count.start("a")
    running = lifecycle.claim()
    assert not run_next_step()
    lifecycle.finish(running)
    assert run_next_step()


def test_a_silent_workers_step_goes_to_another_and_it_can_no_longer_write(run_jobs):
    job = Count.start("a")
    lost = lifecycle.claim()
    recovery.recover()
    assert not run_next_step()
    fall_silent()
    taken = lifecycle.claim()
    with pytest.raises(Stopped), Count(job, lost).writing():
        pass
    lifecycle.finish(lost, "too late")
    lifecycle.finish(taken)
    run_jobs()
    assert state(job) == "done"


def test_a_step_that_has_committed_is_neither_repeated_nor_cancelled(run_jobs):
    job = Count.start("a", steps=0)
    Count(job, lifecycle.claim()).total()
    lifecycle.cancel(job)
    fall_silent()
    run_jobs()
    assert (state(job), log) == ("done", ["a="])


def test_a_step_that_always_kills_its_worker_fails_the_job(run_jobs):
    job = Count.start("a")
    for _ in range(recovery.MAX_ATTEMPTS):
        assert lifecycle.claim().name == "note"
        fall_silent()
    run_jobs()
    assert (state(job), log) == ("failed", ["a undone"])
    assert "stopped its worker" in job.error


def test_undoing_waits_for_the_steps_that_are_running(run_jobs):
    job = Count.start("a", steps=3)
    running = lifecycle.claim()
    lifecycle.cancel(job)
    run_jobs()
    assert (state(job), log) == ("running", [])
    lifecycle.finish(running)
    run_jobs()
    assert (state(job), log) == ("cancelled", ["a undone"])


def test_a_full_disk_is_named(run_jobs):
    job = Count.start("a", fills_disk=True)
    run_jobs()
    assert state(job) == "failed"
    assert "disk is full" in job.error


def test_the_job_of_a_command_that_died_is_undone_by_the_workers(run_jobs):
    job = Count.start("a", owner="another machine:1")
    run_jobs()
    recovery.recover()
    assert state(job) == "queued"
    Job.objects.update(created=timezone.now() - timedelta(minutes=1))
    recovery.recover()
    run_jobs()
    assert (state(job), log) == ("failed", ["a undone"])


def test_the_jobs_page_says_when_no_worker_is_running(admin):
    client = pages_as(admin)
    assert "No worker is running" in client.get("/jobs/").text
    recovery.show_life()
    assert "No worker is running" not in client.get("/jobs/").text
