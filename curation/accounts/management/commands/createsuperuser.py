from django.contrib.auth.management.commands import createsuperuser

from curation.common.commands import HibonCommand


class Command(HibonCommand, createsuperuser.Command):
    help = "Create an admin."
