"""Reading the settings that an admin chooses. A bad one is named with its remedy, and never quoted whole."""

import os
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

import environ

from curation import data_folder
from curation.errors import InputError

_ESCAPING = "Percent-encode any of / ? # @ [ ] in the password."


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: int) -> int:
    text = variable(name) or str(default)
    if not text.isdecimal():
        raise InputError(f"{name} must be a whole number.")
    return int(text)


def database(embedded: Path) -> dict[str, Any]:
    remedy = f"postgres://USER:PASSWORD@HOST:5432/NAME, or be unset to use the embedded database. {_ESCAPING}"
    if url := _url("DATABASE_URL", ("postgres", "postgresql"), remedy):
        config = dict(environ.Env.db_url_config(variable("DATABASE_URL")))
        if not config.get("NAME") or url.path.count("/") > 1:
            raise InputError(f"DATABASE_URL must look like {remedy}")
        return config | {"OPTIONS": {"connect_timeout": 10, **config.get("OPTIONS", {})}}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": embedded,
        "OPTIONS": {
            # A transaction takes the write lock as it begins, so it waits its turn instead of failing midway.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA synchronous=FULL; PRAGMA journal_size_limit=8000000",
        },
    }


def redis_url() -> str:
    remedy = f"redis://:PASSWORD@HOST:6379/0, or be unset to use the embedded broker. {_ESCAPING}"
    url = _url("REDIS_URL", ("redis", "rediss"), remedy)
    if url and not (url.hostname and (url.path.strip("/") or "0").isdecimal()):
        raise InputError(f"REDIS_URL must look like {remedy}")
    return variable("REDIS_URL")


def public_url() -> str:
    """The origin that browsers see, as they send it: in lower case and with no default port."""
    remedy = "https://hibon.example.com, with no path."
    url = _url("HIBON_URL", ("http", "https"), remedy)
    if url is None:
        return ""
    if not url.hostname or url.path.strip("/") or url.query or "@" in url.netloc or not url.netloc.isascii():
        raise InputError(f"HIBON_URL must look like {remedy}")
    return f"{url.scheme}://{url.netloc.lower()}".removesuffix(":443" if url.scheme == "https" else ":80")


def proxy(public_url: str) -> str:
    """Hibon does not speak TLS, so an https address means that there is a proxy."""
    address = variable("HIBON_PROXY")
    if not address:
        return "127.0.0.1" if public_url.startswith("https:") else ""
    try:
        return address if address == "*" else str(ip_address(address))
    except ValueError:
        raise InputError(
            "HIBON_PROXY must be the IP address of the reverse proxy, or * if nothing else can reach Hibon."
        ) from None


def secret_key(folder: Path) -> str:
    chosen = variable("HIBON_SECRET_KEY")
    if 0 < len(chosen) < 50:
        raise InputError(
            "HIBON_SECRET_KEY must have 50 random characters or more. Unset it to have one made."
        )
    return chosen or data_folder.secret_key(folder)


def time_zone() -> str:
    name = variable("HIBON_TIME_ZONE") or "Asia/Tokyo"
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise InputError(f"HIBON_TIME_ZONE must be a name such as Asia/Tokyo or UTC, not “{name}”.") from None


def _url(name: str, schemes: tuple[str, ...], remedy: str) -> SplitResult | None:
    if not variable(name):
        return None
    try:
        url = urlsplit(variable(name))
        # A stray @ means that a character of the password has cut the address short.
        if url.scheme in schemes and url.port != 0 and not url.fragment and "@" not in url.path + url.query:
            return url
    except ValueError:
        pass
    raise InputError(f"{name} must look like {remedy}")
