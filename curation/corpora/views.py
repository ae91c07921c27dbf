from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.accounts.access import allow, user_of
from curation.accounts.models import Role
from curation.common.paging import page_of
from curation.corpora import operations
from curation.corpora.charts import score_histogram
from curation.corpora.columns import table_of
from curation.corpora.models import Corpus, Document, Language, StopList
from curation.formats.documents import SUFFIXES
from curation.formats.limits import limits
from curation.jobs.models import UNFINISHED, Job

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp932": "Shift_JIS (CP932)",
    "euc-jp": "EUC-JP",
    "cp1252": "Windows-1252",
}


def find_documents(corpus: Corpus, text: str) -> QuerySet[Document]:
    documents = corpus.visible_documents().order_by("batch", "pk")
    matching = Q(title__icontains=text) | Q(identifier__icontains=text) | Q(source__icontains=text)
    return documents.filter(matching) if text else documents


def language_named(code: str) -> str:
    if code not in Language.values:
        raise Http404
    return code


def active_jobs(corpus: Corpus) -> QuerySet[Job]:
    return Job.objects.filter(subject=corpus.subject, state__in=UNFINISHED).order_by("pk")


@allow(Role.VIEWER)
def corpus_list(request: HttpRequest) -> HttpResponse:
    return render(request, "corpora/list.html", {"corpora": Corpus.objects.order_by("-pk")})


def upload(request: HttpRequest, name: str | None = None) -> HttpResponse:
    """The page sends its files to the API, which lets it show their progress."""
    context = {
        "corpus": Corpus.objects.named(name) if name else None,
        "references": Corpus.objects.analysed(),
        "languages": Language.choices,
        "encodings": ENCODINGS.items(),
        "suffixes": ",".join(SUFFIXES),
        "limit": limits().upload_bytes,
    }
    return render(request, "corpora/upload.html", context)


@allow(Role.VIEWER, write=Role.ADMIN)
def corpus_detail(request: HttpRequest, name: str) -> HttpResponse:
    corpus = Corpus.objects.named(name)
    if request.method == "POST":
        changes = {field: request.POST.get(field, "") for field in ("name", "description", "reference")}
        operations.update(corpus, user_of(request), pool_graph="pool_graph" in request.POST, **changes)
        messages.success(request, _("Saved."))
        return redirect(corpus)
    context = {
        "corpus": corpus,
        "jobs": active_jobs(corpus),
        "page": page_of(request, find_documents(corpus, request.GET.get("q", "")), 25),
        "histogram": corpus.analysis and score_histogram(table_of(corpus), corpus.analysis.text_bytes),
        "references": Corpus.objects.analysed().filter(language=corpus.language).exclude(pk=corpus.pk),
    }
    return render(request, "corpora/detail.html", context)


@allow(Role.VIEWER)
def document_detail(request: HttpRequest, name: str, pk: int) -> HttpResponse:
    corpus = Corpus.objects.named(name)
    document = get_object_or_404(corpus.visible_documents(), pk=pk)
    page = page_of(request, document.passages.order_by("pk"), 5)
    return render(request, "corpora/document.html", {"corpus": corpus, "document": document, "page": page})


@require_POST
def reanalyse(request: HttpRequest, name: str) -> HttpResponse:
    return redirect(operations.reanalyse(Corpus.objects.named(name), user_of(request)))


@require_POST
def remove_documents(request: HttpRequest, name: str) -> HttpResponse:
    corpus, matching = Corpus.objects.named(name), request.POST.get("matching", "")
    ids = [int(pk) for pk in request.POST.getlist("document") if pk.isdecimal() and len(pk) < 18]
    if matching:
        ids = list(find_documents(corpus, matching).values_list("pk", flat=True))
    return redirect(operations.remove_documents(corpus, ids, user_of(request)))


@require_POST
def delete(request: HttpRequest, name: str) -> HttpResponse:
    operations.delete(Corpus.objects.named(name), user_of(request))
    messages.success(request, _("“%(name)s” is deleted. Every decision has been kept.") % {"name": name})
    return redirect("corpora")


def stop_words(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        language = language_named(request.POST.get("language", ""))
        jobs = operations.set_stop_words(language, [request.POST.get("words", "")], user_of(request))
        messages.success(request, _("Saved. The corpora are being scored again.") if jobs else _("Saved."))
        return redirect("stop-words")
    lists = [(code, label, " ".join(StopList.words_for(code))) for code, label in Language.choices]
    return render(request, "corpora/stop_words.html", {"lists": lists})
