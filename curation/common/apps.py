from django.apps import AppConfig
from django.utils.translation import gettext

from curation.translation import translate_with


class CommonConfig(AppConfig):
    name = "curation.common"

    def ready(self) -> None:
        translate_with(gettext)
