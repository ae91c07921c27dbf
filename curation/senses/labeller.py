"""The one place where a verb is given its sense: for workers, pages, the API and commands alike."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

import wsd.thesaurus
from curation.common.bulk import batches
from curation.errors import ConflictError
from curation.language import verb_analyser
from curation.senses.models import (
    AddedSense,
    ChangedVerb,
    Correction,
    Sense,
    Setup,
    TaggedExample,
    example_of,
)
from wsd.clause import Clause
from wsd.decision import Example, Settings, VerbModel
from wsd.methods import train

# A sense, how sure it is, and its confidence. The statuses are those of `wsd` and the three below.
Tag = tuple[str | None, str, float | None]
CORRECTED = "corrected"
NO_SENSES: Tag = None, "", None
PENDING: Tag = None, "pending", None

# A verb with more examples takes longer to train than a page may wait.
QUICK_EXAMPLES = 400
_VERBS_A_QUERY = 500


@dataclass
class Verb:
    """What the inventory and the editors say of one verb."""

    name: str
    revision: int
    # Each key with its gloss, in the inventory's order.
    senses: dict[str, str] = field(default_factory=dict)
    added: set[str] = field(default_factory=set)
    # By sentence and offset.
    corrections: dict[tuple[str, int], Correction] = field(default_factory=dict)
    inventory_examples: int = 0
    model: VerbModel | None = None


class Labeller:
    """Sees the editors' changes up to `setup.revision` at least. A process trains each verb once."""

    def __init__(self, setup: Setup, method: str | None = None) -> None:
        if setup.inventory is None:
            message = _(
                "No verb senses are installed for the language “%(language)s”. An admin can add them on the "
                "page “Verb senses”, or run “hibon install_resources %(language)s”."
            )
            raise ConflictError(message % {"language": setup.language})
        self.setup, self.language, self.inventory = setup, setup.language, setup.inventory
        # α and θ suit one test, and another method keeps its own.
        is_usual = method in (None, setup.method)
        self.settings = (
            Settings(setup.method, setup.alpha, setup.theta) if is_usual else Settings(method or "")
        )
        self._verbs = _known_verbs(setup.version, self.settings)

    @classmethod
    def of(cls, language: str, method: str | None = None) -> "Labeller":
        return cls(Setup.of(language), method)

    @classmethod
    def if_installed(cls, language: str) -> "Labeller | None":
        setup = Setup.of(language)
        return cls(setup) if setup.inventory else None

    @cached_property
    def revisions(self) -> dict[str, int]:
        return dict(ChangedVerb.objects.filter(language=self.language).values_list("verb", "revision"))

    def changed_since(self, revision: int) -> set[str]:
        return {verb for verb, changed in self.revisions.items() if changed > revision}

    def clauses(self, sentences: Iterable[str]) -> Iterable[list[Clause]]:
        return verb_analyser(self.language).clauses(sentences)

    def verb(self, name: str) -> Verb:
        return self.verbs([name])[name]

    def verbs(self, names: Iterable[str]) -> dict[str, Verb]:
        known = {name: self._verbs.get(name) for name in names}
        found = {
            name: verb
            for name, verb in known.items()
            if verb and verb.revision == self.revisions.get(name, 0)
        }
        for batch in batches((name for name in known if name not in found), _VERBS_A_QUERY):
            found |= self._load(batch)
        self._verbs.update(found)
        return found

    def examples(self, verbs: Sequence[Verb]) -> dict[str, list[Example]]:
        """The editors' examples, and then those of the inventory that they have not tagged anew."""
        found = {verb.name: [each.example() for each in verb.corrections.values()] for verb in verbs}
        corrected = {(verb.name, *place) for verb in verbs for place in verb.corrections}
        rows = TaggedExample.objects.filter(inventory=self.inventory, verb__in=list(found)).order_by("pk")
        for row in rows.values_list("clause", "sense", "headword", "text"):
            example = example_of(*row)
            if (example.clause.verb, example.text, example.clause.start) not in corrected:
                found[example.clause.verb].append(example)
        return found

    def train(self, verbs: Iterable[Verb]) -> None:
        for batch in batches((verb for verb in verbs if verb.senses and not verb.model), _VERBS_A_QUERY):
            graph = self.setup.thesaurus.graph if self.setup.thesaurus else _no_thesaurus()
            examples = self.examples(batch)
            for verb in batch:
                complete = self.inventory.complete and len(verb.added) < len(verb.senses)
                verb.model = train(verb.senses, examples[verb.name], graph, self.settings, complete=complete)

    def label(self, sentences: Sequence[str], clauses: Sequence[Clause], *, quick: bool = False) -> list[Tag]:
        """A tag for each clause, given beside its sentence. `quick` leaves the largest verbs pending."""
        places = defaultdict(list)
        for place, clause in enumerate(clauses):
            places[clause.verb].append(place)
        verbs = self.verbs(places).values()
        self.train(verb for verb in verbs if not quick or verb.inventory_examples <= QUICK_EXAMPLES)
        tags = [NO_SENSES] * len(clauses)
        for verb in filter(lambda verb: verb.senses, verbs):
            own = places[verb.name]
            labels = (
                verb.model.label([clauses[place] for place in own]) if verb.model else [PENDING] * len(own)
            )
            for place, label in zip(own, labels, strict=True):
                tags[place] = label
            for place in own if verb.corrections else ():
                if correction := verb.corrections.get((sentences[place], clauses[place].start)):
                    tags[place] = correction.sense, CORRECTED, None
        return tags

    def _load(self, names: list[str]) -> dict[str, Verb]:
        verbs = {name: Verb(name, self.revisions.get(name, 0)) for name in names}
        listed = Sense.objects.filter(inventory=self.inventory, verb__in=names).order_by("place")
        for name, key, gloss, examples in listed.values_list("verb", "key", "gloss", "examples"):
            verbs[name].senses[key] = gloss
            verbs[name].inventory_examples += examples
        edited: dict[str, Any] = {
            "language": self.language,
            "verb__in": [name for name in names if name in self.revisions],
        }
        latest = {(each.verb, each.key): each for each in AddedSense.objects.filter(**edited).order_by("pk")}
        for added in latest.values():
            if not added.withdrawn and added.key not in verbs[added.verb].senses:
                verbs[added.verb].senses[added.key] = added.gloss
                verbs[added.verb].added.add(added.key)
        for correction in Correction.objects.filter(**edited).select_related("user").order_by("pk"):
            self._apply(correction, verbs[correction.verb])
        for verb in verbs.values():
            # A correction outlives its sense, if a new version of the inventory has dropped that.
            for correction in verb.corrections.values():
                verb.senses.setdefault(correction.sense, correction.gloss)
        return verbs

    def _apply(self, correction: Correction, verb: Verb) -> None:
        """A correction holds in the inventory that it was made in, and in any that has the same sense."""
        place = correction.text, correction.start
        has_same_gloss = bool(correction.gloss) and verb.senses.get(correction.sense) == correction.gloss
        if not correction.sense:
            verb.corrections.pop(place, None)
        elif correction.inventory == self.inventory.name or has_same_gloss or correction.sense in verb.added:
            verb.corrections[place] = correction


@lru_cache(3)
def _known_verbs(version: UUID, settings: Settings) -> dict[str, Verb]:
    return {}


@cache
def _no_thesaurus() -> wsd.thesaurus.Thesaurus:
    return wsd.thesaurus.Thesaurus.build({})
