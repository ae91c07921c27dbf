from hypothesis import strategies as st

from curation.formats.entry import Entry
from curation.formats.exports import FORMATS, write_export

EVERY_LAYOUT = [(name, layout) for name, each in FORMATS.items() for layout in each.layouts or [None]]


def entry(parts, readings="", **fields):
    return Entry(parts.replace(" ", ""), tuple(parts.split()), tuple(readings.split()), **fields)


def export(format, entries, layout=None, **options):
    return write_export(format, entries, dictionary="main", release=3, layout=layout, **options)


CARBON_TAX = entry(
    "炭素 税",
    "タンソ ゼイ",
    variants=("たんそ税",),
    synonyms=("カーボンタックス", "carbon tax"),
    definition='炭素の排出に課す税。\n"A" & <B>',
    note="=1+1",
    citations=("炭素税を、導入する。",),
    id="0a6c1f0e-5d0b-4c39-9d53-3a1f6f1f7b11",
)
TERMS = [
    CARBON_TAX,
    entry("昆虫 寿司", "コンチュウ スシ"),
    entry("AI 創薬", "エーアイ ソウヤク", pos="sahen"),
    entry("量子 コンピュータ", "リョウシ コンピュータ", variants=("量子コンピューター", "量子ｺﾝﾋﾟｭｰﾀ")),
    entry("月面 基地", "ゲツメン キチ", pos="proper"),
    Entry("solar battery", ("solar", "battery"), variants=("solar batteries",), language="en"),
]
SYNTAX = [
    entry("C# 入門"),
    entry("# 防災 訓練"),
    entry("1,4- ジオキサン"),
    entry("入出力 I/O 装置"),
    entry("★ ☆"),
]
# Each loses to its two common words at the usual cost.
CHEAP_PARTS = [entry("ダブル スコア"), entry("老人 病院"), entry("ペン ・ クラブ")]
CLASHES = [
    entry("工場 跡", "コウジョウ アト"),
    entry("工場 跡", "コウバ アト", variants=("月面基地",)),
    entry("月面 基地", "ゲツメン キチ"),
]

_AWKWARD_WORDS = "炭素 税 寿司 コンピュータ ｺﾝ ﾋﾟ ー AI ａｉ x U1 12 𠮷 髙 \ufa19 ㍿ ① İ é ゛ ★ => \\u002c ]]>"
_PIECES = st.sampled_from([*_AWKWARD_WORDS.split(), *"#,\"'/\\*=-+@|;、<&(，＃"])
_WORDS = st.lists(_PIECES, min_size=1, max_size=2).map("".join)
_NAMES = st.lists(
    st.sampled_from(["{}{}", "{}{}", "{} {}"]).flatmap(lambda form: st.builds(form.format, _WORDS, _WORDS)),
    max_size=2,
    unique=True,
)


@st.composite
def _awkward_entry(draw):
    parts = tuple(draw(st.lists(_WORDS, min_size=1, max_size=3)))
    term = draw(st.sampled_from(["", "", "", " ", "\u3000"])).join(parts)
    variants = tuple(name for name in draw(_NAMES) if name != term)
    return Entry(
        term,
        parts,
        readings=draw(st.sampled_from([(), ("ア",) * len(parts), ("イ",) * len(parts)])),
        pos=draw(st.sampled_from(["common", "sahen", "proper"])),
        variants=variants,
        synonyms=tuple(name for name in draw(_NAMES) if name not in (term, *variants)),
        definition="\n".join(draw(_NAMES)),
        note=draw(_WORDS),
        citations=tuple(draw(_NAMES)),
        language=draw(st.sampled_from(["ja", "ja", "ja", "en"])),
    )


AWKWARD = st.lists(_awkward_entry(), max_size=8, unique_by=lambda each: (each.term, each.readings))


def kept(entries, exported):
    """The headwords and variants that the export does not say it left out."""
    omitted = {omission.term for omission in exported.omitted}
    return [name for each in entries for name in (each.term, *each.variants) if name not in omitted]
