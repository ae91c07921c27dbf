from django.contrib.auth.management.commands import changepassword

from curation.common.commands import HibonCommand


class Command(HibonCommand, changepassword.Command):
    help = "Set a user's password, for when no admin can sign in."
