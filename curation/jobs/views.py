from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from curation.accounts.access import allow, user_of
from curation.accounts.models import Role
from curation.common.paging import page_of
from curation.jobs import lifecycle
from curation.jobs.models import Job
from curation.jobs.recovery import any_worker_alive
from curation.jobs.work import kinds


def listed_jobs() -> QuerySet[Job]:
    return Job.objects.filter(kind__in=[name for name, kind in kinds().items() if kind.listed]).order_by(
        "-pk"
    )


@allow(Role.VIEWER)
def job_list(request: HttpRequest) -> HttpResponse:
    page = page_of(request, listed_jobs().select_related("user").defer("arguments"), 30)
    context = {"page": page, "active": any(not job.is_finished for job in page), "alive": any_worker_alive()}
    return render(request, "jobs/list.html", context)


@allow(Role.VIEWER)
def job_detail(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    context = {"job": job, "result_template": kinds()[job.kind].result_template, "alive": any_worker_alive()}
    return render(request, "jobs/detail.html", context)


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    lifecycle.cancel(job)
    return redirect(job)


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(lifecycle.retry(get_object_or_404(Job, pk=pk), user_of(request)))
