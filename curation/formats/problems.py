"""The two ways in which reading fails: one file is bad, or the whole upload is too large."""

from curation.errors import InputError
from curation.translation import gettext as _


class FileError(InputError):
    """One file cannot be read. `reason` is the message without the file's name, for reports that list it."""

    def __init__(self, name: str, reason: str, line: int | None = None) -> None:
        if line is not None:
            reason = _("Line %(line)d: %(reason)s") % {"line": line, "reason": reason}
        super().__init__(f"{name}: {reason}")
        self.reason = reason


class UploadLimitError(InputError):
    """The files together are past a limit, so skipping one would not help."""


def empty(name: str) -> FileError:
    return FileError(name, _("The file is empty."))


def damaged(name: str) -> FileError:
    return FileError(name, _("The file is corrupt or cut short. Save or compress it again."))


def password_protected(name: str) -> FileError:
    return FileError(name, _("The file is protected by a password. Save it without one."))
