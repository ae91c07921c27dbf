"""A thesaurus while it is being read."""

import unicodedata
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from curation.errors import InputError
from curation.formats.problems import FileError
from curation.translation import gettext as _
from wsd.thesaurus import Concept, Thesaurus, ThesaurusCycleError, ThesaurusDepthError

_SHOWN_OF_A_CYCLE = 12


@dataclass
class Draft:
    format: str = ""
    concepts: dict[Hashable, Concept] = field(default_factory=dict)
    words: list[tuple[str, Hashable]] = field(default_factory=list)
    class_depth: int = 4
    ranks_senses: bool = False
    verb_senses: Sequence[tuple[str, str, str]] = ()
    # The file and line that give a concept its parents.
    places: dict[Hashable, tuple[str, int | None]] = field(default_factory=dict)
    _paths: dict[tuple[int | None, Hashable], int] = field(default_factory=dict)

    def begin(self, format: str) -> None:
        if self.format not in ("", format):
            message = _("The files mix %(one)s with %(other)s. Import them as two thesauri.")
            raise InputError(message % {"one": self.format, "other": format})
        self.format = format

    def add_path(self, steps: Sequence[tuple[Hashable, str]], place: tuple[str, int]) -> Hashable:
        """Adds what is new of a chain of keys and labels, from the top down, and returns its last concept."""
        above = None
        for step, label in steps:
            key = self._paths.setdefault((above, step), len(self._paths))
            if key not in self.concepts:
                self.concepts[key] = Concept(label, () if above is None else (above,))
                self.places[key] = place
            above = key
        return above

    def build(self, normalise: Callable[[str], str]) -> Thesaurus:
        try:
            return Thesaurus.build(
                self.concepts,
                [(unicodedata.normalize("NFC", word), key) for word, key in self.words],
                normalise=normalise,
                class_depth=self.class_depth,
                ranks_senses=self.ranks_senses,
                verb_senses=self.verb_senses,
            )
        except ThesaurusCycleError as error:
            name, line = max((self.places[key] for key in error.keys), key=lambda place: place[1] or 0)
            cycle = " → ".join(self.concepts[key].label for key in error.keys[::-1][:_SHOWN_OF_A_CYCLE])
            reason = _("These concepts form a cycle: %(cycle)s. Remove one of the links.") % {"cycle": cycle}
            raise FileError(name, reason, line) from error
        except ThesaurusDepthError as error:
            name, line = self.places[error.key]
            reason = _("“%(label)s” lies more than %(limit)d levels deep. Shorten its chain of classes.")
            details = {"label": self.concepts[error.key].label, "limit": error.limit}
            raise FileError(name, reason % details, line) from error
