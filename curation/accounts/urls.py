from django.contrib.auth.views import LogoutView
from django.urls import path

from curation.accounts import api, first_run, views
from curation.accounts.access import public
from curation.accounts.signing_in import SignInView

urlpatterns = [
    path("login/", public(SignInView.as_view()), name="login"),
    path("logout/", public(LogoutView.as_view()), name="logout"),
    path("setup/<str:secret>/", first_run.setup, name="setup"),
    path("account/", views.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="token-revoke"),
    path("users/", views.user_list, name="users"),
    path("users/<int:pk>/", views.user_detail, name="user"),
    path("api/v1/account/", api.Account.as_view()),
    path("api/v1/account/password/", api.OwnPassword.as_view()),
    path("api/v1/tokens/", api.OwnTokens.as_view()),
    path("api/v1/tokens/<int:id>/", api.TokenDetail.as_view()),
    path("api/v1/users/", api.UserList.as_view()),
    path("api/v1/users/<int:id>/", api.UserDetail.as_view()),
    path("api/v1/users/<int:id>/password/", api.UserPassword.as_view()),
    path("api/v1/users/<int:id>/tokens/", api.UserTokens.as_view()),
]
