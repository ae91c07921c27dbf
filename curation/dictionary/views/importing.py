"""Uploading a term list for a dry run, and confirming it. The job's page shows the result of each."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from curation.accounts.access import user_of
from curation.dictionary.forms import ImportForm
from curation.dictionary.models import Dictionary
from curation.dictionary.tasks import confirm_import, start_import
from curation.jobs.models import Job


def upload(request: HttpRequest, name: str) -> HttpResponse:
    dictionary = Dictionary.objects.named(name)
    form = ImportForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        file, status, encoding = (form.cleaned_data[field] for field in ("file", "status", "encoding"))
        source = {"user": user_of(request), "uploads": [file]}
        return redirect(start_import(name, file.name, status, dry_run=True, encoding=encoding, **source))
    context = {"dictionary": dictionary, "form": form}
    return render(request, "dictionary/import.html", context, status=422 if form.is_bound else 200)


@require_POST
def confirm(request: HttpRequest, name: str, pk: int) -> HttpResponse:
    check = get_object_or_404(Job, pk=pk, arguments__dictionary=Dictionary.objects.named(name).name)
    return redirect(confirm_import(check, user_of(request)))
