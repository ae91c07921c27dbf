"""Fixtures for tests that use the apps in this process."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from rest_framework.test import APIClient

from curation.accounts.models import Role, User
from curation.accounts.tokens import create_token
from curation.corpora import operations
from curation.corpora.models import Corpus
from curation.dictionary.models import Dictionary
from curation.jobs.runner import run_next_step


def jsonl(*texts, name="corpus.jsonl"):
    lines = (json.dumps({"title": f"記事{n}", "text": text}) for n, text in enumerate(texts))
    return SimpleUploadedFile(name, "\n".join(lines).encode())


def api_as(user, **token_options):
    return APIClient(headers={"Authorization": f"Bearer {create_token(user, **token_options)}"})


def pages_as(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def admin(db):
    return User.objects.create_user("admin", role=Role.ADMIN)


@pytest.fixture
def editor(db):
    return User.objects.create_user("editor", role=Role.EDITOR)


@pytest.fixture
def other_editor(db):
    return User.objects.create_user("other-editor", role=Role.EDITOR)


@pytest.fixture
def viewer(db):
    return User.objects.create_user("viewer", role=Role.VIEWER)


@pytest.fixture
def main(db):
    """The default dictionary. Refresh it after a write that did not go through this object."""
    return Dictionary.objects.named("main")


@pytest.fixture
def run_jobs(db):
    def run():
        while run_next_step():
            pass

    return run


@pytest.fixture
def make_corpus(run_jobs):
    def make(*texts, name="news", language="ja", **options):
        job = operations.create(name, language, uploads=[jsonl(*texts)], **options)
        run_jobs()
        job.refresh_from_db()
        assert job.state == "done", job.error
        return Corpus.objects.named(name)

    return make
