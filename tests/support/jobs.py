from curation.jobs.runner import run_next_step


def finished(job):
    """The job, once every queued step has been run in this process."""
    while run_next_step():
        pass
    job.refresh_from_db()
    return job
