"""Export links, for pollers that cannot send a header."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from curation.accounts.models import User
from curation.accounts.tokens import digest_of, new_secret
from curation.dictionary.models import Dictionary
from curation.dictionary.releases.exports import Export, Variant, find_release
from curation.dictionary.releases.models import ExportLink


def create_link(
    dictionary: Dictionary, user: User, variant: Variant, release: str, name: str
) -> tuple[ExportLink, str]:
    """The link, and the secret that cannot be shown again."""
    find_release(dictionary, release)
    secret = new_secret()
    link = dictionary.links.create(
        name=name, digest=digest_of(secret), release=release, user=user, **variant._asdict()
    )
    return link, secret


def address_of(request: HttpRequest, secret: str) -> str:
    """The secret goes in the query, since Django and the web server log a request's path alone."""
    return request.build_absolute_uri(f"{reverse('api-linked-export')}?key={secret}")


def find_link(secret: str) -> ExportLink | None:
    valid = ExportLink.objects.filter(revoked=None, user__is_active=True)
    return valid.select_related("dictionary", "user").filter(digest=digest_of(secret)).first()


def export_of(link: ExportLink) -> Export:
    return Export.of(link.dictionary, Variant(link.format, link.layout, link.char_filter), link.release)


def revoke(link: ExportLink) -> None:
    link.revoked = link.revoked or timezone.now()
    link.save(update_fields=["revoked"])
