"""A thesaurus and an inventory that are small enough to reason about."""

from django.core.files.uploadedfile import SimpleUploadedFile

from curation.senses.labeller import Labeller
from curation.senses.shards import CorpusLabels

CLASSES = {"物/道具": "本 皿 鉛筆 箸 鞄", "事/休み": "休暇 休憩 休養 睡眠 連休", "事/金": "税 罰金"}
THESAURUS = "word,class\n" + "".join(
    f"{word},{path}\n" for path, words in CLASSES.items() for word in words.split()
)
SENSES = "verb,sense,gloss,text\n" + "".join(
    [
        *(f"取る,grasp,手に持つ,{noun}を取る。\n" for noun in ["本", "皿", "鉛筆", "箸"]),
        *(f"取る,rest,休む,{noun}を取る。\n" for noun in ["休暇", "休憩", "休養", "睡眠"]),
        "課す,levy,納めさせる,税を課す。\n",
        "導入する,adopt,取り入れる,機械を導入する。\n",
    ]
)
LEAVE, BAG, TAX = "社員が育児休暇を取った。", "客が旅行鞄を取った。", "国が炭素税を課して、町が走る。"


def table(text, name="table.csv"):
    return SimpleUploadedFile(name, text.encode())


def shown(corpus, *sentences):
    """The verb, sense and status that a card would show."""
    uses = CorpusLabels(Labeller.of("ja"), corpus).uses(sentences)
    return [(use.verb, use.sense, use.status) for sentence in sentences for use in uses[sentence]]


def stored(corpus):
    """Every verb that the workers have stored, with its sense and status."""
    return [
        (use.verb, use.sense, use.status)
        for labels in CorpusLabels(Labeller.of("ja"), corpus).whole_text
        for sentence in range(len(labels.uses["sentence_digest"]))
        for use in labels.in_sentence(sentence)
    ]
