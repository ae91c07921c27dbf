"""Keeping secrets out of the log, which quotes the address of a request that fails."""

import logging
import re

_SECRETS = re.compile(
    r"""
    (?<=hibon_)[\w-]{43}            # a token or an export link
    | (?<=/setup/)[0-9a-f]{40}      # the first admin's link
    | (?<=://)[^\s/]*:[^\s/]*(?=@)  # the user and password of a URL
    """,
    re.VERBOSE,
)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("…", super().format(record))
