from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    source: str
    title: str
    text: str
    identifier: str = ""
