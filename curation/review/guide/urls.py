from django.urls import path

from curation.review.guide import api, views

urlpatterns = [
    path("guide/", views.guide, name="guide"),
    path("api/v1/corpora/<str:name>/guide/", api.Guide.as_view()),
]
