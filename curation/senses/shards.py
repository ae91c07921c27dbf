"""Storing the labels of a corpus, and reading them with whatever is missing or stale made on the spot."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple
from uuid import UUID

import numpy as np
from django.db.models import QuerySet

from curation.common.failures import SupersededError
from curation.compounds.arrays import Array
from curation.compounds.packing import pack, unpack
from curation.corpora.columns import analysis_of, table_of
from curation.corpora.models import Corpus
from curation.corpora.sentences import Example
from curation.errors import InputError
from curation.senses.labeller import Labeller
from curation.senses.labels import Labels, Use, Uses, digests_of
from curation.senses.models import LabelShard, Setup, ShardPart

_OPEN_SHARDS = 400
# Enough to find the usual verbs of the commonest compound at once.
_OCCURRENCES = 5000


class Collocation(NamedTuple):
    """A verb that takes a compound, with the sense that it most often has there."""

    relation: str
    verb: str
    sense: str | None
    uses: int


def stamp_of(corpus: Corpus, setup: Setup) -> str:
    return f"{setup.version} {analysis_of(corpus).analyser}"


def current_shards(corpus: Corpus, setup: Setup) -> QuerySet[LabelShard]:
    return corpus.label_shards.filter(stamp=stamp_of(corpus, setup))


def open_shard(shard: LabelShard) -> Labels:
    return _labels(shard.uuid, shard.revision)


def store(shard: LabelShard, labels: Labels) -> None:
    """Call it in a transaction. A shard that is gone, or that another worker has written, is left alone."""
    row = LabelShard.objects.filter(pk=shard.pk, revision=shard.revision)
    if row.update(revision=labels.revision):
        if shard.revision is None:
            shard.parts.create(name="uses", data=labels.uses.packed)
        shard.parts.filter(name="labels").delete()
        shard.parts.create(name="labels", data=pack(labels.columns))


@lru_cache(_OPEN_SHARDS)
def _labels(shard: UUID, revision: int) -> Labels:
    """The labels may be of a later revision by now, which does no harm."""
    return Labels(_uses(shard), _part(shard, "labels"), revision)


@lru_cache(_OPEN_SHARDS)
def _uses(shard: UUID) -> Uses:
    return Uses(_part(shard, "uses"))


def _part(shard: UUID, name: str) -> dict[str, Array]:
    part = ShardPart.objects.filter(shard__uuid=shard, name=name).first()
    if part is None:
        raise SupersededError
    return unpack(bytes(part.data))


class CorpusLabels:
    """For one request. With no corpus, every sentence is labelled on the spot."""

    def __init__(self, labeller: Labeller, corpus: Corpus | None = None) -> None:
        self.labeller, self.corpus = labeller, corpus
        self._on_the_spot: list[Labels] = []

    @cached_property
    def _stored(self) -> list[tuple[LabelShard, Labels]]:
        shards = (
            current_shards(self.corpus, self.labeller.setup).exclude(revision=None) if self.corpus else ()
        )
        return [(shard, open_shard(shard)) for shard in shards]

    @property
    def whole_text(self) -> list[Labels]:
        """The shards that divide the corpus between them, as far as workers have come."""
        return [labels for shard, labels in self._stored if shard.first_passage is not None]

    def uses(self, sentences: Sequence[str], *, quick: bool = True) -> dict[str, list[Use]]:
        """The verbs of each sentence. No label is older than the last correction to its verb."""
        found: dict[str, list[Use]] = {}
        digests = digests_of(sentences)
        for labels in [*self._on_the_spot, *(labels for _shard, labels in self._stored)]:
            numbers = labels.uses.find(digests)
            changed = self.labeller.changed_since(labels.revision) if numbers.max(initial=-1) >= 0 else set()
            for place in np.flatnonzero(numbers >= 0).tolist():
                uses = labels.in_sentence(int(numbers[place]))
                if not any(use.verb in changed for use in uses):
                    found.setdefault(sentences[place], uses)
        if missing := {sentence: 0 for sentence in sentences if sentence not in found}:
            # Where the English model is missing, a page shows its sentences without senses.
            with suppress(InputError):
                self._on_the_spot.append(fresh := Labels.of(self.labeller, missing, quick=quick))
                found |= {sentence: fresh.in_sentence(number) for number, sentence in enumerate(missing)}
        return found

    def collocations(self, term: str, examples: Sequence[Example] = ()) -> list[Collocation]:
        """The verbs that take the compound, the commonest first. Its `examples` count even if unlabelled."""
        assert self.corpus is not None
        self.uses([example.text for example in examples])
        table = table_of(self.corpus)
        digests = digests_of(example.text for example in examples)
        ends = np.array([example.end for example in examples], int)
        if (row := table.find(term)) is not None:
            places = table.places(row)
            digests = table["sentence_digest"][places.sentence[:_OCCURRENCES]]
            ends = places.end[:_OCCURRENCES]
        counts: Counter[tuple[str, str, str | None]] = Counter()
        for labels in [*self._on_the_spot, *(labels for _shard, labels in self._stored)]:
            numbers = labels.uses.find(digests)
            is_here = numbers >= 0
            counts.update(self._taking(labels, numbers[is_here], ends[is_here]))
            digests, ends = digests[~is_here], ends[~is_here]
        totals: Counter[tuple[str, str]] = Counter()
        senses: dict[tuple[str, str], str | None] = {}
        for (relation, verb, sense), uses in counts.most_common():
            totals[relation, verb] += uses
            senses[relation, verb] = senses.get((relation, verb)) or sense
        return [Collocation(*pair, senses[pair], uses) for pair, uses in totals.most_common()]

    def _taking(self, labels: Labels, sentences: Array, ends: Array) -> Iterable[tuple[str, str, str | None]]:
        """The relation, verb and sense of each argument that ends at the given place in its sentence."""
        if not len(sentences):
            return
        uses, changed = labels.uses, self.labeller.changed_since(labels.revision)
        verbs, sentence_of = uses.uses_of(sentences)
        arguments, verb_of = uses.arguments_of(verbs)
        hits = uses["argument_end"][arguments] == ends[sentence_of[verb_of]]
        taking = verbs[verb_of[hits]]
        columns = uses["argument_relation"][arguments[hits]], uses["use_verb"][taking]
        for relation, number, tag in zip(
            *(column.tolist() for column in (*columns, labels.columns["use_tag"][taking])), strict=True
        ):
            verb = uses.verbs[number]
            yield uses.relations[relation], verb, None if verb in changed else labels.tags[tag][0]
