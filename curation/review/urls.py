from django.urls import path

from curation.review import api
from curation.review.views import candidates, editing, workbench

urlpatterns = [
    path("", workbench.home, name="home"),
    path("review/", workbench.review, name="review"),
    path("review/card/", workbench.card, name="review-card"),
    path("review/sync/", workbench.sync, name="review-sync"),
    path("review/edit/", editing.edit, name="review-edit"),
    path("review/guess/", editing.guess, name="review-guess"),
    path("concordance/", workbench.concordance_page, name="concordance"),
    path("candidates/", candidates.candidate_list, name="candidates"),
    path("candidates/preview/", candidates.preview_bulk, name="bulk-preview"),
    path("candidates/decide/", candidates.decide_bulk, name="bulk-decide"),
    path("candidates/undo/<int:pk>/", candidates.undo, name="bulk-undo"),
    path("api/v1/corpora/<str:name>/candidates/", api.Candidates.as_view()),
    path("api/v1/corpora/<str:name>/rounds/", api.Rounds.as_view()),
    path("api/v1/corpora/<str:name>/sentences/", api.Sentences.as_view()),
]
