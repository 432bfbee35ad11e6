from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from matches.core.people import restore_people
from matches.models import Evening, Match
from tests.core.helpers import Listening, write_conditions
from tests.groups import helpers as groups
from tests.groups.helpers import FOUR, make_group, phone_in
from tests.sheet.posts import enter

from .helpers import (
    finish,
    play,
    post,
    round_fields,
    start_evening,
    start_match,
    state_of,
    url,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def group(client):
    return make_group(client)


@pytest.fixture
def evening(client, group):
    return start_evening(client, group)


def test_four_friends_rotate_every_three_deals_and_the_evening_has_a_winner(client, evening):
    sat_out = []
    for lead in (3, 0, 0, 0):
        sat_out += state_of(evening).proposal.sitting_out
        match = play(client, evening, first=lead)
        assert (match.status, match.deals_played) == ("finished", 3)
        sheet = client.get(match.get_absolute_url()).text
        assert f'id="to-evening" href="{evening.get_absolute_url()}"' in sheet
        assert 'id="rematch"' not in sheet
    assert sorted(sat_out) == sorted(FOUR)
    totals = dict.fromkeys(FOUR, 0)
    for match in evening.matches.all():
        for seat in match.seats.all():
            totals[seat.name] += seat.total
    page = post(client, "end", evening)
    assert {each.name: each.points for each in page.context["state"].standings} == totals
    assert f"{max(totals, key=totals.get)} wins!" in page.text
    assert "<share-picture" in page.text


def test_two_keepers_who_both_start_the_match_meet_on_one_sheet(client, group, evening):
    other, fields = phone_in(group, "keep"), {**write_conditions(), **round_fields(evening)}
    first, again, second = (
        each.post(url("next-round", evening), fields, follow=True)
        for each in (client, client, other)
    )
    sheet = Match.objects.get().get_absolute_url()
    assert [each.redirect_chain[-1][0] for each in (first, again, second)] == [sheet] * 3
    assert "another device" in second.text
    assert "another device" not in again.text
    finish(Match.objects.get())
    late = other.post(url("next-round", evening), fields | write_conditions(), follow=True)
    assert "The evening has moved on" in late.text
    assert Match.objects.count() == 1


def test_two_keepers_who_both_start_the_evening_meet_in_one(group, evening):
    page = post(phone_in(group, "keep"), "new", group, ticked=FOUR, turns="even")
    assert page.context["evening"] == Evening.objects.get() == evening


def test_one_link_follows_from_match_to_match_until_it_is_replaced(client, evening):
    guest = Client()
    page = Listening(guest, evening.link_for("watch"))
    assert "First match" in page.updates()[0]
    for number in (1, 2):
        match = start_match(client, evening)
        enter(client, match, 1, "spades 10 4 2")
        (update,) = page.updates()
        assert "Deal 2" in update
        assert "10 tricks" in update
        assert update.count("panel match-card") == number - 1
        assert str(evening.group_id) not in update
        assert page.updates() == []
        finish(match)
        assert "Next match" in page.updates()[0]
    assert "batak_notebook" not in guest.cookies
    assert guest.get(match.get_absolute_url()).status_code == 404
    post(client, "replace-link", evening)
    assert page.ask().status_code == 404


def test_people_come_and_go_and_keep_their_points(client, evening):
    play(client, evening, FOUR[:3])
    post(client, "edit", evening, ticked=FOUR[1:], typed="Can", turns="even", deals=6)
    state = state_of(evening)
    assert {"Deniz", "Can"} < set(state.proposal.tables[0].people)
    assert state.winners == ["Ayşe"]
    assert start_match(client, evening).rules.most_deals == 6
    assert state.people.regulars == list(FOUR)


@pytest.mark.parametrize(
    ("ticked", "typed", "complaint"),
    [
        (FOUR[1:2], "AYŞE, ", "That makes 2."),
        (FOUR, "AYŞE", "Two players"),
        (FOUR, "\n".join(f"Ali {number}" for number in range(57)), "That makes 61."),
        (FOUR, "Can; Efe\nCAN", "Two players"),
        (FOUR, "Can Efe Su Ali Veli Naz", "Can Efe Su Ali Veli Naz: "),
    ],
)
def test_an_evening_takes_three_to_sixty_different_names(client, group, ticked, typed, complaint):
    page = post(client, "new", group, ticked=ticked, typed=typed, turns="even")
    assert complaint in page.text
    assert typed.strip() in page.text
    assert not Evening.objects.exists()


def test_a_renamed_person_stays_one_row(client, group, evening):
    play(client, evening, FOUR[:3])
    restore_people(group, [{"name": "Ayşe K.", "spellings": ["Ayşe"], "me": False}])
    play(client, evening, ["Ayşe K.", "Deniz", "Işıl"])
    assert tuple(state_of(evening).standings[0])[:5] == ("Ayşe K.", 1, 4, 2, 2)


def test_ending_waits_for_the_match_and_can_be_undone(client, group, evening):
    match = start_match(client, evening)
    assert "still being played" in post(client, "end", evening).text
    finish(match)
    post(client, "end", evening)
    assert "is over" in post(client, "next-round", evening, **round_fields(evening)).text
    empty = start_evening(client, group)
    assert "Another evening" in post(client, "reopen", evening).text
    post(client, "end", empty)
    post(client, "reopen", evening)
    assert Evening.objects.values_list("pk", "ended_at").get() == (evening.pk, None)


def test_next_week_ends_an_evening_that_was_left_open(client, group, evening):
    start_match(client, evening)
    assert 'id="new-evening"' not in client.get(groups.url("page", group)).text
    last_week = timezone.now() - timedelta(days=7)
    Evening.objects.update(started_at=last_week)
    Match.objects.update(changed_at=last_week)
    assert 'id="new-evening"' in client.get(groups.url("page", group)).text
    assert start_evening(client, group) != evening
    assert state_of(evening).is_over


def test_a_match_that_is_added_back_returns_to_its_evening(client, group):
    evening = start_evening(client, group, people=[*FOUR[:2], "A guest"])
    play(client, evening, first=-1)
    match = play(client, evening, first=3)
    post(client, "end", evening)
    before = state_of(evening).standings
    assert "can change the winner" in client.get(groups.url("take-out", match)).text
    groups.post(client, "take-out", match)
    assert state_of(evening).standings != before
    assert "1 match was added" in groups.post(client, "earlier", group).text
    assert state_of(evening).standings == before


def test_a_match_that_goes_to_another_group_is_in_no_evening(client, evening):
    match = play(client, evening)
    groups.post(client, "take-out", match)
    other = make_group(client, name="Cuma")
    groups.post(client, "earlier", other)
    assert (other.matches.get().evening, state_of(evening).matches) == (None, [])
