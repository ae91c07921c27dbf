"""Failures that a user can put right."""


class InputError(Exception):
    """Bad input. The message names the cause and is shown as it is by pages, the API and commands."""


class ConflictError(InputError):
    """A sound request that the present state rules out, such as a name that is taken."""


class NotFoundError(InputError):
    """Nothing has the name or number that was given."""


class FieldError(InputError):
    """Bad input in one named field of a form, a table or a request."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}")
        self.field = field
        self.reason = reason
