from argparse import ArgumentParser
from typing import Any

from curation.accounts.models import User
from curation.accounts.tokens import create_token
from curation.common.commands import HibonCommand
from curation.errors import NotFoundError


class Command(HibonCommand):
    help = "Print a new API token for a user. It cannot be shown again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--read-only", action="store_true", help="allow GET and HEAD only")
        parser.add_argument("--dictionary", default="", help="open this dictionary and nothing else")
        parser.add_argument("--name", default="", help="what it is for")

    def handle(self, *, username: str, read_only: bool, dictionary: str, name: str, **options: Any) -> None:
        user = User.objects.filter(username=username, is_active=True).first()
        if user is None:
            raise NotFoundError(f"There is no active user called “{username}”.")
        self.stdout.write(create_token(user, name=name[:100], read_only=read_only, dictionary=dictionary))
