"""A corpus's files, in whatever format, as plain documents in which a newline always ends a sentence."""

from curation.formats.documents.document import Document
from curation.formats.documents.previews import Preview, preview
from curation.formats.documents.reading import SUFFIXES, read_documents

__all__ = ["SUFFIXES", "Document", "Preview", "preview", "read_documents"]
