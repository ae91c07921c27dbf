"""Sense inventories and tagged examples, recognised by their names and contents."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

from curation.errors import InputError
from curation.formats.problems import FileError
from curation.formats.senses import plain, predicates, semcor
from curation.formats.senses.records import ExampleRecord, Inventory, SenseRecord
from curation.formats.sources import walk
from curation.formats.thesauri.strays import Strays, is_documentation
from curation.formats.thesauri.wordnet import WordNet
from curation.language import verb_analyser
from curation.translation import gettext as _

# WordNet's "break" has 59. A model's memory grows with senses times examples.
MOST_SENSES = 300


def read_senses(
    files: Iterable[tuple[str, Path]],
    language: str,
    *,
    wordnet_senses: Sequence[tuple[str, str, str]] = (),
    test: bool = False,
) -> Inventory:
    """One inventory from files, folders or archives, its verbs spelt as the analyser spells them.

    SemCor takes its glosses and the order of its senses from WordNet: from its files if they are given too,
    or else from `wordnet_senses`, the `verb_senses()` of a thesaurus. In a `test` file, an example may have
    several right senses.
    """
    normalise = cache(verb_analyser(language).normalise_verb)
    rows: list[tuple[SenseRecord, ExampleRecord | None]] = []
    formats = set()
    wordnet, strays = WordNet("en"), Strays()
    for source in walk(files):
        if wordnet.take(source) or is_documentation(source):
            continue
        if semcor.recognises(source):
            formats.add("semcor")
            rows += semcor.read(source, test)
        elif strays.passes(predicates.recognises, source):
            formats.add("predicates")
            rows += predicates.read(source)
        elif strays.passes(plain.recognises, source):
            formats.add("plain")
            rows += plain.read(source, test)
        else:
            reason = _(
                "These are no tagged examples. Give a table with the columns “verb”, “sense” and “text”, "
                "the predicate thesaurus, or SemCor's XML files."
            )
            strays.add(FileError(source.name, reason))
    if formats <= {"plain"}:
        strays.refuse()
    for format, its_language, name in (
        ("semcor", "en", "SemCor"),
        ("predicates", "ja", _("The predicate thesaurus")),
    ):
        if format in formats and language != its_language:
            message = _("%(name)s is in the language “%(language)s”. Choose that language.")
            raise InputError(message % {"name": name, "language": its_language})
    listed = wordnet.verb_senses() if wordnet.present else wordnet_senses if "semcor" in formats else ()
    if language == "en":
        rows = [*((SenseRecord(*sense), None) for sense in listed), *rows]
    if not rows:
        raise InputError(_("The files hold no verb senses."))
    return Inventory(*_merged(rows, normalise), complete=bool(listed) or "predicates" in formats)


def _merged(
    rows: list[tuple[SenseRecord, ExampleRecord | None]], normalise: Callable[[str], str]
) -> tuple[list[SenseRecord], list[ExampleRecord]]:
    """Spellings of one verb share their senses, unless they give one key different glosses."""
    glosses: dict[tuple[str, str], str] = {}
    for sense, _example in rows:
        glosses[sense[:2]] = glosses.get(sense[:2]) or sense.gloss
    senses: dict[tuple[str, str], SenseRecord] = {}
    keys = {}
    sizes: Counter[str] = Counter()
    for (headword, written), gloss in glosses.items():
        verb, key = normalise(headword), written
        if gloss and (other := senses.get((verb, key))) and other.gloss not in ("", gloss):
            key = f"{headword}:{key}"
        keys[headword, written] = key
        if (verb, key) not in senses:
            senses[verb, key] = SenseRecord(verb, key, gloss, sizes[verb])
            sizes[verb] += 1
        elif gloss:
            senses[verb, key] = senses[verb, key]._replace(gloss=gloss)
    for verb, size in sizes.items():
        if size > MOST_SENSES:
            message = _(
                "“%(verb)s” has more than %(limit)d senses. Check that the column “sense” holds senses."
            )
            raise InputError(message % {"verb": verb, "limit": MOST_SENSES})
    examples = [
        example._replace(
            verb=normalise(example.verb),
            headword=example.verb,
            senses=tuple(keys.get((example.verb, key), key) for key in example.senses),
        )
        for _sense, example in rows
        if example
    ]
    return list(senses.values()), examples
