from django.urls import path

from curation.jobs import api, views

urlpatterns = [
    path("jobs/", views.job_list, name="jobs"),
    path("jobs/<int:pk>/", views.job_detail, name="job"),
    path("jobs/<int:pk>/cancel/", views.cancel, name="job-cancel"),
    path("jobs/<int:pk>/retry/", views.retry, name="job-retry"),
    path("api/v1/jobs/", api.JobList.as_view()),
    path("api/v1/jobs/<int:id>/", api.JobDetail.as_view()),
    path("api/v1/jobs/<int:id>/cancel/", api.CancelJob.as_view()),
    path("api/v1/jobs/<int:id>/retry/", api.RetryJob.as_view()),
]
