import os
import shlex
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import fugashi
import ipadic
import pytest
import unidic_lite
from fugashi.fugashi import build_dictionary
from hypothesis import example, given, settings
from sudachipy import Config, Dictionary
from sudachipy.sudachipy import build_user_dic

from curation.formats.exports import configurations
from tests.exports.export_samples import AWKWARD, CHEAP_PARTS, CLASHES, SYNTAX, TERMS, entry, export, kept

MECAB = {"ipadic": ipadic.DICDIR, "unidic-lite": unidic_lite.DICDIR}


def sudachi(folder, exported):
    (folder / "user.csv").write_bytes(exported.body)
    system = Path(files("sudachidict_core") / "resources/system.dic")
    build_user_dic(system=system, lex=[folder / "user.csv"], output=folder / "user.dic", description="")
    return Dictionary(config=Config(user=[str(folder / "user.dic")]))


def mecab(folder, exported, layout):
    (folder / "user.csv").write_bytes(exported.body)
    build_dictionary(f"MeCab -d {MECAB[layout]} -u {folder}/user.dic -f utf-8 -t utf-8 {folder}/user.csv")
    options = f"-r {os.devnull} -d {MECAB[layout]} -u {folder}/user.dic"
    return fugashi.GenericTagger(options) if layout == "ipadic" else fugashi.Tagger(options)


def cut(dictionary, text, mode="C"):
    return "|".join(token.surface() for token in dictionary.tokenizer(mode).tokenize(text))


@pytest.fixture(scope="module", params=["v0", "v1"])
def built(request, tmp_path_factory):
    """A build takes seconds, so all the awkward terms share one."""
    entries = TERMS + SYNTAX + CLASHES + CHEAP_PARTS

    @given(AWKWARD)
    def collect(drawn):
        entries.extend(drawn)

    collect()
    exported = export("sudachi", entries, request.param)
    return sudachi(tmp_path_factory.mktemp("sudachi"), exported), kept(entries, exported)


class TestSudachi:
    def test_compounds_in_mode_c_and_parts_in_a_and_b(self, built):
        loaded, _names = built
        text = "炭素税とＡＩ創薬とAI創薬とC#入門と1,4-ジオキサンとSolar Batteryとダブルスコア"
        assert cut(loaded, text) == text.replace("と", "|と|")
        parts = "炭素|税|と|ＡＩ|創薬|と|AI|創薬|と|C#|入門|と|1,4-|ジオキサン"
        parts += "|と|Solar| |Battery|と|ダブル|スコア"
        assert cut(loaded, text, "A") == cut(loaded, text, "B") == parts
        assert {word.reading_form() for word in loaded.lookup("工場跡")} >= {"コウジョウアト", "コウバアト"}

    def test_variants_and_parts_normalise_as_searches_do(self, built):
        loaded, _names = built
        [word] = loaded.tokenizer("C").tokenize("量子コンピューター")
        assert (word.normalized_form(), word.reading_form()) == ("量子コンピュータ", "リョウシコンピュータ")
        assert cut(loaded, "量子コンピューター", "A") == "量子|コンピューター"
        part, alone = (
            loaded.tokenizer("A").tokenize(text)[-1] for text in ("量子コンピュータ", "コンピュータ")
        )
        assert part.normalized_form() == alone.normalized_form() == "コンピューター"

    def test_each_term_loads_intact_or_is_reported(self, built):
        loaded, names = built
        assert len(names) > 100
        for name in names:
            words = [word for word in loaded.lookup(name) if word.dictionary_id() == 1]
            assert words, name
            assert cut(loaded, name, "A").replace("|", "") == name.replace("|", "")

    @pytest.mark.parametrize("layout", ["v0", "v1"])
    def test_an_empty_dictionary_builds(self, tmp_path, layout):
        assert cut(sudachi(tmp_path, export("sudachi", [], layout)), "猫がいる") == "猫|が|いる"


@pytest.mark.parametrize("layout", MECAB)
class TestMecab:
    def test_compounds_are_one_token_in_either_width(self, tmp_path, layout):
        tagger = mecab(tmp_path, export("mecab", TERMS + SYNTAX + CLASHES + CHEAP_PARTS, layout), layout)
        text = "炭素税とＡＩ創薬とAI創薬とC#入門と1,4-ジオキサンと工場跡と老人病院とペン・クラブ"
        assert "|".join(word.surface for word in tagger(text)) == text.replace("と", "|と|")
        feature = tagger("たんそ税")[0].feature
        lemma_and_reading = feature[6:8] if layout == "ipadic" else (feature.lemma, feature.kana)
        assert lemma_and_reading == ("炭素税", "タンソゼイ")

    @settings(max_examples=12)
    @given(entries=AWKWARD)
    @example(entries=[])
    def test_each_term_loads_intact_or_is_reported(self, tmp_path_factory, layout, entries):
        exported = export("mecab", entries, layout)
        tagger = mecab(tmp_path_factory.mktemp("mecab"), exported, layout)
        for name in kept(entries, exported):
            assert any([word.surface for word in path] == [name] for path in tagger.nbestToNodeList(name, 20))
        assert [word.surface for word in tagger("猫がいる")] == ["猫", "が", "いる"]


@pytest.mark.parametrize("consumer", ["Sudachi", "MeCab"])
def test_the_commands_to_paste_run(tmp_path, consumer):
    [chosen] = [each for each in configurations(str) if each.consumer == consumer]
    *_curl, file, format = shlex.split(chosen.download)
    (tmp_path / file).write_bytes(export(format, TERMS).body)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    printed = subprocess.check_output(["sh", "-ec", chosen.text], cwd=tmp_path, env=environment, text=True)
    assert "\n炭素税\t" in printed


@pytest.mark.parametrize(
    ("parts", "variant", "segments"),
    [
        ("サーバ 管理者", "サーバー管理者", "サーバー 管理者"),
        ("サーバ ユーザ", "サーバーユーザー", "サーバー ユーザー"),
        ("量子 計算 センタ", "量子計算センター", "量子 計算 センター"),
    ],
)
def test_a_variant_is_divided_like_its_headword(parts, variant, segments):
    body = export("kuromoji", [entry(parts, variants=(variant,))], "segmented").body.decode()
    assert f"{variant},{segments}," in body
