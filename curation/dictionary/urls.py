from django.urls import include, path

from curation.dictionary.api import actions, citations, decisions, dictionaries, imports, terms
from curation.dictionary.views import activity, importing, lists, term

api = [
    path("", dictionaries.DictionaryDetail.as_view()),
    path("decisions/", decisions.Decisions.as_view(), name="api-decisions"),
    path("undo/", decisions.Undo.as_view(), name="api-undo"),
    path("actions/", actions.Actions.as_view()),
    path("citations/", citations.Citations.as_view(), name="api-citations"),
    path("citations/<int:id>/", citations.CitationDetail.as_view()),
    path("terms/", terms.Terms.as_view()),
    path("terms/<uuid:id>/", terms.TermDetail.as_view()),
    path("terms/<uuid:id>/history/", terms.TermHistory.as_view()),
    path("terms/<uuid:id>/merge/", terms.MergeTerm.as_view()),
    path("imports/", imports.Imports.as_view()),
    path("imports/<int:id>/", imports.ImportDetail.as_view()),
    path("imports/<int:id>/confirm/", imports.ConfirmImport.as_view()),
]

pages = [
    path("", lists.terms, name="dictionary"),
    path("settings/", lists.manage, name="dictionaries"),
    path("add/", term.add, name="term-add"),
    path("terms/<uuid:uuid>/", term.detail, name="term"),
    path("terms/<uuid:uuid>/decide/", term.decide, name="term-decide"),
    path("terms/<uuid:uuid>/merge/", term.merge, name="term-merge"),
    path("citations/<int:pk>/remove/", term.remove_citation, name="citation-remove"),
    path("activity/", activity.actions, name="dictionary-activity"),
    path("activity/<int:pk>/undo/", activity.undo, name="dictionary-undo"),
    path("import/", importing.upload, name="dictionary-import"),
    path("import/<int:pk>/confirm/", importing.confirm, name="import-confirm"),
]

urlpatterns = [
    path("dictionaries/", lists.home, name="dictionary-home"),
    path("dictionaries/<str:name>/", include(pages)),
    path("api/v1/dictionaries/", dictionaries.Dictionaries.as_view()),
    path("api/v1/dictionaries/<str:name>/", include(api)),
]
