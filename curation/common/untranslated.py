"""Errors that the REST framework's own Japanese catalogue lacks. Naming them here puts them in ours."""

from django.utils.translation import gettext_noop

gettext_noop("Invalid input.")
gettext_noop("Must be a valid boolean.")
gettext_noop("Must be a valid UUID.")
gettext_noop("Not a valid string.")
gettext_noop("Ensure this field has at least {min_length} elements.")
gettext_noop("Ensure this field has no more than {max_length} elements.")
