import csv
import io
import json
import re

import pyshacl
import pytest
from hypothesis import example, given, settings
from lxml import etree
from rdflib import RDF, SKOS, Graph, Literal, URIRef
from translate.storage.tbx import tbxfile

from curation.errors import InputError
from curation.formats.entry import Entry
from curation.formats.exports import FORMATS, short_terms
from tests.exports.export_samples import (
    AWKWARD,
    CARBON_TAX,
    CLASHES,
    EVERY_LAYOUT,
    SYNTAX,
    TERMS,
    entry,
    export,
)

SHAPES = """
@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
[] a sh:NodeShape ; sh:targetClass skos:Concept ;
  sh:property [ sh:path skos:prefLabel ; sh:minCount 1 ; sh:uniqueLang true ;
                sh:disjoint skos:altLabel, skos:hiddenLabel ],
    [ sh:path skos:altLabel ; sh:disjoint skos:hiddenLabel ],
    [ sh:path skos:inScheme ; sh:minCount 1 ; sh:class skos:ConceptScheme ] .
"""


@pytest.mark.parametrize(("format", "layout"), EVERY_LAYOUT)
class TestEveryFormat:
    def test_order_does_not_change_the_bytes(self, format, layout):
        entries = TERMS + SYNTAX + CLASHES
        assert export(format, entries, layout) == export(format, entries[::-1], layout)
        assert FORMATS[format].description

    def test_control_characters_are_left_out_and_reported(self, format, layout):
        spoiled = CARBON_TAX._replace(variants=(*CARBON_TAX.variants, "炭\t税"))
        exported = export(format, [spoiled, Entry("a\nb"), Entry(" ")], layout)
        assert exported.body == export(format, [CARBON_TAX], layout).body
        assert [omission.term for omission in exported.omitted] == [" ", "a\ufffdb", "炭\ufffd税"]


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("xls", {}, "json, csv, sudachi"),
        ("sudachi", {"layout": "v2"}, "v0, v1"),
        ("json", {"layout": "v0"}, "no choice of layout"),
        ("kuromoji", {"char_filter": "upper"}, "none, width"),
        ("skos", {"base_iri": "http://a/> <b/"}, "base IRI"),
    ],
)
def test_an_unknown_choice_lists_the_valid_ones(format, options, message):
    with pytest.raises(InputError, match=message):
        export(format, TERMS, **options)


def test_kuromoji_reports_syntax_and_writes_a_surface_once():
    exported = export(
        "kuromoji", SYNTAX + CLASHES + [entry("ＡＩ 創薬"), entry("ai 創薬")], char_filter="nfkc_cf"
    )
    assert [omission.term for omission in exported.omitted] == ["#防災訓練", "C#入門", "★☆"]
    surfaces = [row[0] for row in csv.reader(exported.body.decode().splitlines())]
    assert surfaces == ["1,4-ジオキサン", "ai創薬", "入出力i/o装置", "工場跡", "月面基地"]


def test_short_terms_are_warned_about():
    entries = [entry("京都"), entry("人工 知能", variants=("AI",)), entry("アイス"), CARBON_TAX]
    assert [short.term for short in short_terms(entries)] == ["AI", "アイス", "京都"]


def test_json_names_its_dictionary_and_release():
    document = json.loads(export("json", [CARBON_TAX]).body)
    assert (document["dictionary"], document["release"]) == ("main", 3)
    assert [(term["id"], term["term"]) for term in document["terms"]] == [(CARBON_TAX.id, "炭素税")]


@given(entries=AWKWARD)
def test_csv_suits_excel(entries):
    body = export("csv", entries).body
    assert body.startswith(b"\xef\xbb\xbfterm,parts,reading,pos,variants,synonyms,definition,note")
    rows = list(csv.reader(io.StringIO(body.decode("utf-8-sig"), newline="")))
    assert len(rows) == len(entries) + 1
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)


@settings(max_examples=25)
@given(entries=AWKWARD)
@example(entries=[])
def test_tbx_v3_is_tbx_basic_and_2008_opens_in_translate_toolkit(entries):
    headwords = sorted(each.term for each in entries)
    units = tbxfile.parsestring(export("tbx", entries, "2008").body).units
    assert sorted(unit.source for unit in units if unit.source) == headwords
    root = etree.fromstring(export("tbx", entries).body)
    assert (root.tag, root.get("type")) == ("{urn:iso:std:iso:30042:ed-2}tbx", "TBX-Basic")
    concepts = root.findall("{*}text/{*}body/{*}conceptEntry")
    assert len({concept.get("id") for concept in concepts}) == max(1, len(entries))
    assert all(re.fullmatch(r"[a-z][\w-]*", concept.get("id")) for concept in concepts)
    names = [term.text for term in root.iter("{*}term") if term.text]
    assert names == [name for each in sorted(entries) for name in (each.term, *each.variants, *each.synonyms)]
    for section in root.iter("{*}termSec"):
        order = " ".join(etree.QName(child).localname for child in section)
        assert re.fullmatch("term( termNote)*( descrip| note)*", order)
    assert {(note.get("type"), note.text) for note in root.iter("{*}termNote")} <= {
        ("partOfSpeech", "noun"),
        ("administrativeStatus", "preferredTerm-admn-sts"),
        ("administrativeStatus", "admittedTerm-admn-sts"),
        ("termType", "variant"),
    }


@settings(max_examples=15)
@given(entries=AWKWARD)
@example(entries=[])
@example(entries=[entry("アイス", "アイス", variants=("アイス",), definition="\x0b\r\\")])
def test_skos_meets_its_integrity_conditions(entries):
    graph = Graph().parse(data=export("skos", entries).body, format="turtle")
    conforms, _graph, report = pyshacl.validate(
        graph, shacl_graph=Graph().parse(data=SHAPES, format="turtle")
    )
    assert conforms, report
    labels = [str(graph.value(concept, SKOS.prefLabel)) for concept in graph.subjects(RDF.type, SKOS.Concept)]
    assert sorted(labels) == sorted(each.term for each in entries)


def test_skos_iris_come_from_permanent_ids():
    graph = Graph().parse(data=export("skos", TERMS, base_iri="https://example.org/t/").body, format="turtle")
    concept = URIRef(f"https://example.org/t/{CARBON_TAX.id}")
    assert graph.value(concept, SKOS.hiddenLabel) == Literal("タンソゼイ", lang="ja-Kana")
    assert str(graph.value(concept, SKOS.definition)) == CARBON_TAX.definition
