"""SKOS, as Turtle, N-Triples or RDF/XML."""

import re
from collections import defaultdict
from typing import Any

from curation.formats.limits import limits, past_limit
from curation.formats.problems import FileError
from curation.formats.sources import Source
from curation.formats.text import read_text, storable
from curation.formats.thesauri.draft import Draft
from curation.translation import gettext as _
from wsd.thesaurus import Concept

SYNTAXES = {".ttl": "turtle", ".nt": "turtle", ".rdf": "xml", ".xml": "xml", ".owl": "xml", ".skos": "xml"}


def read(source: Source, draft: Draft, language: str) -> None:
    from rdflib import SKOS, Literal

    graph, text = _parse(source)
    broader = defaultdict(list)
    # A graph has no order, so everything is sorted to make each import the same.
    links = {
        *graph.subject_objects(SKOS.broader),
        *(pair[::-1] for pair in graph.subject_objects(SKOS.narrower)),
    }
    for below, above in sorted((str(below), str(above)) for below, above in links):
        broader[below].append(above)
    labels: dict[str, str] = {}
    foreign: dict[str, str] = {}
    schemes = {*graph.subjects(None, SKOS.ConceptScheme), *graph.subjects(None, SKOS.Collection)}
    for kind in SKOS.prefLabel, SKOS.altLabel, SKOS.hiddenLabel:
        for concept, word, tag in sorted(
            (str(concept), storable(str(label)).strip(), label.language or language)
            for concept, label in graph.subject_objects(kind)
            if isinstance(label, Literal) and label.strip() and concept not in schemes
        ):
            if tag.lower().partition("-")[0] == language:
                labels.setdefault(concept, word)
                draft.words.append((word, concept))
            else:
                foreign.setdefault(concept, word)

    lines = _first_lines(text)
    for concept in sorted({*labels, *foreign, *(str(end) for link in links for end in link)}):
        name = re.split("[/#:]", concept)[-1]
        # Another file may have begun this concept.
        earlier = draft.concepts.get(concept, Concept(name))
        label = labels.get(concept) or (
            foreign.get(concept, name) if earlier.label == name else earlier.label
        )
        draft.concepts[concept] = Concept(label, [*earlier.parents, *broader[concept]])
        if broader[concept] or concept not in draft.places:
            draft.places[concept] = source.name, lines.get(name)


def _first_lines(text: str) -> dict[str, int]:
    """Where each local name is first described. The parser keeps no lines, and a cycle needs one."""
    subject = re.compile(r"""(?:about|ID)=["']([^"']*)|^\s{0,1}<?([^\s<>]+)""")
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for found in reversed(subject.findall(line)):
            lines.setdefault(re.split("[/#:]", found[0] or found[1])[-1], number)
    return lines


def _parse(source: Source) -> tuple[Any, str]:
    from rdflib import Graph

    data = source.open().read(limits().markup_bytes + 1)
    if len(data) > limits().markup_bytes:
        raise FileError(source.name, _("The file is too large.") + " " + past_limit("markup_bytes"))
    syntax = SYNTAXES[source.suffix]
    text = _without_entities(source.name, data) if syntax == "xml" else read_text(source)
    try:
        return Graph().parse(data=text, format=syntax, publicID="https://thesaurus.invalid/"), text
    except Exception as error:  # rdflib's parsers fail with many types, down to IndexError.
        line = re.search(r"at line (\d+)|:(\d+):\d+:", str(error))
        reason = _("This is not valid Turtle or RDF/XML. Check it, or export it again.")
        raise FileError(source.name, reason, int(line[1] or line[2]) if line else None) from error


def _without_entities(name: str, data: bytes) -> str:
    """The root element alone, on its own lines, so that no DTD reaches the RDF parser."""
    from lxml import etree

    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise FileError(name, _("This is not well-formed XML. Export it again."), error.lineno) from error
    dtd = root.getroottree().docinfo.internalDTD
    if dtd is not None and dtd.entities():
        raise FileError(
            name, _("The file declares XML entities, which are not expanded. Export it as Turtle.")
        )
    # The start tag comes out on one line, and `sourceline` is where it ended.
    return "\n" * (root.sourceline - 1) + etree.tostring(root, encoding="unicode")
