from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from curation.accounts.access import user_of
from curation.common.paging import page_of
from curation.dictionary.models import Dictionary
from curation.dictionary.releases import links
from curation.dictionary.releases.exports import LATEST, LIVE, Variant
from curation.dictionary.releases.models import ExportLink
from curation.dictionary.releases.views.frame import chosen_dictionary, render_tab
from curation.formats.exports import FORMATS

_VARIANTS = {
    " · ".join([format, *variant.options.values()]): variant
    for format in FORMATS
    for variant in Variant.every(format)
}


class LinkForm(forms.Form):
    name = forms.CharField(label=_("What will poll it"), max_length=100, required=False)
    file = forms.ChoiceField(
        label=_("File"), choices=[(name, name) for name in _VARIANTS], initial="synonyms"
    )
    release = forms.ChoiceField(label=_("Release"))

    def __init__(self, data: Any, dictionary: Dictionary) -> None:
        super().__init__(data)
        numbers = list(dictionary.releases.values_list("number", flat=True))
        self.fields["release"].choices = [  # type: ignore[attr-defined]
            *([(LATEST, _("Latest release"))] if numbers else []),
            (LIVE, _("Live: what is accepted now")),
            *((number, _("Release %(number)d") % {"number": number}) for number in numbers),
        ]


@never_cache
def link_list(request: HttpRequest) -> HttpResponse:
    dictionary, address = chosen_dictionary(request), ""
    form = LinkForm(request.POST or None, dictionary)
    if form.is_valid():
        given = form.cleaned_data
        made = links.create_link(
            dictionary, user_of(request), _VARIANTS[given["file"]], given["release"], given["name"]
        )
        # Shown in this answer, as a redirect would have to store the secret somewhere.
        form, address = LinkForm(None, dictionary), links.address_of(request, made[1])
    page = page_of(request, dictionary.links.select_related("user"), 50)
    return render_tab(
        request, dictionary, "releases/links.html", tab="export-links", form=form, address=address, page=page
    )


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    links.revoke(link := get_object_or_404(ExportLink, pk=pk))
    messages.success(request, _("The link no longer works."))
    return redirect(reverse("export-links", query={"dictionary": link.dictionary.name}))
