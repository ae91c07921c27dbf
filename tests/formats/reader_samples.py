"""Builds small files in each format that the readers take."""

import io
import tarfile
import zipfile

import docx
import openpyxl

from curation.formats.documents import read_documents
from curation.formats.sources import Source


def source(name, data, partial=False):
    data = data.encode() if isinstance(data, str) else data
    return Source(name, lambda: io.BytesIO(data), float, partial)


def saved(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return [(name, folder / name) for name in files]


def read(folder, files, language="ja", **options):
    """The documents, and the reason for each file that was skipped."""
    skipped = {}
    uploads = saved(folder, files)
    return list(read_documents(uploads, language=language, on_skip=skipped.__setitem__, **options)), skipped


def text_of(folder, name, data, language="ja"):
    documents, skipped = read(folder, {name: data}, language)
    assert not skipped
    return "\n".join(document.text for document in documents)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def rezipped(data, name, change):
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = {member: archive.read(member) for member in archive.namelist()}
    return zipped(members | {name: change(members[name])})


def tarred(members, **options):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", **options) as archive:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def workbook(*sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def word(paragraphs):
    document, buffer = docx.Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = "社外秘資料"
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(buffer)
    return buffer.getvalue()


def word_xml(body, prologue=""):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xml = f'{prologue}<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": xml})


def column(lines, left=72, top=740):
    return [(line, left, top - 16 * at, 10) for at, line in enumerate(lines)]


def pdf(*pages, vertical=False):
    """A4 pages, each a list of (text, x, y, size), in a Japanese font that needs no embedding."""
    font = (
        f"<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-{'V' if vertical else 'H'}"
        "/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/DW 1000/W[1 95 500]"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>"
        "/FontDescriptor<</Type/FontDescriptor"
        "/FontName/HeiseiMin-W3/Flags 6/Ascent 880/Descent -120/FontBBox[0 -120 1000 880]>>>>]>>"
    )
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>", font]
    for page in pages:
        content = "\n".join(
            f"BT /F {size} Tf {x} {y} Td <{text.encode('utf-16-be').hex()}> Tj ET"
            for text, x, y, size in page
        )
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>"
    return f"{body}{table}{trailer}\nstartxref\n{len(body)}\n%%EOF".encode()
