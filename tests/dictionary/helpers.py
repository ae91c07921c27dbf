from django.core.files.uploadedfile import SimpleUploadedFile

from curation.dictionary.decisions import decide, save_term
from curation.dictionary.drafts import draft
from curation.dictionary.models import Action, Change, Citation, Dictionary, Term, Verdict
from curation.dictionary.tasks import start_import
from curation.dictionary.terms import find_term
from curation.formats.entry import Entry
from tests.support.jobs import finished

API = "/api/v1/dictionaries/main/"
PAGES = "/dictionaries/main/"


def main():
    return Dictionary.objects.named("main")


def vote(user, choice, *spellings, **options):
    return decide(main(), user, [draft(spelling) for spelling in spellings], choice, **options)


def term(spelling):
    return find_term(main(), [spelling])


def add(user, headword, **fields):
    return save_term(main(), user, Entry(headword, **{"pos": "", **fields}), accept=True)


def edit(user, subject, **fields):
    subject.refresh_from_db()
    confirmed = subject.readings_confirmed or "readings" in fields
    return save_term(
        main(), user, subject.entry()._replace(**fields), term=subject, confirm_readings=confirmed
    )


def queue_list(content, status="accepted", *, name="list.csv", dictionary="main", **options):
    file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
    return start_import(dictionary, name, status, uploads=[file], **options)


def load(content, status="accepted", **options):
    """Import a list, and return the counts that are not zero."""
    job = finished(queue_list(content, status, **options))
    assert job.state == "done", job.error
    return {outcome: count for outcome, count in job.result["counts"].items() if count}


def everything():
    """All that the dictionaries hold, to show that something changed nothing."""
    models = (Dictionary, Term, Action, Verdict, Change, Citation)
    return [list(model.objects.order_by("pk").values_list()) for model in models]


def accepted(dictionary="main"):
    terms = Dictionary.objects.named(dictionary).terms.filter(status="accepted")
    return sorted(terms.values_list("headword", flat=True))
