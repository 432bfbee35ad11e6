import pytest
from django.test import Client
from django.urls import reverse

from batak_site.benchmark.browser import Browser, Reply
from matches.models import Match
from tests.core.helpers import make_sheet

pytestmark = pytest.mark.django_db


def test_home_offers_your_unfinished_matches_latest_first(client):
    older, over, newer = (make_sheet(client, "spades 9 4 3") for _ in range(3))
    Match.objects.filter(pk=over.pk).update(status=Match.Status.ENDED_EARLY)
    make_sheet(Client())
    reply = client.get("/")
    assert list(reply.context["unfinished"]) == [newer, older]
    assert "Deal 2 of 15" in reply.text


def test_the_language_follows_the_browser_until_it_is_switched(client):
    turkish = {"Accept-Language": "tr-TR,tr;q=0.9,en;q=0.5"}
    assert "Yazboz tut" in client.get("/", headers=turkish).text
    client.post(reverse("set_language"), {"language": "en", "next": "/"})
    assert "Keep score" in client.get("/", headers=turkish).text


def test_the_weight_of_a_visit_counts_its_pictures(client):
    def send(method, path, headers, body):
        reply = client.get(path)
        return Reply(reply.status_code, [], reply.getvalue(), 0)

    files = Browser(send).load("/")
    assert {f"/static/img/{name}.svg" for name in ("deck", "card-back", "home/tea")} <= set(files)
    assert {reply.status for reply in files.values()} == {200}
