from django.urls import include, path

from curation.dictionary.api import citations, decisions

api = [
    path("decisions/", decisions.Decisions.as_view(), name="api-decisions"),
    path("undo/", decisions.Undo.as_view(), name="api-undo"),
    path("citations/", citations.Citations.as_view(), name="api-citations"),
    path("citations/<int:id>/", citations.CitationDetail.as_view()),
]

urlpatterns = [
    path("api/v1/dictionaries/<str:name>/", include(api)),
]
