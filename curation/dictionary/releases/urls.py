from django.urls import include, path

from curation.dictionary.releases.api import exports

api = [
    path("export/<str:format>", exports.Download.as_view(), name="api-export"),
    path("export/<str:format>/", exports.Download.as_view(schema=None)),
    path("export/<str:format>/omitted/", exports.Omissions.as_view()),
    path("changes/", exports.Changes.as_view()),
]

urlpatterns = [
    path("api/v1/dictionaries/<str:name>/", include(api)),
]
