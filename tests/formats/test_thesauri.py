import zipfile

import pytest

from curation.errors import InputError
from curation.formats.senses import read_senses
from curation.formats.sources import named
from curation.formats.thesauri import read_thesaurus

BUNRUI = """\
000001,00001,A,体,活動,経済,税,1.3720,01,01,01,税（ぜい）,税,ぜい,いぜ
000002,00002,A,体,活動,経済,税,1.3720,01,01,02,－税,－税（ぜい）,ぜい,いぜ
000003,00000,B,体,活動,経済,税,1.3720,01,99,99,＊,＊,＊,＊
000004,00003,A,体,活動,経済,税,1.3720,02,01,01,くじ,くじ,くじ,じく
"""
WORDNET = {
    "data.noun": """\
  1 The licence
00000001 03 n 01 entity 0 001 ~ 00000002 n 0000 | all
00000002 21 n 02 tax 0 revenue_enhancement 0 001 @ 00000001 n 0000 | a charge
00000003 21 n 01 Danegeld 0 001 @i 00000002 n 0000 | an old one
""",
    "index.noun": "danegeld n 1 1 @ 1 0 00000003\nrevenue_enhancement n 1 1 @ 1 0 00000002\n",
    "data.verb": """\
00000001 40 v 01 levy 0 000 01 + 08 00 | impose and collect; "levy a fine"
00000002 33 v 02 raise 1 levy a 000 01 + 08 00 | enlist
""",
    "index.verb": "levy v 2 0 2 0 00000002 00000001\n",
    "README": "About",
    "lexnames": "00\tadj.all\t3\n",
}
JAPANESE = (
    "# Japanese\tjpn\thttp://example.org\tfree\n00000002-n\tjpn:lemma\t税\n00000001-v\tjpn:lemma\t課す\n"
)
TURTLE = """\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <http://example.org/> .
:money skos:prefLabel "金銭"@ja, "money"@en ; skos:narrower :fee .
:tax skos:prefLabel "税"@ja-JP ; skos:altLabel "租税" ; skos:broader :money .
:fee skos:prefLabel "料金"@ja .
"""
RDF = """\
<?xml version="1.0"?>%s
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
         xmlns:skos="http://www.w3.org/2004/02/skos/core#">
<skos:Concept rdf:about="#money"><skos:prefLabel>金銭</skos:prefLabel></skos:Concept>
<skos:Concept rdf:about="#tax"><skos:prefLabel>%s</skos:prefLabel><skos:broader rdf:resource="#%s"/>
</skos:Concept></rdf:RDF>
"""


@pytest.fixture
def save(tmp_path):
    def save(files, encoding="utf-8"):
        with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text.encode(encoding))
        return named([tmp_path / "all.zip"])

    return save


def paths(thesaurus, word):
    return [[thesaurus.labels[c] for c in thesaurus.path(leaf)] for leaf in thesaurus.senses(word)]


def test_a_plain_table(save):
    table = "Word,Class\n鳥,自然/動物\n雀, 自然／動物／鳥/\n鳥,食物\n鳥,食物\nくじ,遊び\n"
    thesaurus = read_thesaurus(save({"t.csv": table, "README.md": "# Hello"}, "cp932"), "ja")
    assert paths(thesaurus, "鳥") == [["", "自然", "動物", "鳥"], ["", "食物", "鳥"]]
    assert paths(thesaurus, "雀") == [["", "自然", "動物", "鳥", "雀"]]
    assert paths(thesaurus, "籤") == [["", "遊び", "くじ"]]


@pytest.mark.parametrize("text", [BUNRUI, "分類語彙表\n" + BUNRUI.replace("1.3720,0", "1.372,")])
def test_bunrui_goi_hyo_without_its_separators_and_decoration(save, text):
    thesaurus = read_thesaurus(save({"bunruidb.txt": text, "sakuin.txt": "ぜい,税\n"}, "cp932"), "ja")
    first, second = paths(thesaurus, "税")
    assert first == second
    assert first[:5] == ["分類語彙表", "1 体", "1.3 活動", "1.37 経済", "1.3720 税"]
    assert (len(first), first[thesaurus.class_depth], thesaurus.word_count) == (8, "1.37 経済", 2)


def test_wordnet_in_english(save):
    thesaurus = read_thesaurus(save(WORDNET | {"wn-data-jpn.tab": JAPANESE}), "en")
    assert paths(thesaurus, "danegeld") == [["entity", "tax", "Danegeld"]]
    assert paths(thesaurus, "revenue enhancement") == [["entity", "tax", "tax"]]
    assert thesaurus.verb_senses() == [
        ("levy", "levy%2:33:10::", "enlist"),
        ("levy", "levy%2:40:00::", "impose and collect"),
    ]


