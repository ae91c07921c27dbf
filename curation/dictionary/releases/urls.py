from django.urls import include, path

from curation.dictionary.releases.api import exports as export_api
from curation.dictionary.releases.api import links as link_api
from curation.dictionary.releases.api import releases as release_api
from curation.dictionary.releases.views import downloads, links, releases

api = [
    path("export/<str:format>", export_api.Download.as_view(), name="api-export"),
    path("export/<str:format>/", export_api.Download.as_view(schema=None)),
    path("export/<str:format>/omitted/", export_api.Omissions.as_view()),
    path("changes/", export_api.Changes.as_view()),
    path("export-links/", link_api.Links.as_view()),
    path("export-links/<int:id>/", link_api.LinkDetail.as_view()),
    path("releases/", release_api.Releases.as_view()),
    path("releases/latest/", release_api.Latest.as_view()),
    path("releases/<int:number>/", release_api.ReleaseDetail.as_view()),
    path("releases/<str:release>/diff/", release_api.Differences.as_view()),
    path("release-preview/", release_api.ReleasePreview.as_view()),
]

pages = [
    path("", downloads.home, name="export-home"),
    path("files/<str:format>/", downloads.download, name="export-file"),
    path("files/<str:format>/omitted/", downloads.omissions, name="export-omissions"),
    path("preview/", releases.preview, name="release-preview"),
    path("releases/", releases.release_list, name="releases"),
    path("releases/<str:name>/<int:number>/", releases.release_detail, name="release"),
    path("releases/<str:name>/<int:number>/latest/", releases.make_latest, name="release-latest"),
    path("releases/<str:name>/<str:release>/diff/", releases.differences, name="release-diff"),
    path("links/", links.link_list, name="export-links"),
    path("links/<int:pk>/revoke/", links.revoke, name="export-link-revoke"),
]

urlpatterns = [
    path("api/v1/dictionaries/<str:name>/", include(api)),
    path("api/v1/linked-export", link_api.LinkedExport.as_view(), name="api-linked-export"),
    path("exports/", include(pages)),
]
