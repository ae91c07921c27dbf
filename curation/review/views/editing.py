"""The dialog that edits a candidate, repairs its boundaries, or adds a term that was missed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from curation.accounts.access import allow, user_of
from curation.accounts.models import Role
from curation.corpora.sentences import Example
from curation.dictionary.drafts import draft
from curation.dictionary.forms import TermForm
from curation.dictionary.models import Status
from curation.dictionary.validation import clean_spelling
from curation.formats.entry import Entry
from curation.language import noun_analyser
from curation.language.spelling import fold
from curation.review.card import Card
from curation.review.workspace import Workspace

_CONTEXT_WORDS = 4


@allow(Role.EDITOR)
def edit(request: HttpRequest) -> HttpResponse:
    space, spelling = Workspace.of(request), request.GET.get("term")
    card = Card(space.queue, clean_spelling(spelling)) if spelling else None
    form = TermForm.showing((card.term or card.draft) if card else Entry(""), request.POST or None)
    if form.is_valid():
        # A headword that is no spelling of the candidate is another term: the candidate was cut wrongly.
        known = [*card.draft.variants, card.draft.term, card.entry.term, *card.entry.variants] if card else []
        is_same = _normal(form.cleaned_data["term"], space) in {_normal(each, space) for each in known}
        accept = "accept" in request.POST
        is_open = card is not None and (
            card.term is None or card.term.status in (Status.UNDECIDED, Status.HELD)
        )
        term = form.save(
            space.dictionary,
            user_of(request),
            term=card.term if card and (is_same or not is_open) else None,
            accept=accept,
            replaces=card.draft if card and accept and is_open and not is_same else None,
        )
        if term:
            return JsonResponse({"term": spelling if is_same else term.headword, "accepted": accept})
    example = card.examples[0] if card and card.examples else None
    context = {"space": space, "card": card, "form": form, "words": example and _words_around(example, space)}
    return render(request, "review/_edit.html", context, status=422 if form.is_bound else 200)


@allow(Role.EDITOR)
def guess(request: HttpRequest) -> HttpResponse:
    """The parts and readings of what is being typed."""
    space = Workspace.of(request)
    entry = draft(request.GET.get("term", ""), space.corpus, request.GET.get("parts", "").split())
    shown = TermForm.showing(entry).initial
    return JsonResponse({field: shown[field] for field in ("parts", "reading", "pos", "variants")})


def _normal(spelling: str, space: Workspace) -> str:
    return fold(noun_analyser(space.corpus.language).normalise(spelling[:500]))


def _words_around(example: Example, space: Workspace) -> list[tuple[str, bool]]:
    """The compound's words and a few on each side, with whether each is in the compound."""
    split = noun_analyser(space.corpus.language).split
    return [
        *((part.spelling, False) for part in split(example.before)[-_CONTEXT_WORDS:]),
        *((part.spelling, True) for part in split(example.hit)),
        *((part.spelling, False) for part in split(example.after)[:_CONTEXT_WORDS]),
    ]
