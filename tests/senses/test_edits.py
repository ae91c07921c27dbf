import pytest

from curation.corpora import operations
from curation.errors import ConflictError, InputError
from curation.senses import edits, resources
from curation.senses.labeller import Labeller
from curation.senses.models import Correction
from tests.senses.samples import BAG, LEAVE, SENSES, TAX, shown, stored

CORRECTED = [("取る", "grasp", "corrected")]


def now():
    return Labeller.of("ja")


def correct(sense="grasp"):
    return edits.correct(now(), LEAVE, LEAVE.index("取"), sense, None)


def test_a_correction_shows_before_any_worker_runs_and_is_then_stored(news, run_jobs):
    shown(news, LEAVE)
    correct()
    assert shown(news, LEAVE) == CORRECTED
    run_jobs()
    assert stored(news)[:1] == CORRECTED


def test_taking_back_adds_a_row_and_restores_the_label(news, run_jobs):
    before, correction = stored(news), correct()
    run_jobs()
    edits.take_back(now(), correction.pk, None)
    assert shown(news, LEAVE) == before[:1]
    run_jobs()
    assert stored(news) == before
    assert list(Correction.objects.order_by("pk").values_list("sense", flat=True)) == ["grasp", ""]


def test_a_replaced_correction_cannot_be_taken_back(news):
    first = correct("rest")
    correct()
    with pytest.raises(ConflictError):
        edits.take_back(now(), first.pk, None)
    assert shown(news, LEAVE) == CORRECTED


def test_a_correction_outlives_its_corpus_and_its_inventory(news, make_corpus, import_senses):
    correct()
    operations.delete(news, None)
    import_senses(SENSES.replace("grasp", "hold"))
    assert stored(make_corpus("前の文。" + LEAVE, name="again")) == CORRECTED


def test_a_correction_is_not_applied_to_another_meaning_of_its_key(news, import_senses):
    correct()
    import_senses(name="same")
    import_senses(SENSES.replace("手に持つ", "盗む"), name="other")
    for name, applies in ("other", False), ("same", True), ("verbs", True):
        resources.configure("ja", inventory=name)
        assert (shown(news, LEAVE) == CORRECTED) is applies


def test_a_new_sense_with_examples_changes_other_sentences_and_survives_an_import(news, import_senses):
    edits.add_sense(now(), "とる", "steal", "盗む", None)
    for text in "客が鞄を取った。", "男が旅行鞄を取った。", "泥棒が鞄を取った。":
        edits.add_example(now(), "取る", text, "steal", None)
    assert shown(news, BAG)[0][1] == "steal"
    import_senses()
    assert [use[1] for use in stored(news)[:2]] == ["rest", "steal"]
    with pytest.raises(ConflictError):
        edits.withdraw_sense(now(), "取る", "steal", None)


def test_a_verb_outside_the_inventory_can_gain_a_sense_and_lose_it(news, run_jobs):
    edits.add_sense(now(), "走る", "run", "", None)
    assert shown(news, TAX)[1] == ("走る", "run", "suggestion")
    run_jobs()
    edits.withdraw_sense(now(), "走る", "run", None)
    assert shown(news, TAX)[1] == ("走る", None, "")


def test_retagging_an_inventorys_example_replaces_it(installed):
    edits.add_example(now(), "取る", "本を取る。", "rest", None)
    examples = now().examples([now().verb("取る")])["取る"]
    assert [each.senses for each in examples if each.text == "本を取る。"] == [("rest",)]


@pytest.mark.parametrize(
    ("edit", "arguments"),
    [
        (edits.correct, (LEAVE, 0, "grasp")),
        (edits.correct, (LEAVE, 8, "levy")),
        (edits.correct, (LEAVE + "\0", 8, "grasp")),
        (edits.add_example, ("取る", "本を読む。", "grasp")),
        (edits.add_example, ("取る", "本を取り、休暇を取る。", "grasp")),
        (edits.add_sense, ("取る", "grasp", "")),
        (edits.add_sense, ("取る", " ", "")),
        (edits.withdraw_sense, ("取る", "grasp")),
        (edits.take_back, (1,)),
    ],
)
def test_a_bad_edit_changes_nothing(installed, edit, arguments):
    with pytest.raises(InputError):
        edit(now(), *arguments, None)
    assert now().setup.revision == 0
