"""TBX, in its 2008 form (with `tig` or `ntig`) and as v3."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from curation.formats.entry import Entry
from curation.formats.problems import FileError
from curation.formats.sources import Source
from curation.formats.term_lists.cells import language_named, likely_language, part_of_speech
from curation.formats.term_lists.rows import Found
from curation.formats.text import codec_named
from curation.translation import gettext as _

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_GRAMMAR_NOTE = re.compile(
    r"(?=.)(?:reading: (?P<reading>.*?)(?:; |$))?(?:pos: (?P<pos>\w+)(?:; |$))?(?:parts: (?P<parts>.*))?"
)
_UUID = re.compile(r"c-([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")
_LEVELS = {"langSet", "langSec", "tig", "ntig", "termSec"}
_GROUPS = {"termGrp", "termNoteGrp", "descripGrp", "adminGrp"}
_VARIANT_TYPES = {"variant", "transcribedForm", "transliteratedForm"}

# The texts at one level of a concept, by category.
_Fields = dict[str, list[str]]


class _Term(NamedTuple):
    text: str
    language: str
    fields: _Fields
    language_fields: _Fields

    @property
    def status(self) -> str:
        return "".join(
            self.fields.get("administrativeStatus", []) + self.fields.get("normativeAuthorization", [])
        )


def read(source: Source, encoding: str | None) -> Iterator[Found]:
    concepts = etree.iterparse(
        source.open(),
        tag=("{*}termEntry", "{*}conceptEntry"),
        encoding=codec_named(encoding) if encoding else None,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for _event, concept in concepts:
            if found := _concept(concept):
                yield concept.sourceline, found
            concept.clear()
    except (etree.XMLSyntaxError, LookupError) as error:
        reason = _("This is not well-formed XML: %(cause)s") % {"cause": getattr(error, "msg", error)}
        raise FileError(source.name, reason) from error
    if _name(concepts.root).lower() not in ("martif", "tbx"):
        raise FileError(source.name, _("This XML is not TBX: its root is neither <martif> nor <tbx>."))


def _name(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2]


def _contents(level: etree._Element) -> tuple[_Fields, list[etree._Element]]:
    """The level's own fields, in DCA or DCT style, and the levels below it."""
    fields: _Fields = {}
    below = []
    for child in level:
        name = _name(child)
        if name in _LEVELS:
            below.append(child)
        elif name in _GROUPS:
            for category, texts in _contents(child)[0].items():
                fields.setdefault(category, []).extend(texts)
        elif text := ("".join(child.itertext()) if len(child) else child.text or "").strip():
            fields.setdefault(name if name in ("term", "note") else child.get("type", name), []).append(text)
    return fields, below


def _terms(sections: list[etree._Element]) -> Iterator[_Term]:
    for section in sections:
        language_fields, groups = _contents(section)
        tag = section.get(_LANG) or section.get("lang")
        for fields, _below in map(_contents, groups):
            for text in fields.get("term", []):
                language = language_named(tag) if tag else likely_language(text)
                yield _Term(re.sub(r"\s*\n\s*", " ", text), language, fields, language_fields)


def _concept(concept: etree._Element) -> Entry | str | None:
    """The preferred Japanese term is the headword, or failing that the English one."""
    if next(concept.iter(etree.Entity), None) is not None:
        return _("The entry uses an XML entity, which is not expanded. Write its text out.")
    fields, sections = _contents(concept)
    terms = list(_terms(sections))
    if not terms:
        return None if concept.get("id") == "empty" else _("The entry has no term.")
    terms = [
        term for term in terms if term.language and not term.status.startswith(("deprecated", "superseded"))
    ]
    if not terms:
        return _("The entry has no Japanese or English term that is still in use.")
    head = max(
        terms,
        key=lambda term: (term.language == "ja", term.status.startswith("preferred"), not _is_variant(term)),
    )
    others = [term for term in terms if term.text != head.text]
    variants = [term.text for term in others if _is_variant(term) and term.language == head.language]

    def gathered(category: str) -> list[str]:
        return [
            text for level in (fields, head.language_fields, head.fields) for text in level.get(category, [])
        ]

    notes = gathered("note")
    grammar: dict[str, str] = {}
    for note in head.fields.get("note", []):
        if match := _GRAMMAR_NOTE.fullmatch(note):
            grammar = match.groupdict("")
            notes.remove(note)
    # TBX-Basic's "noun" does not say which kind.
    named = [name for name in head.fields.get("partOfSpeech", []) if name != "noun"]
    parts, readings = tuple(grammar.get("parts", "").split()[::2]), tuple(grammar.get("reading", "").split())
    permanent = _UUID.fullmatch(concept.get("id", ""))
    return Entry(
        head.text,
        parts=() if len(readings) == 1 < len(parts) else parts,
        readings=readings,
        pos=part_of_speech(grammar.get("pos") or "".join(named)),
        variants=tuple(variants),
        synonyms=tuple(dict.fromkeys(term.text for term in others if term.text not in variants)),
        definition="\n".join(gathered("definition")),
        note="\n".join(notes),
        citations=tuple(gathered("context")),
        language=head.language,
        id=permanent[1] if permanent else "",
    )


def _is_variant(term: _Term) -> bool:
    return not _VARIANT_TYPES.isdisjoint(term.fields.get("termType", ()))
