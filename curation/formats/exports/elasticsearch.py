"""Index settings for Elasticsearch and OpenSearch that need only the Kuromoji plugin."""

import json
from typing import Any

from curation.formats.exports import lucene
from curation.formats.exports.char_filters import WIDTH_AND_CASE, replacing
from curation.formats.exports.draft import Draft

_fold = replacing(WIDTH_AND_CASE)


def write(draft: Draft) -> str:
    words = lucene.user_words(draft, _fold)
    # Stacked tokens in a synonym rule would stop the index opening, so the compound token is discarded.
    tokenizer: dict[str, Any] = {
        "type": "kuromoji_tokenizer",
        "mode": "search",
        "discard_compound_token": True,
    }
    if words:
        tokenizer["user_dictionary_rules"] = list(lucene.dictionary_rules(words))
    filters = {
        # Where Kuromoji splits a part again, `synonym_graph` would shift the words after it and lose phrases.
        **_synonym_filter("hibon_parts", "synonym", list(lucene.parts_rules(words))),
        **_synonym_filter("hibon_synonyms", "synonym_graph", lucene.synonym_rules(draft, _fold)),
    }
    mappings = [f"{_escaped(before)}=>{_escaped(after)}" for before, after in WIDTH_AND_CASE.items()]
    analysis = {
        "analyzer": {
            "hibon_index": _analyzer(filters.keys() & {"hibon_parts"}),
            "hibon_search": _analyzer(filters.keys() & {"hibon_synonyms"}),
        },
        "char_filter": {"hibon_fold": {"type": "mapping", "mappings": mappings}},
        "tokenizer": {"hibon_kuromoji": tokenizer},
        "filter": filters,
    }
    return json.dumps({"settings": {"analysis": analysis}}, ensure_ascii=False, indent=2) + "\n"


def _synonym_filter(name: str, kind: str, rules: list[str]) -> dict[str, Any]:
    """A filter without rules is refused. `lenient` covers a term that vanishes under an edited analyzer."""
    return {name: {"type": kind, "lenient": True, "synonyms": rules}} if rules else {}


def _analyzer(synonym_filters: set[str]) -> dict[str, Any]:
    return {
        "type": "custom",
        "char_filter": ["hibon_fold"],
        "tokenizer": "hibon_kuromoji",
        "filter": ["kuromoji_baseform", "lowercase", *synonym_filters],
    }


def _escaped(text: str) -> str:
    return text if text.isalnum() or not text.isascii() else f"\\u{ord(text):04x}"
