"""Saving example sentences with a term."""

from django.db import transaction
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.dictionary.models import Citation, Dictionary, Term
from curation.dictionary.terms import create_terms, current, fields_of, find_term, lock
from curation.dictionary.validation import clean_text
from curation.errors import FieldError
from curation.formats.entry import Entry


@transaction.atomic
def cite(
    dictionary: Dictionary,
    user: User | None,
    subject: Entry | Term,
    *,
    text: str,
    start: int,
    end: int,
    source: str,
) -> Citation:
    """Saving the same sentence again changes nothing."""
    clean_text(text, "text")
    if not 0 <= start < end <= len(text):
        raise FieldError("start", _("The offsets must lie within the text."))
    lock(dictionary)
    if isinstance(subject, Term):
        term = current(subject)
    else:
        spellings = [subject.term, *subject.variants]
        term = find_term(dictionary, spellings) or create_terms(dictionary, [fields_of(subject)])[0]
    Term.objects.filter(pk=term.pk).update(revision=dictionary.revision)
    details = {"start": start, "end": end, "source": clean_text(source, "source"), "user": user}
    return term.citations.get_or_create(text=text, defaults=details)[0]


@transaction.atomic
def uncite(citation: Citation) -> None:
    lock(dictionary := citation.term.dictionary)
    Term.objects.filter(pk=citation.term_id).update(revision=dictionary.revision)
    citation.delete()
