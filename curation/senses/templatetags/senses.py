"""Verb senses in example sentences and on a candidate's card."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _

from curation.corpora.models import Corpus
from curation.corpora.sentences import Example
from curation.senses.labeller import Labeller
from curation.senses.shards import CorpusLabels

register = template.Library()

_COLLOCATIONS = 6
# Each status has a sign and a kind of underline as well as a colour.
_STATUSES = {
    "confident": ("●", _("Confident")),
    "suggestion": ("◐", _("Suggestion")),
    "undecided": ("○", _("Undecided")),
    "corrected": ("✓", _("Chosen by an editor")),
    "pending": ("…", _("Not labelled yet")),
}


def verbs_in(labels: CorpusLabels, sentences: Sequence[str]) -> dict[str, list[dict[str, Any]]]:
    """Each sentence's verbs that have senses, with their glosses."""
    uses = labels.uses(sentences)
    verbs = labels.labeller.verbs({use.verb for own in uses.values() for use in own if use.status})
    return {
        sentence: [
            {**use._asdict(), "gloss": verbs[use.verb].senses.get(use.sense or "", "")}
            for use in own
            if use.status and verbs[use.verb].senses
        ]
        for sentence, own in uses.items()
    }


@register.simple_tag(takes_context=True)
def verb_senses(context: template.Context, corpus: Corpus, rows: Iterable[Sequence[Any]]) -> Any:
    """Each row starts with an example. The result is None if no senses are installed."""
    labels = _labels(context, corpus)
    return labels and verbs_in(labels, [row[0].text for row in rows])


@register.inclusion_tag("senses/_sentence.html")
def labelled_sentence(example: Example, senses: dict[str, Any] | None, language: str) -> dict[str, Any]:
    verbs = (senses or {}).get(example.text, [])
    bounds = {
        "before": (0, example.start),
        "hit": (example.start, example.end),
        "after": (example.end, len(example.text)),
    }
    pieces = {name: _pieces(example.text, *span, verbs) for name, span in bounds.items()}
    return {**pieces, "verbs": verbs, "language": language}


@register.inclusion_tag("senses/_collocations.html", takes_context=True)
def compound_verbs(context: template.Context, corpus: Corpus, term: str, examples: Sequence[Example]) -> Any:
    labels = _labels(context, corpus)
    found = labels.collocations(term, examples)[:_COLLOCATIONS] if labels else []
    return {"corpus": corpus, "term": term, "collocations": found}


@register.filter
def status_sign(status: str) -> str:
    return _STATUSES[status][0]


@register.filter
def status_label(status: str) -> str:
    return str(_STATUSES[status][1])


@register.filter
def sense_name(key: str | None, gloss: str) -> str:
    """A key that is only a code, such as 87 or run%2:38:00::, gives way to its gloss."""
    return "" if not key or (gloss and any(map(str.isdigit, key))) else key


@register.filter
def narrowest(gloss: str, classes: int = 2) -> str:
    """The end of a gloss that is a path of classes."""
    return " › ".join(gloss.split(" › ")[-classes:])


@register.filter
def item(mapping: dict[str, Any], key: str) -> Any:
    return mapping.get(key)


def _labels(context: template.Context, corpus: Corpus) -> CorpusLabels | None:
    """The examples and the compound's verbs share one look at the database."""
    request = context["request"]
    if not hasattr(request, "corpus_labels"):
        labeller = Labeller.if_installed(corpus.language)
        request.corpus_labels = labeller and CorpusLabels(labeller, corpus)
    return request.corpus_labels


def _pieces(text: str, start: int, end: int, verbs: list[dict[str, Any]]) -> list[tuple[str, Any]]:
    """A stretch of text cut at its verbs. A verb that overlaps the compound has a piece on each side."""
    pieces: list[tuple[str, Any]] = []
    for verb in verbs:
        first, last = max(verb["start"], start), min(verb["end"], end)
        if first < last:
            pieces += (text[start:first], None), (text[first:last], verb)
            start = last
    return [*pieces, (text[start:end], None)]
