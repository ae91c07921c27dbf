"""The checks that pages, the API and commands share."""

import math

from django.utils.translation import gettext as _

from curation.errors import FieldError

LONGEST_TEXT, LONGEST_VERB = 100_000, 100


def checked_text(text: str, field: str = "text", longest: int = LONGEST_TEXT) -> str:
    if len(text) > longest:
        raise FieldError(field, _("Give at most %(limit)d characters.") % {"limit": longest})
    if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in text):
        raise FieldError(field, _("This holds a character that is not text."))
    return text


def check_thresholds(alpha: float | None, theta: float | None) -> None:
    if alpha is not None and not 0 <= alpha < math.inf:
        raise FieldError("alpha", _("Give a number of 0 or more, or leave it empty."))
    if theta is not None and not math.isfinite(theta):
        raise FieldError("theta", _("Give a number, or leave it empty."))
