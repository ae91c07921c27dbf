"""A SKOS concept scheme in Turtle."""

import json
import re
from urllib.parse import quote

from curation.errors import InputError
from curation.formats.entry import Entry
from curation.formats.exports.draft import Draft, joined, permanent_id
from curation.translation import gettext as _

_BASE = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\]*[/#:]')
# Every JSON string is a Turtle string too.
_string = json.JSONEncoder(ensure_ascii=False).encode


def write(draft: Draft) -> str:
    if draft.base_iri and not _BASE.fullmatch(draft.base_iri):
        raise InputError(
            _("The base IRI must be absolute and end in / or #, like https://example.org/terms/.")
        )
    scheme = f"<{draft.base_iri or 'urn:hibon:'}dictionary-{quote(draft.dictionary, safe='')}>"
    base = draft.base_iri or "urn:uuid:"
    return joined(
        [
            "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .",
            "",
            f"{scheme} a skos:ConceptScheme ;\n  skos:prefLabel {_string(draft.title)} .",
            *(_concept(entry, base, scheme) for entry in draft.entries),
        ]
    )


def _concept(entry: Entry, base: str, scheme: str) -> str:
    # One literal cannot be both a preferred and an alternative label.
    others = [name for name in dict.fromkeys(entry.variants + entry.synonyms) if name != entry.term]
    literals = [
        ("prefLabel", entry.term),
        *(("altLabel", name) for name in others),
        ("definition", entry.definition),
        ("note", entry.note),
        *(("example", citation) for citation in entry.citations),
    ]
    statements = [f"\n<{base}{permanent_id(entry)}> a skos:Concept", f"skos:inScheme {scheme}"]
    statements += [f"skos:{name} {_string(text)}@{entry.language}" for name, text in literals if text]
    if entry.readings:
        statements.append(f"skos:hiddenLabel {_string(''.join(entry.readings))}@ja-Kana")
    return " ;\n  ".join(statements) + " ."
