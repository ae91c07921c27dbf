from django.urls import path

from curation.corpora import api, views

urlpatterns = [
    path("corpora/", views.corpus_list, name="corpora"),
    path("upload/", views.upload, name="upload"),
    path("stop-words/", views.stop_words, name="stop-words"),
    path("corpora/<str:name>/", views.corpus_detail, name="corpus"),
    path("corpora/<str:name>/append/", views.upload, name="corpus-append"),
    path("corpora/<str:name>/reanalyse/", views.reanalyse, name="corpus-reanalyse"),
    path("corpora/<str:name>/remove/", views.remove_documents, name="corpus-remove"),
    path("corpora/<str:name>/delete/", views.delete, name="corpus-delete"),
    path("corpora/<str:name>/documents/<int:pk>/", views.document_detail, name="document"),
    path("api/v1/corpora/", api.CorpusList.as_view(), name="api-corpora"),
    path("api/v1/corpora/<str:name>/", api.CorpusDetail.as_view()),
    path("api/v1/corpora/<str:name>/reanalyse/", api.Reanalyse.as_view()),
    path("api/v1/corpora/<str:name>/documents/", api.Documents.as_view(), name="api-documents"),
    path("api/v1/corpora/<str:name>/documents/remove/", api.RemoveDocuments.as_view()),
    path("api/v1/corpora/<str:name>/documents/<int:id>/", api.DocumentDetail.as_view()),
    path("api/v1/preview/", api.Preview.as_view(), name="api-preview"),
    path("api/v1/stop-words/<str:language>/", api.StopWords.as_view()),
]
