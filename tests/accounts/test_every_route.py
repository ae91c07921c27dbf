"""Every route in the URLconf, so that a new one is held to the same rules."""

import inspect
import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, resolve

from curation.corpora import operations
from curation.dictionary.models import Term
from curation.jobs.models import Job
from tests.support.apps import api_as, jsonl, pages_as

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
MARKUP = "\"'><img src=x onerror=alert(1)>"

PUBLIC = r"(login|logout|language|setup/<secret>|api/schema|api/docs)/|api/v1/linked-export"
# Their password, their tokens and their place in the queue.
OWN_ACCOUNT = r"account/.*|api/v1/(account|tokens)/.*|review/(sync/)?"
# These take a text by POST, and only answer with its senses.
LABELLING = r"senses/<language>/(sentence|popover)/|api/v1/senses/<language>/labels/"
ADMINS_ONLY = r"(api/v1/)?users/.*|upload/|exports/links/.*|.*/export-links/.*"
ADMINS_CHANGE = (
    r"(api/v1/)?(jobs|stop-words|corpora(?!/<name>/rounds))/.*|.*/(thesauri|inventories|install)/.*"
)


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(entry.pattern))
        if hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, route)
        elif entry.name != "api-unknown":
            yield route


def address(route, **values):
    name = "main" if re.search("dictionaries|exports", route) else values.pop("corpus", "news")
    term = values.pop("term", "00000000-0000-0000-0000-000000000000")
    values = {"name": name, "language": "ja", "format": "json", **values}
    route = re.sub(r"(?<=terms/)<\w+>", str(term), route)
    return "/" + re.sub(r"<(\w+)>", lambda found: str(values.get(found[1], 1)), route)


def methods_of(route):
    """A page that never looks at the method or the form is only ever read."""
    view = resolve(address(route)).func
    if hasattr(view, "cls"):
        return [method for method in METHODS if hasattr(view.cls, method.lower())]
    takes_forms = hasattr(view, "view_class") or re.search("POST|FILES|method", inspect.getsource(view))
    return ["GET", "POST"] if takes_forms else ["GET"]


def admitted(client, methods=METHODS):
    """The routes where the client gets past the guard with one of the methods."""
    found = set()
    for route in routes():
        for method in (method for method in methods_of(route) if method in methods):
            with transaction.atomic():
                response = client.generic(method, address(route))
                transaction.set_rollback(True)
            if response.status_code not in (401, 403, 405) and "/login/?" not in response.get("Location", ""):
                found.add(route)
            if route == "logout/" and hasattr(client, "sign_in"):
                client.sign_in()
    return found


def signed_in(user):
    client = Client()
    client.sign_in = lambda: client.cookies.update(pages_as(user).cookies)
    client.sign_in()
    return client


def matching(*patterns):
    return {route for route in routes() if re.fullmatch("|".join(patterns), route)}


def test_a_stranger_reaches_only_the_public_routes(db):
    assert admitted(Client()) <= matching(PUBLIC)


@pytest.mark.parametrize("client_for", [signed_in, api_as])
def test_a_viewer_changes_only_their_own_account(viewer, client_for):
    assert admitted(client_for(viewer), METHODS[1:]) - matching(PUBLIC, OWN_ACCOUNT, LABELLING) == set()


@pytest.mark.parametrize("client_for", [signed_in, api_as])
def test_editors_and_viewers_are_kept_from_what_admins_do(editor, viewer, client_for):
    for user in (editor, viewer):
        assert admitted(client_for(user)) & matching(ADMINS_ONLY) == set()
        assert admitted(client_for(user), METHODS[1:]) & matching(ADMINS_CHANGE) == set()


def test_an_admin_reaches_everything(admin):
    assert set(routes()) - admitted(signed_in(admin)) <= {"api/v1/linked-export"}


def test_a_read_only_token_changes_nothing(admin):
    assert admitted(api_as(admin, read_only=True), METHODS[1:]) <= matching(PUBLIC)


def test_a_limited_token_opens_its_own_dictionary_and_nothing_else(admin, main):
    opened = admitted(api_as(admin, dictionary="main")) - matching(PUBLIC)
    assert "api/v1/dictionaries/<name>/decisions/" in opened
    assert opened <= matching("api/v1/dictionaries/(<name>/.*)?")
    type(main).objects.create(name="other")
    other = api_as(admin, dictionary="other")
    assert admitted(other) - matching(PUBLIC) == {"api/v1/dictionaries/"}
    assert [found["name"] for found in other.get("/api/v1/dictionaries/").json()["results"]] == ["other"]


def test_markup_stays_text_on_every_page(admin, main, run_jobs):
    text = f"{MARKUP}炭素税を導入する{MARKUP}。政府は炭素税に反対する。"
    operations.create(
        MARKUP, "ja", description=MARKUP, uploads=[jsonl(text, text * 2, name=f"{MARKUP}.jsonl")]
    )
    run_jobs()
    api = api_as(admin, name=MARKUP)
    for term in ("炭素税", f"税{MARKUP}"):
        api.post("/api/v1/dictionaries/main/decisions/", {"term": term, "verdict": "accept"})
    term = Term.objects.earliest("pk")
    Term.objects.update(note=MARKUP, definition=MARKUP, synonyms=[MARKUP], variants=[MARKUP])
    pages, shown = pages_as(admin), set()
    query = {"corpus": MARKUP, "term": "炭素税", "text": text}
    for route in matching("(?!api/).*"):
        for pk in (Job.objects.earliest("pk").pk, admin.pk):
            for extra in ({}, {"q": MARKUP}):
                page = pages.get(
                    address(route, corpus=MARKUP, term=term.uuid, pk=pk), query | extra, follow=True
                )
                if page.get("Content-Type", "").startswith("text/html"):
                    assert "<img src=x" not in page.text, route
                    if "&lt;img src=x" in page.text:
                        shown.add(route)
    assert {"corpora/<name>/", "jobs/<pk>/", "account/", "concordance/", "dictionaries/<name>/"} <= shown
