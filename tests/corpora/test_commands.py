import pytest

from tests.support.processes import Installation


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    hibon = Installation(tmp_path_factory.mktemp("commands"))
    (hibon.folder / "news.csv").write_text(
        "ID; Text \n1;炭素税を導入する。田中選手が来た。\n2;炭素税と田中選手と月面基地。\n"
    )
    hibon.run("ingest", hibon.folder / "news.csv", "--corpus", "news", "--skip-senses")
    return hibon


def terms(hibon, *options):
    return {found["term"] for found in hibon.records("candidates", "--corpus", "news", *options)}


def test_the_queue_is_printed(loaded):
    assert terms(loaded) == {"炭素税"}
    assert terms(loaded, "--all") == {"炭素税", "田中選手"}
    assert terms(loaded, "--min-frequency", "1", "--order", "learned") == {"炭素税", "月面基地"}
    assert (
        loaded.run("candidates", "--corpus", "news").stdout.splitlines()[1] == "炭素税\t炭素 税\t2\t2\t0.000"
    )


def test_results_are_utf8_in_any_locale(loaded):
    assert "炭素税" in loaded.run("candidates", "--corpus", "news", PYTHONIOENCODING="ascii").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ingest {}/missing.txt --corpus other", "no such file"),
        ("ingest {}/news.csv --corpus news", "already a corpus"),
        ("ingest {}/news.csv --corpus other --append", "no corpus called"),
        ("ingest {}/news.csv --corpus other --text-column body", "body"),
        ("ingest {}/news.csv --corpus other --language en", "spacy download"),
        ("candidates --corpus other", "no corpus called"),
        ("candidates --corpus news --order keyness", "reference"),
    ],
)
def test_a_failure_is_one_clear_message(loaded, arguments, cause):
    done = loaded.run(*arguments.format(loaded.folder).split(), check=False, HIBON_ENGLISH_MODEL="absent")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert cause in done.stderr
