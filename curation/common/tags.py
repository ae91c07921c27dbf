"""Template filters and tags that every page has."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.filter
def thousands(number: int | None) -> str:
    return f"{number or 0:,}"


@register.filter
def percent(fraction: float | None) -> str:
    return "–" if fraction is None else f"{fraction:.0%}"


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, route: str, label: str, *also_under: str) -> str:
    """A link that is marked as current on its own page and on those under it."""
    path = reverse(route)
    is_current = context["request"].path.startswith((path, *also_under))
    return format_html(
        '<a href="{}" aria-current="{}">{}</a>', path, "page" if is_current else "false", label
    )
