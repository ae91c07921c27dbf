"""The page where editors decide, and the fragments that it fetches."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from curation.accounts.access import allow, user_of
from curation.accounts.models import Role
from curation.common.paging import page_of
from curation.compounds.ranking import ROUND_SIZE
from curation.corpora.columns import analysis_of
from curation.corpora.models import Corpus
from curation.corpora.sentences import concordance
from curation.corpora.views import active_jobs
from curation.dictionary.models import Reason, Status
from curation.dictionary.terms import matching_terms
from curation.dictionary.validation import clean_spelling
from curation.jobs.recovery import any_worker_alive
from curation.review.card import Card
from curation.review.pictures import progress_bar
from curation.review.queue import Queue
from curation.review.rounds import current_round, own_round, renew
from curation.review.workspace import Workspace, usual_place


def in_workspace(
    view: Callable[[HttpRequest, Workspace], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Put the corpus in the address if it is missing, and wait for one that is not ready."""

    @wraps(view)
    def page(request: HttpRequest) -> HttpResponse:
        if "corpus" in request.GET:
            space = Workspace.of(request)
            return view(request, space) if space.corpus.analysis else _not_ready(request, space.corpus)
        if place := usual_place(request):
            return redirect(f"{request.path}?{urlencode({**place, **request.GET.dict()})}")
        return _not_ready(request, Corpus.objects.order_by("pk").first())

    return page


@allow(Role.VIEWER)
def home(request: HttpRequest) -> HttpResponse:
    return redirect("review")


@allow(Role.VIEWER)
@never_cache
@ensure_csrf_cookie
@in_workspace
def review(request: HttpRequest, space: Workspace) -> HttpResponse:
    queue = space.queue
    if request.method == "POST":
        if "restart" in request.POST:
            own_round(queue, user_of(request)).delete()
        # The second of a double click names a round that has already been left.
        is_repeat = any(
            str(own.pk) != request.POST.get("round") for own in own_round(queue, user_of(request))
        )
        following = current_round(
            queue, user_of(request), advance=not is_repeat, share="share" in request.POST
        )
        if following.terms:
            return redirect(f"{reverse('review')}?{space.query}")
    round_ = following if request.method == "POST" else current_round(queue, user_of(request))
    focus = clean_spelling(request.GET["term"]) if request.GET.get("term") else ""
    terms = round_.terms if not focus or focus in round_.terms else [focus, *round_.terms]
    tally = queue.tally()
    context = {
        "space": space,
        "round": round_,
        "items": _items(queue, terms),
        "focus": focus,
        "progress": progress_bar(tally),
        "is_outdated": round_.analysis_uuid != analysis_of(space.corpus).uuid,
        "is_taken": not terms and int(queue.selected.sum()) > len(round_.skipped),
        "reasons": Reason.choices,
        "status_labels": {status.value: str(status.label) for status in Status},
    }
    return render(request, "review/workbench.html", context)


@allow(Role.VIEWER)
def card(request: HttpRequest) -> HttpResponse:
    space = Workspace.of(request)
    shown = Card(space.queue, clean_spelling(request.GET.get("term", "")))
    return render(request, "review/_card.html", {"space": space, "card": shown})


@allow(Role.VIEWER)
@require_POST
def sync(request: HttpRequest) -> HttpResponse:
    """The present status of the terms on an open page. Asking also renews the page's round."""
    space = Workspace.of(request)
    is_held = renew(space.queue, user_of(request))
    terms = [clean_spelling(term) for term in request.POST.get("terms", "").splitlines()[: 2 * ROUND_SIZE]]
    progress = render_to_string("review/_progress.html", {"progress": progress_bar(space.queue.tally())})
    return JsonResponse(
        {
            "statuses": {i["term"]: i["status"] for i in _items(space.queue, terms)},
            "progress": progress,
            "lapsed": not is_held,
        }
    )


@allow(Role.VIEWER)
@in_workspace
def concordance_page(request: HttpRequest, space: Workspace) -> HttpResponse:
    term = clean_spelling(request.GET.get("term", ""))
    page = page_of(request, concordance(space.corpus, term), 25)
    cited = Card(space.queue, term).citations
    context = {
        "space": space,
        "term": term,
        "page": page,
        "rows": [(row, cited.get(row.text)) for row in page],
    }
    return render(request, "review/concordance.html", context)


def _items(queue: Queue, terms: Sequence[str]) -> list[dict[str, Any]]:
    rows = queue.table.find_all(terms)
    others = [term for term, row in zip(terms, rows, strict=True) if row is None]
    entered = dict(zip(others, matching_terms(queue.dictionary, [[term] for term in others]), strict=True))
    return [
        {"term": term, "status": entered[term][0].status if entered[term] else Status.UNDECIDED.value}
        if row is None
        else {
            "term": term,
            "status": queue.status(row).value,
            "score": _score(queue, row),
        }
        for term, row in zip(terms, rows, strict=True)
    ]


def _score(queue: Queue, row: int) -> str:
    mediocrity = queue.table["mediocrity"][row]
    return f"{mediocrity:.2f}" if mediocrity else "–"


def _not_ready(request: HttpRequest, corpus: Corpus | None) -> HttpResponse:
    job = active_jobs(corpus).first() if corpus else None
    return render(request, "review/not_ready.html", {"job": job, "alive": any_worker_alive()})