def test_wordnet_picks_its_language_from_many(save):
    others = {
        "omw/fra/wn-data-fra.tab": "# WOLF\tfra\n00000009-n\tfra:lemma\timpôt\n",
        "omw/fra/LICENSE": "x",
    }
    thesaurus = read_thesaurus(save(WORDNET | others | {"omw/jpn/wn-data-jpn.tab": JAPANESE}), "ja")
    assert paths(thesaurus, "税") == [["entity", "税", "税"]]
    assert thesaurus.word_count == 1


@pytest.mark.parametrize("files", [{"t.ttl": TURTLE}, {"t.rdf": RDF % ("", "租税", "money")}])
def test_skos(save, files):
    thesaurus = read_thesaurus(save(files), "ja")
    assert [path[0] for path in paths(thesaurus, "租税")] == ["金銭"]
    assert thesaurus.senses("money") == []


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"t.csv": "word,class\n雀,鳥\n烏,\n"}, "t.csv: Line 3: A row needs"),
        ({"t.csv": "word,class\n雀,自然//鳥\n"}, "Line 2"),
        ({"t.csv": "word,class\n雀," + "鳥/" * 200}, "Line 2: .* levels deep"),
        ({"t.csv": "word,kind\n雀,鳥\n"}, "No column is named class"),
        ({"t.csv": "word,class\n"}, "no words"),
        ({"t.csv": "word,class\n雀,鳥\n", "u.csv": "a,b\n1,2\n"}, "u.csv: This is no thesaurus"),
        ({"t.csv": "word,class\n雀,鳥\n", "u.ttl": TURTLE}, "mix a table with SKOS"),
        ({"b.txt": BUNRUI + "000005,00004,A,体\n"}, "Line 5: A row of Bunrui"),
        ({"t.ttl": TURTLE + ":money skos:broader :tax .\n"}, r"Line \d: .* cycle: .*金銭"),
        ({"t.ttl": TURTLE + ":a :b\n:c :d ."}, r"Line \d: This is not valid"),
        ({"t.rdf": RDF % ("", "税", "tax")}, "Line 5: .* cycle: 税 → 税"),
        ({"t.rdf": RDF % ('<!DOCTYPE r [<!ENTITY e "税">]>', "&e;", "money")}, "entities"),
        ({"t.rdf": RDF % ("", "<", "money")}, "Line 5: This is not well-formed"),
        (WORDNET, "wn-data-jpn.tab"),
        ({"wn-data-jpn.tab": JAPANESE}, "data.noun is missing"),
        (WORDNET | {"j.tab": JAPANESE + "00000007-n\tjpn:lemma\t犬\n"}, "Line 4: The offset 00000007"),
        (WORDNET | {"j.tab": JAPANESE, "data.noun": WORDNET["data.noun"] + "00000004 2"}, "Line 5"),
    ],
)
def test_bad_input_is_refused_with_its_place(save, files, message):
    with pytest.raises(InputError, match=message):
        read_thesaurus(save(files), "ja")


def test_semcor_takes_glosses_and_order_from_wordnet(save):
    semcor = {
        "brown1/tagfiles/br-a01.xml": """<contextfile concordance="brown"><context><p><s snum="1">
        <wf pos="NNP" lemma="group" wnsn="1" lexsn="1:03:00::">New_York</wf>
        <wf pos="VB" lemma="levy" wnsn="2" lexsn="2:40:00::">levied</wf><wf>it</wf><punc>,</punc>
        <wf pos="VB" lemma="zing" wnsn="0" lexsn="2:40:00::">zinged</wf>
        <wf pos="VB" lemma="levy" wnsn="1;2" lexsn="2:33:10::;2:40:00::">levying</wf>
        </s></p></context></contextfile>"""
    }
    inventory = read_senses(save(WORDNET | semcor), "en")
    assert [sense[1:] for sense in inventory.senses] == [
        ("levy%2:33:10::", "enlist", 0),
        ("levy%2:40:00::", "impose and collect", 1),
    ]
    assert [example[:6] for example in inventory.examples] == [
        ("levy", ("levy%2:40:00::",), "New York levied it, zinged levying", 9, 15, "br-a01")
    ]
    listed = read_thesaurus(save(WORDNET), "en").verb_senses()
    assert read_senses(save(semcor), "en", wordnet_senses=listed) == inventory
    assert not read_senses(save(semcor), "en").complete
    assert len(read_senses(save(semcor), "en", test=True).examples[1].senses) == 2
