"""A pasted link opens on this site, however it was wrapped, or the page says why not."""

from urllib.parse import quote

import pytest
from django.test import Client

from matches.core.access.cookie import COOKIE_NAME
from matches.home.pasted_links import MAX_TEXT_LENGTH
from matches.models import Link, Notebook
from tests.core.helpers import make_sheet, notebook_of
from tests.hosting.world import make_world
from tests.season.helpers import make_group

pytestmark = pytest.mark.django_db

# A token may end in what looks like punctuation.
TOKEN = "-Ab3_dEf6hIjK9mNoPq2s_"
PATH = f"/l/notebook/{TOKEN}/"
OLD = "http://192.168.1.20:8000"


@pytest.fixture(autouse=True)
def link():
    return Link.objects.create(notebook=Notebook.objects.create(), token=TOKEN)


def paste(client, text):
    """Where it leads, or else the refusal."""
    reply = client.post("/open/", {"text": text})
    if reply.status_code == 302:
        return reply.url
    assert (reply.status_code, reply.context["form"]["text"].value()) == (422, text)
    return reply.context["form"].errors["text"][0]


@pytest.mark.parametrize(
    "text",
    [
        f"  {OLD}{PATH}\n",
        f"{OLD}{PATH}.",
        f"{OLD}{PATH[:-1]}.",
        f"192.168.1.20:8000{PATH}",
        PATH,
        f"HTTPS://[::1]{PATH}?fbclid=1#x",
        f"[21:04, 3/1/2026] Ayşe: defter burada:{OLD}{PATH}'ya tıkla, https://example.org/a 🙂",
        f"_<{OLD}{PATH}>_ ({OLD}{PATH})",
        f"\u200e{OLD}{PATH[:20]}\u200b{PATH[20:]}",
        f"{OLD}{PATH[:20]}\r\n {PATH[20:]}",
        f"{OLD}/l /notebook/ {TOKEN}/",
        f"https://example.org/l.php?u={quote(OLD + PATH, safe='')}&h=1",
        f"{OLD}/rules/?back={PATH}",
        f"{OLD}{PATH} https://example.org/l/other",
    ],
)
def test_a_secret_link_is_found_as_people_paste_it(client, text):
    assert paste(client, text) == PATH
    assert COOKIE_NAME not in client.cookies


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (f"See {OLD}/rules.", "/rules/"),
        (f"({OLD}/notebook/?page=2#top), 3 / 5 / 8", "/notebook/?page=2#top"),
        (f"{OLD}/notebook/people/?name=A%20%26", "/notebook/people/?name=A%20%26"),
        ("batak.local:8000/daily/", "/daily/"),
        ("http://testserver", "/"),
        ("https://example.org/settings/", "/settings/"),
    ],
)
def test_a_pages_address_opens_here(client, text, path):
    assert paste(client, text) == path


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ayşe / Mehmet", "no link in that text"),
        ("javascript:alert(1)", "no link in that text"),
        ("//example.org/", "no link in that text"),
        ("/\\example.org/", "no link in that text"),
        ("https://example.org/", "does not lead to"),
        ("http://testserver//example.org/", "does not lead to"),
        ("http://testserver/admin/", "does not lead to"),
        ("http://[/", "does not lead to"),
        (f"{OLD}{PATH[:-4]}… and more words", "part of that link is missing"),
        (f"{OLD}{PATH[:-4]} and more words", "part of that link is missing"),
        (f"{OLD}/l/notebok/{TOKEN}/", "part of that link is missing"),
        (f"{OLD}/l/{'x' * 22}/", "does not know that link"),
        (f"{OLD}{PATH} {OLD}/l/{'x' * 22}/", "more than one link"),
        pytest.param(PATH + "x" * MAX_TEXT_LENGTH, "too long", id="too long"),
    ],
)
def test_a_refusal_names_the_cause_and_keeps_the_text(client, text, cause):
    assert cause in paste(client, text)


def test_a_replaced_link_leads_to_the_page_that_says_so(client, link):
    link.revoked_at, link.reason = "2026-03-01T20:00Z", "replaced"
    link.save()
    assert "has been replaced" in client.get(paste(client, OLD + PATH)).text


def test_a_private_page_opens_only_for_whoever_has_it(client):
    group, stranger = make_group(client), Client()
    notebook_of(stranger)
    for each in (make_sheet(client), group, group.evenings.create()):
        address = each.get_absolute_url()
        assert paste(client, OLD + address) == address
        assert "already has the match or the group" in paste(stranger, OLD + address)


@pytest.mark.parametrize("address", ["/", "/notebook/", "/groups/", "/nowhere/", "/l/group/x/"])
def test_a_browser_without_a_cookie_is_shown_the_way(client, address):
    assert 'href="/open/' in client.get(address).text


@pytest.mark.slow
def test_every_link_and_page_of_the_app_can_be_pasted():
    world = make_world()
    for route, address in world.addresses():
        if route not in ("home", "health", "set_language", "admin:login"):
            assert paste(world.owner, f"Look: {OLD}{address}.") == address
