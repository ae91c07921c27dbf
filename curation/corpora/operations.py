"""What an admin can do to a corpus. Pages, the API and commands all come here."""

from collections.abc import Sequence
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.common.bulk import batches
from curation.common.names import clean_name
from curation.corpora.models import Corpus, StopList
from curation.corpora.tasks import Analyse, DeleteCorpus
from curation.errors import FieldError, NotFoundError
from curation.formats.text import codec_named
from curation.jobs import lifecycle
from curation.jobs.models import UNFINISHED, Job
from curation.language import noun_analyser


def create(name: str, language: str, *, description: str = "", reference: str = "", **options: Any) -> Job:
    """`options` are the files and the user as `Work.start` takes them, and the arguments of `Analyse`."""
    fields: dict[str, Any] = {"name": clean_name(name), "language": language, "description": description}
    if reference:
        fields["reference_id"] = _reference(reference, language).pk
    _check_reading(language, options)
    return Analyse.start(_("Load %(name)s") % fields, new=fields, **options)


def append(corpus: Corpus, **options: Any) -> Job:
    _check_reading(corpus.language, options)
    return Analyse.start(_("Append to %(name)s") % {"name": corpus.name}, corpus=corpus.pk, **options)


def reanalyse(corpus: Corpus, user: User | None, *, retokenise: bool = True) -> Job:
    title = _("Analyse %(name)s again") % {"name": corpus.name}
    return Analyse.start(title, user=user, corpus=corpus.pk, retokenise=retokenise)


def remove_documents(corpus: Corpus, ids: Sequence[int], user: User | None) -> Job:
    found = sum(corpus.visible_documents().filter(pk__in=batch).count() for batch in batches(set(ids)))
    if not ids or found < len(set(ids)):
        raise NotFoundError(_("Choose documents that are in this corpus."))
    title = _("Remove documents from %(name)s") % {"name": corpus.name}
    return Analyse.start(title, user=user, corpus=corpus.pk, remove=list(ids))


def update(corpus: Corpus, user: User | None, **changes: Any) -> None:
    """Any of `name`, `description`, `reference` (a name, or empty) and `pool_graph`."""
    pooled_before = corpus.reference_id if corpus.pool_graph else None
    if "name" in changes:
        changes["name"] = clean_name(changes["name"])
    if "reference" in changes:
        changes["reference"] = (
            _reference(changes["reference"], corpus.language) if changes["reference"] else None
        )
        if changes["reference"] == corpus:
            raise FieldError("reference", _("A corpus cannot be its own reference."))
    for field, value in changes.items():
        setattr(corpus, field, value)
    try:
        with transaction.atomic():
            Corpus.objects.filter(pk=corpus.pk).update(**changes)
            if pooled_before != (corpus.reference_id if corpus.pool_graph else None):
                reanalyse(corpus, user, retokenise=False)
    except IntegrityError:
        raise FieldError("name", _("Another corpus has this name.")) from None


def delete(corpus: Corpus, user: User | None) -> None:
    """Verdicts, citations and corrections belong to no corpus, and stay."""
    for dependant in Corpus.objects.filter(reference=corpus):
        update(dependant, user, reference="", pool_graph=False)
    with transaction.atomic():
        Corpus.objects.filter(pk=corpus.pk).update(deleted=True)
        deletion = DeleteCorpus.start(corpus.name, subject=corpus.subject)
    for job in Job.objects.filter(subject=corpus.subject, state__in=UNFINISHED, pk__lt=deletion.pk).order_by(
        "-pk"
    ):
        lifecycle.cancel(job)


@transaction.atomic
def set_stop_words(language: str, words: Sequence[str], user: User | None) -> list[Job]:
    """Stop words also decide what is a fragment, so each corpus in the language is scored again."""
    words = list(
        dict.fromkeys(word for entry in words for word in entry.replace("、", " ").replace(",", " ").split())
    )
    if any(len(word) > 100 for word in words):
        raise FieldError("words", _("Put a space or a line break between the words."))
    if words == StopList.words_for(language):
        return []
    StopList.objects.update_or_create(language=language, defaults={"words": words})
    return [reanalyse(corpus, user, retokenise=False) for corpus in Corpus.objects.filter(language=language)]


def _reference(name: str, language: str) -> Corpus:
    reference = Corpus.objects.analysed().filter(name=name, language=language).first()
    if reference is None:
        raise FieldError("reference", _("Choose an analysed corpus in the same language."))
    return reference


def _check_reading(language: str, options: dict[str, Any]) -> None:
    """Refuse at once what would certainly fail in the worker."""
    noun_analyser(language).version()
    if options.get("encoding"):
        codec_named(options["encoding"])
