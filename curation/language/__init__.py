"""Sentences, noun runs and verb arguments, one package a language."""

import re
from functools import cache
from importlib import import_module
from typing import cast

from curation.language.base import NounAnalyser, VerbAnalyser
from curation.language.spelling import JAPANESE_LETTERS

_PACKAGES = {"ja": "japanese", "en": "english"}
LANGUAGES = tuple(_PACKAGES)

_JAPANESE_SCRIPT = re.compile(f"[{JAPANESE_LETTERS}]")


@cache
def noun_analyser(language: str) -> NounAnalyser:
    return cast(NounAnalyser, import_module(f"curation.language.{_PACKAGES[language]}.nouns"))


@cache
def verb_analyser(language: str) -> VerbAnalyser:
    return cast(VerbAnalyser, import_module(f"curation.language.{_PACKAGES[language]}.verbs"))


def language_of(term: str) -> str:
    return "ja" if _JAPANESE_SCRIPT.search(term) else "en"
