"""Looking around a thesaurus, and how much of a corpus it covers."""

from functools import lru_cache
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from curation.compounds.table import CandidateTable
from curation.corpora.columns import table_of
from curation.corpora.models import Corpus
from curation.errors import NotFoundError
from curation.language import verb_analyser
from curation.language.base import WordClass
from curation.senses.models import Thesaurus
from curation.senses.validation import checked_text
from wsd.thesaurus import Thesaurus as Graph

_CHILDREN, _FOUND, _SENSES, _MISSING = 500, 30, 8, 40
_COMMON_NOUNS = [WordClass.NOUN, WordClass.VERBAL_NOUN, WordClass.ADJECTIVAL_NOUN, WordClass.UNIT_NOUN]


def concept(thesaurus: Thesaurus, number: int) -> dict[str, Any]:
    """The root is 0. Numbers hold until the thesaurus is imported again."""
    graph = thesaurus.graph
    if not 0 <= number < len(graph):
        raise NotFoundError(_("The thesaurus has no such concept."))
    children = graph.children(number)
    # A word of an inner concept has a leaf of its own, which bears that concept's label.
    own = [child for child in children if graph.labels[child] == graph.labels[number]]
    own = [leaf for leaf in own[:1] if not graph.children(leaf)]
    children = [child for child in children if child not in own]
    return {
        "id": number,
        "label": graph.labels[number],
        "path": _named(graph, graph.path(number)[:-1]),
        "parents": _named(graph, graph.parents(number)),
        "children": _named(graph, children[:_CHILDREN]),
        "more_children": max(len(children) - _CHILDREN, 0),
        "words": [word for leaf in (number, *own) for word in graph.words(leaf)],
    }


def search(thesaurus: Thesaurus, query: str) -> list[dict[str, Any]]:
    """Words that hold the query, each with the path to each of its senses."""
    graph, query = thesaurus.graph, checked_text(query.strip(), "q", 100)
    if not query:
        return []
    words = graph.search(query, _FOUND) or graph.search(
        verb_analyser(thesaurus.language).normalise_noun(query), _FOUND
    )
    return [
        {
            "word": word,
            "paths": [_path(graph, leaf) for leaf in graph.senses(word)[:_SENSES]],
        }
        for word in words
    ]


def coverage(thesaurus: Thesaurus, corpus: Corpus) -> dict[str, Any]:
    """The share of the corpus's common nouns that it lists, in running text and as distinct words."""
    return {"corpus": corpus.name, **_coverage(thesaurus.graph, table_of(corpus))}


@lru_cache(2)
def _coverage(graph: Graph, table: CandidateTable) -> dict[str, Any]:
    words = np.unique(table["form_to_word"][np.isin(table["form_class"], _COMMON_NOUNS)])
    frequency = table["word_frequency"][words]
    is_listed = np.array([bool(graph.senses(table.words[word])) for word in words.tolist()], bool)
    missing = np.flatnonzero(~is_listed)
    commonest = missing[np.argsort(-frequency[missing].astype(int), kind="stable")[:_MISSING]]
    return {
        "running": float(frequency[is_listed].sum() / max(frequency.sum(), 1)),
        "distinct": float(is_listed.sum() / max(len(words), 1)),
        "missing": [{"noun": table.words[words[n]], "count": int(frequency[n])} for n in commonest.tolist()],
    }


def _path(graph: Graph, leaf: int) -> list[dict[str, Any]]:
    """Without the root, or a leaf that only repeats its concept."""
    path = graph.path(leaf)[1:]
    repeats = len(path) > 1 and graph.labels[leaf] == graph.labels[path[-2]]
    return _named(graph, path[:-1] if repeats else path)


def _named(graph: Graph, numbers: list[int]) -> list[dict[str, Any]]:
    return [{"id": number, "label": graph.labels[number]} for number in numbers]
