"""Thesauri, recognised by their names and contents."""

from collections.abc import Iterable
from pathlib import Path

from curation.errors import InputError
from curation.formats.problems import FileError
from curation.formats.sources import walk
from curation.formats.thesauri import bunrui, plain, skos
from curation.formats.thesauri.draft import Draft
from curation.formats.thesauri.strays import Strays, is_documentation
from curation.formats.thesauri.wordnet import WordNet
from curation.language import verb_analyser
from curation.translation import gettext as _
from wsd.thesaurus import Thesaurus


def read_thesaurus(files: Iterable[tuple[str, Path]], language: str) -> Thesaurus:
    """One thesaurus from files, folders or archives, its words findable as the analyser spells them."""
    normalise = verb_analyser(language).normalise_noun
    draft, wordnet, strays = Draft(), WordNet(language), Strays()
    for source in walk(files):
        if wordnet.take(source) or is_documentation(source):
            continue
        if source.suffix in skos.SYNTAXES:
            draft.begin("SKOS")
            skos.read(source, draft, language)
        elif strays.passes(bunrui.recognises, source):
            draft.begin(bunrui.NAME)
            bunrui.read(source, draft)
        elif strays.passes(plain.recognises, source):
            draft.begin(_("a table"))
            plain.read(source, draft)
        else:
            reason = _(
                "This is no thesaurus. Give a table with the columns “word” and “class”, Bunrui Goi Hyo, "
                "WordNet's database files, or SKOS as .ttl or .rdf."
            )
            strays.add(FileError(source.name, reason))
    if wordnet.present:
        draft.begin("WordNet")
        wordnet.add_nouns(draft)
    elif draft.format != bunrui.NAME:
        strays.refuse()
    if not draft.words:
        raise InputError(
            _("The files hold no words in the language “%(language)s”.") % {"language": language}
        )
    return draft.build(normalise)
