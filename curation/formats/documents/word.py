"""The text of a Word document: its body, tables, text boxes and notes, with tracked changes accepted."""

import re
import zipfile
from collections.abc import Iterator
from typing import Any

from curation.formats.archives import open_zip, open_zip_member
from curation.formats.documents.markup import check_markup_size, without_blank_lines
from curation.formats.documents.wrapping import unwrap
from curation.formats.problems import FileError, damaged
from curation.formats.sources import Source
from curation.formats.streams import DAMAGE
from curation.translation import gettext as _

_BODY = re.compile(r"word/document\d?\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Ruby, text that was deleted or moved away, and the second copy of a text box kept for old versions of Word.
_LEFT_OUT = frozenset(["rt", "del", "moveFrom", "Fallback", "pPr", "oMath"])


def read_docx(source: Source) -> tuple[str, str]:
    from lxml import etree

    if source.open().read(4) == b"\xd0\xcf\x11\xe0":
        reason = _("The file is protected by a password, or is an old .doc. Save it as .docx without one.")
        raise FileError(source.name, reason)
    archive = open_zip(source.name, source.open())
    names = archive.namelist()
    body = next(filter(_BODY.fullmatch, names), None)
    if body is None:
        raise damaged(source.name)
    parts = [archive.getinfo(name) for name in (body, *_NOTES) if name in names]
    check_markup_size(source.name, sum(part.file_size for part in parts))
    try:
        text = "".join(piece for part in parts for piece in _text(_events(source.name, archive, part)))
    except (*DAMAGE, etree.XMLSyntaxError) as error:
        raise damaged(source.name) from error
    return "", without_blank_lines(unwrap(text))


def _events(name: str, archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[tuple[str, str, Any]]:
    from lxml import etree

    with open_zip_member(name, archive, part) as stream:
        parser = etree.iterparse(stream, ("start", "end"), resolve_entities=False, huge_tree=True)
        for count, (event, element) in enumerate(parser):
            if count == 0 and element.getroottree().docinfo.doctype:
                raise FileError(name, _("The file declares XML entities, which Word never does."))
            yield event, element.tag.rpartition("}")[2], element
            if event == "end":
                element.clear()
                while element.getprevious() is not None and element.getparent() is not None:
                    del element.getparent()[0]


def _text(events: Iterator[tuple[str, str, Any]]) -> Iterator[str]:
    """A blank line, which `unwrap` never crosses, follows headings, list items and cells."""
    left_out = 0
    hidden = apart = False
    boxes: list[str] = []
    boxed = 0
    for event, tag, element in events:
        piece = ""
        if event == "start":
            left_out += _is_left_out(tag, element)
            boxed += tag == "txbxContent"
            hidden = hidden and tag != "r"
        elif _is_left_out(tag, element):
            left_out -= 1
        elif tag == "txbxContent":
            boxed -= 1
        elif tag == "vanish":
            hidden = _attribute(element, "val") not in ("0", "false")
        elif tag in ("pStyle", "numPr", "outlineLvl"):
            style = _attribute(element, "val").lower()
            # Japanese Word numbers its heading styles.
            apart |= tag != "pStyle" or style.isdecimal() or style.startswith(("heading", "title", "list"))
        elif left_out:
            continue
        elif tag in ("p", "tc"):
            piece = "\n\n" if apart or tag == "tc" else "\n"
            apart = False
        elif not hidden and _attribute(element, "type") not in ("page", "column"):
            piece = element.text or "" if tag == "t" else _CHARACTERS.get(tag, "")
        # A text box is anchored in mid-paragraph, and must not interrupt it.
        if piece and boxed:
            boxes.append(piece)
        elif piece:
            yield piece
    yield from ("\n", *boxes, "\n")


def _attribute(element: Any, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")


def _is_left_out(tag: str, element: Any) -> bool:
    """A table of contents repeats the headings, as links to them."""
    return tag in _LEFT_OUT or (tag == "hyperlink" and _attribute(element, "anchor").startswith("_Toc"))
