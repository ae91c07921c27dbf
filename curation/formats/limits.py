"""How much input the readers accept."""

import os
from dataclasses import dataclass, fields

from curation.errors import InputError
from curation.translation import gettext as _


@dataclass(frozen=True)
class Limits:
    upload_bytes: int = 4 * 2**30
    expanded_bytes: int = 20 * 2**30
    expansion_ratio: int = 200
    archive_members: int = 500_000
    nesting: int = 5
    document_characters: int = 200_000_000
    markup_bytes: int = 128 * 2**20
    table_cells: int = 50_000_000
    parser_memory_bytes: int = 2 * 2**30


def limits() -> Limits:
    """The defaults, each overridden by its variable: HIBON_MAX_NESTING for `nesting`, and so on."""
    chosen = {}
    for field in fields(Limits):
        variable = f"HIBON_MAX_{field.name.upper()}"
        if value := os.environ.get(variable, "").strip():
            if not value.isdecimal() or int(value) == 0:
                raise InputError(_("%(variable)s must be a whole number above 0.") % {"variable": variable})
            chosen[field.name] = int(value)
    return Limits(**chosen)


def past_limit(name: str) -> str:
    """The sentence that ends every refusal on grounds of size."""
    return _("The limit is %(limit)s; an admin can raise it with %(variable)s.") % {
        "limit": f"{getattr(limits(), name):,}",
        "variable": f"HIBON_MAX_{name.upper()}",
    }
