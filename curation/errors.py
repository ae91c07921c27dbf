"""Failures that a user can put right."""


class InputError(Exception):
    """Bad input. The message names the cause and is shown as it is by pages, the API and commands."""


class ConflictError(InputError):
    """A sound request that the present state rules out, such as a name that is taken."""
