"""What labelling a corpus costs, end to end: python -m benchmarks.labelling DATA

It installs the public Japanese resources and loads Kyoto Wikipedia in a scratch data folder. Then it runs the
workers' own steps, from the stored text to the stored labels, taking turns with Sudachi's bare tokenising.
"""

import sys
from pathlib import Path
from statistics import median, quantiles

from benchmarks.in_process import cpu_seconds, scratch_site, tokenise
from benchmarks.samples import corpus_file


def main(data: Path) -> None:
    from django.core.management import call_command
    from django.db.models import Sum
    from django.db.models.functions import Length

    from curation.corpora.columns import table_of
    from curation.corpora.models import Corpus, Passage
    from curation.corpora.sentences import examples
    from curation.jobs.runner import run_next_step
    from curation.senses import edits
    from curation.senses.labeller import Labeller
    from curation.senses.labelling import LabelCorpus
    from curation.senses.labels import Labels
    from curation.senses.models import ShardPart
    from curation.senses.shards import CorpusLabels

    call_command("install_resources", "ja", folder=data)
    call_command("ingest", corpus_file(data, "ja-wikipedia-kyoto"), corpus="kyoto", skip_senses=True)
    corpus = Corpus.objects.named("kyoto")
    texts = list(Passage.objects.values_list("text", flat=True))

    job = LabelCorpus.queue(corpus)
    ours, bare = cpu_seconds(run_next_step), 0.0
    steps = job.steps.count()
    for turn in range(steps):
        ours += cpu_seconds(run_next_step)
        bare += cpu_seconds(tokenise, texts[turn::steps])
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
        spent = [1000 * cpu_seconds(show, *card) for card in cards]
        print(f"a card, {title}: median {median(spent):.0f} ms, p95 {quantiles(spent, n=20)[-1]:.0f} ms")

    labeller = Labeller.of("ja")
    edits.add_example(labeller, "行う", "儀式を行う。", next(iter(labeller.verb("行う").senses)), None)
    seconds = cpu_seconds(list, iter(run_next_step, False))
    print(f"labelling 行う again after a correction: {seconds:.1f} s")


if __name__ == "__main__":
    with scratch_site():
        main(Path(sys.argv[1]))
