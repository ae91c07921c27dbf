"""The dialog that edits a candidate, repairs its boundaries, or adds a term that was missed."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from curation.accounts.access import allow, user_of
from curation.accounts.models import Role
from curation.corpora.sentences import Example
from curation.dictionary.decisions import latest_action, was_edited
from curation.dictionary.drafts import draft
from curation.dictionary.forms import TermForm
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
    if form.is_valid() and (saved := _save(request, space, card, form)):
        return JsonResponse(saved)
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


def _save(request: HttpRequest, space: Workspace, card: Card | None, form: TermForm) -> dict[str, Any] | None:
    given, accept, user = form.cleaned_data, "accept" in request.POST, user_of(request)
    term, replaces, is_same = None, None, False
    if card:
        own = {
            _normal(each, space)
            for entry in (card.draft, card.entry)
            for each in (entry.term, *entry.variants)
        }
        is_same = _normal(given["term"], space) in own
        if is_same or (card.row is None and card.term):
            term = card.term
        else:
            # A headword that is no spelling of the candidate is another term: the candidate was cut wrongly.
            replaces = card.draft if accept else None
            given["variants"] = "\n".join(
                v for v in given["variants"].splitlines() if _normal(v, space) not in own
            )
    if term and given["revision"] is None and was_edited(term):
        # It had no entry when the dialog was opened.
        form.add_error(None, _("Someone has edited this term since you opened it. Open it again."))
        return None
    before = latest_action(space.dictionary, user)
    saved = form.save(space.dictionary, user, term=term, accept=accept, replaces=replaces)
    if saved is None:
        return None
    action = latest_action(space.dictionary, user)
    return {
        "term": card.spelling if card and is_same else saved.headword,
        "accepted": accept,
        # A save that changed nothing leaves nothing to undo.
        "action": action.pk if action and action != before else None,
    }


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
