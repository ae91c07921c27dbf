from django.urls import include, path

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
    path("healthz", public(views.healthz), name="healthz"),
    path("language/", public(views.set_language), name="set-language"),
    path("api/schema/", views.SchemaView.as_view(), name="api-schema"),
    path("api/docs/", views.DocsView.as_view(url_name="api-schema"), name="api-docs"),
    *(path("", include(f"curation.{app}.urls")) for app in APPS),
]

handler400 = failures.bad_request
handler403 = failures.forbidden
handler404 = failures.not_found
handler500 = failures.server_error
