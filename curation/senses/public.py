"""The public thesauri and tagged examples: where they come from, and checking that they are intact."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from django.utils.translation import gettext as _

from curation.errors import InputError
from curation.formats.sources import named, walk

DEFAULT_BASE_URL = "https://raw.githubusercontent.com/"
_NLTK = "nltk/nltk_data/gh-pages/packages/corpora/"
_LARGEST_DOWNLOAD = 100 * 2**20
_TIMEOUT_SECONDS = 30


class Download(NamedTuple):
    title: str
    credit: str
    licence: str
    path: str
    # Patterns for the name of its archive or folder, and for the files in it that are used.
    kept_as: str
    members: str
    # The SHA-256 of a sorted list with a line "NAME SHA-256" for each of those files. It holds however they
    # are packed, which the checksum of an archive does not.
    digest: str

    @property
    def notice(self) -> str:
        return f"{self.title}: {self.credit}. {self.licence}."


class Bundle(NamedTuple):
    """What is installed for a language, and under which names."""

    thesaurus: str
    thesaurus_files: tuple[Download, ...]
    inventory: str
    inventory_files: tuple[Download, ...]

    @property
    def downloads(self) -> tuple[Download, ...]:
        return self.thesaurus_files + self.inventory_files


WORDNET = Download(
    "WordNet 3.0",
    "Princeton University",
    "WordNet 3.0 licence",
    _NLTK + "wordnet.zip",
    r"wordnet",
    r"(data|index)\.(noun|verb)",
    "7f39098944390f0f2e6b17325b809e2ae3075db3725871e98f1dd8107d026f6f",
)
JAPANESE_WORDNET = Download(
    "Japanese WordNet",
    "NICT, Francis Bond and Takayuki Kuribayashi",
    "Japanese WordNet licence (BSD-like)",
    _NLTK + "omw-1.4.zip",
    r"omw|japanese.wordnet|wn-data-jpn",
    r"wn-data-jpn\.tab",
    "c2c026a93b6ac613ff430cd425429dc449dcc5eb7e6c279ad48aba0077921d31",
)
SEMCOR = Download(
    "SemCor 3.0",
    "Princeton University, mapped to WordNet 3.0 by Rada Mihalcea",
    "WordNet licence",
    _NLTK + "semcor.zip",
    r"semcor",
    r"br-\w+\.xml",
    "878efabddda92651206873c470ea88b199420a964048f86b6ab82dfa88e68043",
)
PREDICATES = Download(
    "Predicate-Argument Structure Thesaurus",
    "Koichi Takeuchi, Okayama University",
    "MIT licence",
    "takenl2021/python_asa/0949e4e9c7be0cdfe5b109e134f3b21fb2a2be89/asapy/data/pth20210305.xlsx",
    r"pth20210305",
    r"pth20210305\.xlsx",
    "c7841961a3a243d9e77b27f58ae95ec37e8b200b615fa0e5ee69f05ef9b0a4e6",
)
BUNDLES = {
    "ja": Bundle("japanese-wordnet", (WORDNET, JAPANESE_WORDNET), "predicate-thesaurus", (PREDICATES,)),
    "en": Bundle("wordnet", (WORDNET,), "semcor", (SEMCOR,)),
}


def fetch(
    download: Download, source: Path | None, scratch: Path, check: Callable[[], None]
) -> list[tuple[str, Path]]:
    """Its verified files, copied into `scratch` from the network or from anywhere under `source`."""
    damaged = None
    for place in _search(download, source) if source else [_download(download, scratch, check)]:
        members = {}
        # Another file of a like name may be unreadable, and the right one still follow.
        with suppress(InputError):
            for each in walk(named([place])):
                check()
                if re.fullmatch(download.members, name := PurePosixPath(each.name).name):
                    members[name] = each.open().read()
        if digest_of(members) == download.digest:
            for name, content in members.items():
                (scratch / name).write_bytes(content)
            return named(scratch / name for name in sorted(members))
        if members or not source or place.name == PurePosixPath(download.path).name:
            damaged = place.name
    if damaged:
        message = _(
            "%(file)s does not match the SHA-256 checksum of %(title)s. Download it again from %(url)s."
        )
    else:
        message = _("%(title)s is not in %(folder)s. Download %(url)s and put it there.")
    raise InputError(
        message % {"file": damaged, "title": download.title, "folder": source, "url": _url(download)}
    )


def digest_of(members: dict[str, bytes]) -> str:
    lines = sorted(f"{name} {hashlib.sha256(content).hexdigest()}\n" for name, content in members.items())
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def _search(download: Download, folder: Path) -> Iterator[Path]:
    places = [folder, *sorted(folder.rglob("*"))]
    return (place for place in places if re.match(download.kept_as, place.name, re.IGNORECASE))


def _url(download: Download) -> str:
    return (os.environ.get("HIBON_RESOURCES_URL") or DEFAULT_BASE_URL).rstrip("/") + "/" + download.path


def _download(download: Download, scratch: Path, check: Callable[[], None]) -> Path:
    from http.client import HTTPException
    from urllib.request import urlopen

    target = scratch / PurePosixPath(download.path).name
    try:
        with urlopen(_url(download), timeout=_TIMEOUT_SECONDS) as response, target.open("wb") as file:
            # A longer file is cut short, and then fails its checksum.
            while file.tell() < _LARGEST_DOWNLOAD and (chunk := response.read(2**16)):
                file.write(chunk)
                check()
    except (OSError, HTTPException, ValueError) as error:
        message = _(
            "%(url)s could not be downloaded (%(cause)s). Try again, or fetch the files on another machine "
            "and run “hibon install_resources” with “--from FOLDER”."
        )
        raise InputError(message % {"url": _url(download), "cause": error}) from error
    return target
