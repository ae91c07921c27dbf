from django.urls import include, path, re_path

from curation.accounts.access import public
from curation.common import failures, views

APPS = (
    "accounts",
    "jobs",
    "corpora",
    "senses",
    "dictionary",
    "dictionary.releases",
    "review",
    "review.guide",
)

urlpatterns = [
    path("language/", public(views.set_language), name="set-language"),
    path("api/schema/", views.SchemaView.as_view(), name="api-schema"),
    path("api/docs/", public(views.api_docs), name="api-docs"),
    *(path("", include(f"curation.{app}.urls")) for app in APPS),
    re_path(r"^api/(?!docs$|schema$)", public(views.unknown_api_route), name="api-unknown"),
]

handler400 = failures.bad_request
handler403 = failures.forbidden
handler404 = failures.not_found
handler500 = failures.server_error
