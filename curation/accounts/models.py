from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    """Each role can do all that those before it can."""

    VIEWER = "viewer", _("Viewer")
    EDITOR = "editor", _("Editor")
    ADMIN = "admin", _("Admin")


class UserManager(auth.UserManager["User"]):
    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        return self.create_user(username, email, password, role=Role.ADMIN, **fields)


class User(auth.AbstractUser):
    """Users are deactivated and never deleted, as their verdicts name them."""

    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.EDITOR)

    objects: ClassVar[UserManager] = UserManager()

    def has_role(self, role: Role) -> bool:
        return Role.values.index(self.role) >= Role.values.index(role)

    @property
    def can_edit(self) -> bool:
        return self.has_role(Role.EDITOR)

    @property
    def is_admin(self) -> bool:
        return self.has_role(Role.ADMIN)


class Token(models.Model):
    """An API key. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    # The name of the one dictionary that it opens, or empty for everything its user may do.
    dictionary = models.CharField(max_length=100, blank=True)
    created = models.DateTimeField(auto_now_add=True)
    revoked = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name or f"#{self.pk}"
