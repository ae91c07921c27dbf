"""What labelling a corpus costs, end to end: python benchmarks/labelling.py DATA [CORPUS]

It installs the public Japanese resources and loads the corpus in a scratch data folder. Then it runs the
workers' own steps, from the stored text to the stored labels, taking turns with Sudachi's bare tokenising.
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from time import process_time

import django


def timed(action):
    began = process_time()
    action()
    return process_time() - began


def measure(data: Path, name: str) -> None:
    from django.core.management import call_command
    from django.db.models import Sum
    from django.db.models.functions import Length

    from curation.corpora.columns import table_of
    from curation.corpora.models import Corpus, Passage
    from curation.corpora.sentences import examples
    from curation.jobs.runner import run_next_step
    from curation.language.japanese.sudachi import dictionary, sentences
    from curation.senses import edits
    from curation.senses.labeller import Labeller
    from curation.senses.labelling import LabelCorpus
    from curation.senses.labels import Labels
    from curation.senses.models import ShardPart
    from curation.senses.shards import CorpusLabels

    call_command("install_resources", "ja", folder=data)
    call_command("ingest", data / "corpora" / f"{name}.jsonl.xz", corpus=name, skip_senses=True)
    corpus, tokenizer = Corpus.objects.named(name), dictionary().tokenizer("B")
    texts = list(Passage.objects.values_list("text", flat=True))

    def tokenise(some):
        for text in some:
            for _offset, sentence in sentences(text):
                tokenizer.tokenize(sentence)

    job = LabelCorpus.queue(corpus)
    ours, bare = timed(run_next_step), 0.0
    steps = job.steps.count()
    for turn in range(steps):
        ours += timed(run_next_step)
        bare += timed(lambda turn=turn: tokenise(texts[turn::steps]))
    stored = ShardPart.objects.aggregate(size=Sum(Length("data")))["size"]
    uses = sum(len(each.uses["use_verb"]) for each in CorpusLabels(Labeller.of("ja"), corpus).whole_text)
    print(f"{uses:,} verbs in {steps - 1} shards: {ours:.1f} s, {ours / bare:.2f} × bare tokenising")
    print(f"storage: {stored / corpus.analysis.text_bytes:.2f} × the text")

    terms = [table_of(corpus).term(row) for row in range(0, 10_000, 50)]
    cards = [(term, examples(corpus, term)) for term in terms]
    for title, show in [
        ("stored", lambda term, shown: CorpusLabels(Labeller.of("ja"), corpus).collocations(term, shown)),
        ("on the spot", lambda term, shown: Labels.of(Labeller.of("ja"), {e.text: 0 for e in shown})),
    ]:
        # A new version of the setup would also forget the stored labels, so only the models are dropped.
        Labeller.of("ja")._verbs.clear()
        spent = [1000 * timed(lambda card=card, show=show: show(*card)) for card in cards]
        print(f"a card, {title}: median {median(spent):.0f} ms, p95 {quantiles(spent, n=20)[-1]:.0f} ms")

    labeller = Labeller.of("ja")
    edits.add_example(labeller, "行う", "儀式を行う。", next(iter(labeller.verb("行う").senses)), None)
    print(f"labelling 行う again after a correction: {timed(lambda: list(iter(run_next_step, False))):.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            HIBON_DATA=scratch, DJANGO_SETTINGS_MODULE="curation.settings", DATABASE_URL="", REDIS_URL=""
        )
        django.setup()
        measure(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else "ja-wikipedia-kyoto")
