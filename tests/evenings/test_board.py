import re
from datetime import timedelta

import pytest
from django.test import Client, RequestFactory
from django.utils import timezone

from matches.core.live.streams import NOTIFIED_AT
from matches.evenings.board import podium
from matches.evenings.standings import Standing
from matches.evenings.views.access import state_to_show
from matches.templatetags.batak import link_and_qr
from tests.core.helpers import notebook_of
from tests.season.helpers import make_group

from .helpers import SEVEN, finish, guest_called, post, start_round, url, write_lines

pytestmark = pytest.mark.django_db


@pytest.fixture
def evening(client):
    group = make_group(client)
    post(client, "new", group, typed=", ".join(SEVEN), turns="even", deals=3)
    return group.evenings.get()


def board_url(evening, role="keep"):
    return f"{evening.link_for(role)}board/"


def texts(html, start, end):
    found = re.findall(f"{start}[^>]*>(.*?){end}", html, re.DOTALL)
    return [" ".join(re.sub("<[^>]+>", " ", each).split()) for each in found]


def code_shown(client, evening):
    return texts(client.get(url("television", evening)).text, 'id="pairing-code"', "</p>")[0]


def test_the_board_shows_running_totals_trumps_results_and_who_sits_out(client, evening):
    first, second = start_round(client, evening, SEVEN[:6])
    finish(first, 3, -1)
    write_lines(second, "clubs 10 4 2", "hearts")
    page = Client().get(board_url(evening)).text
    assert texts(page, '<li class="tv-card', "</li>") == [
        "Table 1 Finished Ayşe +3 Mehmet −1 Işıl −2",
        "Table 2 hearts Deal 2 of 3 Deniz +2 Can −1 Ece −1",
    ]
    assert texts(page, 'id="board-resting"', "</div>") == ["Sitting out: Ömer"]
    assert texts(page, '<ol class="tv-rows', "</ol>") == [
        "1 Ayşe +3 2 Mehmet −1 3 Işıl −2 Can Table 2 Deniz Table 2 Ece Table 2 Ömer"
    ]


def test_a_board_shows_only_the_link_that_it_was_opened_with(client, evening):
    for role, other in (("keep", "watch"), ("watch", "keep")):
        # Even in the organiser's own browser.
        reply = client.get(board_url(evening, role))
        own, others = (link_and_qr(reply.context[0], evening.link_for(r)) for r in (role, other))
        assert own["qr"] in reply.text
        assert others["qr"] not in reply.text
        assert evening.link_for(other) not in reply.text


def test_a_television_gets_the_board_of_the_code_that_it_enters(client, evening):
    watcher = Client()
    evening.group.members.create(notebook=notebook_of(watcher), role="watch")
    for member, role in ((client, "keep"), (watcher, "watch")):
        television = Client()
        reply = television.post("/tv/", {"code": code_shown(member, evening)})
        assert reply.url == board_url(evening, role)
        assert not television.cookies
    assert Client().get(url("television", evening)).status_code in (403, 404)


def test_a_code_ends_with_time_and_with_its_link(client, evening, monkeypatch):
    code, board, now = code_shown(client, evening), board_url(evening), timezone.now()
    for minutes, status in ((29, 302), (61, 422)):
        with monkeypatch.context() as patch:
            patch.setattr(timezone, "now", lambda minutes=minutes: now + timedelta(minutes=minutes))
            assert Client().post("/tv/", {"code": code}).status_code == status
    post(client, "replace-link", evening, role="keep")
    assert "wrong or has run out" in Client().post("/tv/", {"code": code}).text
    assert Client().get(board).status_code == 404


def test_codes_cannot_be_guessed_by_trying_many(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"codes": 2}
    replies = [Client().post("/tv/", {"code": code}) for code in ("12", "123 456 789", "1" * 9)]
    assert [reply.status_code for reply in replies] == [422, 422, 429]
    assert "nine digits" in replies[0].text


def test_streams_share_a_load_only_if_it_began_after_their_notification(
    client, evening, django_assert_num_queries
):
    def state_for_news_at(moment):
        return state_to_show(RequestFactory().get("/", **{NOTIFIED_AT: moment}), evening)

    assert state_for_news_at(0).rounds == []
    start_round(client, evening)
    with django_assert_num_queries(0):
        state_for_news_at(0)
    assert len(state_for_news_at(float("inf")).rounds) == 1


@pytest.mark.parametrize(
    ("places", "steps"),
    [
        ([1, 2, 3, 4], [(1, "A", 0), (2, "B", 0), (3, "C", 0)]),
        ([1, 1, 3, 3, 5], [(1, "AB", 0), (3, "CD", 0)]),
        ([1, 2, 2, 4, None], [(1, "A", 0), (2, "BC", 0)]),
        ([1, 1, 1, 1, 1], [(1, "ABC", 2)]),
    ],
)
def test_people_who_share_a_place_share_a_step(places, steps):
    rows = [Standing(name, place) for name, place in zip("ABCDE", places, strict=False)]
    assert [(step.place, "".join(step.names), step.others) for step in podium(rows)] == steps


def test_the_printout_has_the_standings_and_every_table(client, evening):
    guest = guest_called("Can", evening)
    for match, lead in zip(start_round(client, evening, SEVEN[:6]), (3, 4), strict=True):
        finish(match, lead, -1)
    post(client, "end", evening)
    page = guest.get(url("print", evening)).text
    assert texts(page, "<tr", "</tr>")[1:3] == ["1 Deniz 1 1 +4", "2 Ayşe 1 1 +3"]
    assert texts(page, '<section class="printout__round', "</section>") == [
        "Round 1 Table 1 Ayşe +3 Mehmet −1 Işıl −2 Table 2 Deniz +4 Can −1 Ece −3 Sitting out: Ömer"
    ]
    assert Client().get(url("print", evening)).status_code in (403, 404)
