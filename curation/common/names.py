"""The names of corpora, dictionaries and the like, which appear in addresses."""

from django.utils.translation import gettext as _

from curation.errors import FieldError
from curation.language.spelling import join_marks

NAME_LENGTH = 100


def clean_name(name: str) -> str:
    name = join_marks(" ".join(name.split()))
    if (
        not name.strip(".")
        or len(name) > NAME_LENGTH
        or "/" in name
        or "\\" in name
        or not name.isprintable()
    ):
        raise FieldError("name", _("Give a name of 1 to 100 characters, with no slash."))
    return name
