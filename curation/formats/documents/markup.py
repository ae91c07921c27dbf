"""The prose of HTML and Markdown."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

from curation.formats.documents.joining import JAPANESE, Joiner
from curation.formats.documents.wrapping import CLAUSE, ENDED, HEADING, ITEM, unwrap
from curation.formats.limits import limits, past_limit
from curation.formats.problems import FileError
from curation.formats.sources import Source
from curation.formats.text import read_text
from curation.translation import gettext as _

_FURNITURE = (
    "head, script, style, noscript, template, iframe, object, svg, math, canvas, video, audio, rt, rp, rtc,"
    "nav, header, footer, select, button, textarea, dialog, del, pre > code, sup.reference, [hidden],"
    "[role=navigation], [role=banner], [role=contentinfo], [role=search], [role=complementary],"
    "aside:not(article aside, main aside), #header, #footer, #nav, #sidebar, .breadcrumb, .breadcrumbs,"
    "[style*='display:none'], [style*='display: none'], .bibliographical_information, .notation_notes"
)
# A wrapped line may have been pasted into each of these, whereas no sentence runs out of the others.
_LINES = frozenset(["p", "div"])
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "center", "details", "summary", "main", "section", "pre"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "hr", "ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption"),
    *("table", "caption", "tr", "th", "td", "form", "fieldset", "legend"),
}
_NESTING_TAG = re.compile(r"<(/?)(?:div|span|section|article|blockquote|[uod]l|table)\b", re.IGNORECASE)
_DEEPEST = 10_000
_SOFT_BREAK = "\x1e"
_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(\w+ ?[:=].*\n(?:.*\n){0,100}?)\1\n")
_URL = re.compile(r"(?:https?://|ftp://|mailto:|www\.)[!#-'*-;=?-~]*[\w/=#]", re.ASCII)
_SPACES = re.compile(r"[ \t\f]+")


def check_markup_size(name: str, size: int) -> None:
    if size > limits().markup_bytes:
        reason = _("The document has too many bytes of markup. Split it, or save it as plain text.")
        raise FileError(name, reason + " " + past_limit("markup_bytes"))


def _markup(source: Source, encoding: str | None) -> str:
    with source.open() as stream:
        stream.seek(limits().markup_bytes)
        check_markup_size(source.name, stream.tell() + len(stream.read(1)))
    markup = read_text(source, encoding).replace(_SOFT_BREAK, "").replace("\0", "")
    # The time that an HTML parser takes grows with the square of the depth.
    steps = (-1 if tag[1] else 1 for tag in _NESTING_TAG.finditer(markup))
    if max(accumulate(steps, lambda depth, step: max(depth + step, 0)), default=0) > _DEEPEST:
        raise FileError(source.name, _("The tags are nested more than %(depth)d deep.") % {"depth": _DEEPEST})
    return markup


def read_html(source: Source, encoding: str | None) -> tuple[str, str]:
    title, text = _title_and_text(_markup(source, encoding))
    return title, without_blank_lines(unwrap(text))


def read_markdown(source: Source, encoding: str | None) -> tuple[str, str]:
    from markdown_it import MarkdownIt

    markdown, title = _markup(source, encoding), ""
    if front := _FRONT_MATTER.match(markdown):
        markdown = markdown[front.end() :]
        if named := re.search(r"^title ?[:=](.*)", front[2], re.MULTILINE):
            title = named[1].strip(" \"'")
    # A line that is all bold is a heading, so it ends in a hard break.
    markdown = re.sub(r"(?m)^\*\*[^*\n]+\*\*$", r"\g<0>  ", markdown)
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.add_render_rule("softbreak", lambda *_rule: _SOFT_BREAK)
    # CommonMark leaves the stars of **「強調」**の in the text, because of the bracket inside them.
    text = re.sub(r"\*\*([^*\n]{1,200})\*\*", r"\1", _title_and_text(parser.render(markdown))[1])
    joiner = Joiner(text)
    text = "\n".join(_paragraph(line.split(_SOFT_BREAK), joiner) for line in _URL.sub(" ", text).split("\n"))
    return title, without_blank_lines(unwrap(text))


def without_blank_lines(text: str) -> str:
    return "\n".join(line.strip(" ") for line in text.split("\n") if line.strip())


def _paragraph(lines: list[str], joiner: Joiner) -> str:
    """Joins the lines of a Markdown paragraph, except where the writer plainly meant a new line."""
    lines = [line.strip(" ") for line in lines if line.strip()]
    ended = [bool(ENDED.search(line[-8:])) for line in lines]
    line_by_line = sum(ended[:-1]) >= max(2, len(lines) / 3) or (len(lines) > 2 and not any(ended))
    if len(lines) < 2 or (line_by_line and max(map(len, lines)) > 100):
        return "\n".join(lines)
    pieces = []
    for at, (line, following) in enumerate(pairwise(lines)):
        meant = ITEM.match(following) or HEADING.match(line) or (ended[at] and JAPANESE.search(line[-3:]))
        label = (line_by_line or ITEM.match(line)) and not CLAUSE.search(line)
        pieces.append(line + "\n" if meant or label else joiner.ending(line, following))
    return "".join(pieces) + lines[-1]


def _title_and_text(html: str) -> tuple[str, str]:
    from selectolax.lexbor import LexborHTMLParser

    # HTML has no empty-element syntax, so an XHTML <script/> would swallow the rest of the page.
    tree = LexborHTMLParser(re.sub(r"<(script|title|iframe|textarea)\b[^<>]*/>", "", html))
    title = tree.css_first("head > title")
    furniture = {node.mem_id for node in tree.css(_FURNITURE)}
    joiner = Joiner(html)
    lines: list[str] = []
    pending: list[str] = []
    for text, gap in _pieces(tree.root, furniture):
        pending.append(text)
        if gap:
            parts = (part.strip(" ") for part in _SPACES.sub(" ", "".join(pending)).split("\n"))
            line = joiner.join([part for part in parts if part]).replace("\u00ad", "").replace("\xa0", " ")
            pending.clear()
            lines += [line] if line or gap == "br" else []
            lines += [""] if gap == "block" else []
    return title.text() if title else "", "\n".join(lines)


def _pieces(root: Any, furniture: set[int]) -> Iterator[tuple[str, str]]:
    """Text, and the kind of gap after it: none, "br", "line" or "block"."""
    stack: list[tuple[Any, bool]] = [("block", False), (root, False)]
    while stack:
        node, preformatted = stack.pop()
        if isinstance(node, str):
            yield "", node
        elif node.tag == "-text":
            *ended, last = node.text_content.split("\n") if preformatted else [node.text_content]
            yield from ((line, "br") for line in ended)
            yield last, ""
        elif node.tag == "br":
            yield "", "br"
        else:
            gap = "block" if node.tag in _BLOCKS else "line" if node.tag in _LINES else ""
            if gap:
                yield "", gap
                stack.append((gap, False))
            if node.mem_id not in furniture:
                inside = preformatted or node.tag == "pre"
                stack.extend((child, inside) for child in reversed(list(node.iter(include_text=True))))
