"""What can be done to a user. Pages and the API both come here."""

from axes.models import AccessAttempt
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from curation.accounts.models import Role, User
from curation.errors import ConflictError, FieldError


def create_user(username: str, password: str, role: str = Role.EDITOR) -> User:
    user = User(username=User.normalize_username(username), role=role)
    try:
        User._meta.get_field("username").clean(user.username, user)
    except ValidationError as error:
        raise FieldError(
            "username", _("Use 1 to 150 letters, digits or @ . + - _, with no spaces.")
        ) from error
    taken = FieldError("username", _("Another user has this name."))
    if User.objects.filter(username__iexact=user.username).exists():
        raise taken
    _set_valid_password(user, password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise taken from None
    return user


@transaction.atomic
def update_user(user: User, **changes: str | bool) -> None:
    """Either of `role` and `is_active`."""
    admins = User.objects.filter(role=Role.ADMIN, is_active=True)
    # Locked, so that two admins cannot each remove the other at the same moment.
    list(admins.select_for_update().order_by("pk"))
    User.objects.filter(pk=user.pk).update(**changes)
    if not admins.exists():
        raise ConflictError(_("This is the last admin. Make someone else an admin first."))
    user.refresh_from_db()


def reset_password(user: User, password: str) -> None:
    """It ends the user's sessions, and lifts any lockout."""
    _set_valid_password(user, password)
    user.save(update_fields=["password"])
    AccessAttempt.objects.filter(username=user.username).delete()


def change_password(user: User, old_password: str, password: str) -> None:
    if not user.check_password(old_password):
        raise FieldError("old_password", _("This is not your current password."))
    reset_password(user, password)


def _set_valid_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise FieldError("password", " ".join(error.messages)) from error
    user.set_password(password)
