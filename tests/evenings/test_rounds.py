"""Rounds at several tables, and what goes wrong in them."""

import pytest
from django.test import Client
from django.urls import reverse

from matches.evenings.urls import urlpatterns
from matches.models import Match, Round
from tests.core.helpers import write_conditions
from tests.groups.helpers import make_group, phone_in
from tests.hosting.routes import address_of
from tests.sheet import posts
from tests.sheet.posts import fresh

from .helpers import (
    SEVEN,
    evening_without_group,
    finish,
    guest_called,
    play_round,
    post,
    round_fields,
    start_evening,
    start_round,
    state_of,
    url,
    write_lines,
)

pytestmark = pytest.mark.django_db

THREE_DEALS = ("spades 10 4 2", "clubs 3 8 5", "clubs 5 3 8")


@pytest.fixture
def evening(client):
    return start_evening(client, make_group(client, SEVEN), SEVEN)


def change(client, evening, **fields):
    return post(client, "edit", evening, **{"ticked": SEVEN, "turns": "even", "deals": 3} | fields)


def test_only_an_organiser_runs_the_evening(client, evening):
    match = start_round(client, evening)[0]
    ids = {"group_id": evening.group_id, "evening_id": evening.pk, "match_id": match.pk}
    watcher, guest = phone_in(evening.group, "watch"), guest_called("Can", evening)
    for_members = {"page", "links", "round"}
    for_organisers = {"new", "edit", "end", "reopen", "keep-group", "replace-link"}
    for_organisers |= {"next-round", "cancel-round", "shorten", "trouble"}
    assert for_members | for_organisers <= {pattern.name for pattern in urlpatterns}
    for route in for_organisers:
        address = address_of(f"evenings:{route}", **ids)
        assert [each.post(address).status_code for each in (guest, watcher)] == [404, 403], route
    for route in for_members:
        address = address_of(f"evenings:{route}", **ids)
        statuses = [each.get(address).status_code for each in (Client(), guest, watcher)]
        assert statuses == [404, 302 if route == "page" else 404, 200], route


def test_the_round_starts_as_it_was_shown(client, evening):
    page, proposal = client.get(evening.get_absolute_url()), state_of(evening).proposal
    post(client, "next-round", evening, **page.context["form"].initial)
    (started,) = state_of(evening).rounds
    assert [(t.match.names, t.match.first_announcer) for t in started.tables] == [*proposal.tables]
    assert started.sitting_out == proposal.sitting_out
    assert len(started.tables) == 2


def test_the_organiser_has_fewer_tables(client, evening):
    assert "This is for one table" in change(client, evening, turns="last-goes-out").text
    change(client, evening, turns="last-goes-out", tables=1)
    (match,) = play_round(client, evening)
    (table,) = state_of(evening).proposal.tables
    assert set(table.people) & set(match.names) == set(match.names[:2])


def test_any_two_can_be_swapped(client, evening):
    def swap(fields, *pair):
        return post(client, "next-round", evening, **fields, swap="", pair=pair)

    fields = round_fields(evening, SEVEN[:6])
    assert "Choose two people" in swap(fields, "Can").text
    for pair in (("Ayşe", "Mehmet"), ("Can", "Ömer")):
        fields = swap(fields, *pair).context["form"].initial
    assert not Round.objects.exists()
    post(client, "next-round", evening, **fields)
    first, second = state_of(evening).matches
    assert (first.names, first.first_announcer) == (("Mehmet", "Ayşe", "Işıl"), 0)
    assert second.names == ("Deniz", "Ömer", "Ece")
    assert state_of(evening).current.sitting_out == ("Can",)


def test_a_seating_of_other_people_starts_nothing(client, evening):
    fields = round_fields(evening)
    twice, short = [fields["seats"][1], *fields["seats"][1:]], fields["seats"][:5]
    replies = [post(client, "next-round", evening, **fields | {"seats": s}) for s in (twice, short)]
    change(client, evening, typed="Naz")
    replies.append(post(client, "next-round", evening, **fields))
    assert all("The evening has moved on" in reply.text for reply in replies)
    assert not Round.objects.exists()


def test_two_organisers_start_one_round(client, evening):
    fields = round_fields(evening)
    post(client, "next-round", evening, **fields)
    late = post(phone_in(evening.group, "keep"), "next-round", evening, **fields)
    assert "has been started on another device" in late.text
    assert (Round.objects.count(), Match.objects.count()) == (1, 2)


def test_two_organisers_who_change_the_list_undo_nothing_of_each_other(client, evening):
    change(client, evening, was_here=SEVEN, ticked=SEVEN[1:], typed="Naz")
    change(client, evening, was_here=SEVEN, ticked=SEVEN[:-1], typed="Su")
    assert set(state_of(evening).here) == {*SEVEN[1:-1], "Naz", "Su"}


@pytest.mark.slow
def test_twenty_tables_start_and_show_in_a_few_queries(client, django_assert_max_num_queries):
    evening = evening_without_group(client, [f"Ali {number}" for number in range(60)])
    fields = {**write_conditions(), **round_fields(evening, state_of(evening).here)}
    with django_assert_max_num_queries(40):
        client.post(url("next-round", evening), fields)
    with django_assert_max_num_queries(12):
        page = client.get(evening.get_absolute_url())
    assert page.text.count("table-card__sheet") == 20


@pytest.mark.parametrize(
    ("lines", "length", "status"),
    [
        ((), 3, "running"),
        (THREE_DEALS, 3, "finished"),
        ((*THREE_DEALS, "pas"), 6, "running"),
    ],
)
def test_a_slow_table_ends_when_all_have_called_equally_often(
    client, evening, lines, length, status
):
    change(client, evening, deals=9)
    slow, other = start_round(client, evening)
    write_lines(slow, *lines)
    post(client, "shorten", evening, round=1, table=1)
    assert (fresh(slow).rules.most_deals, fresh(slow).status) == (length, status)
    assert bool(state_of(evening).winners) == (status == "finished")
    assert fresh(other).rules.most_deals == 9
    post(client, "shorten", evening, round=1)
    assert fresh(other).rules.most_deals == 3


def test_a_player_leaves_in_mid_match(client, evening):
    change(client, evening, deals=9)
    ended, going_on = start_round(client, evening, SEVEN[:6])
    write_lines(ended, *THREE_DEALS, "hearts 0 8 8", "hearts")
    assert "as it stood after deal 3" in client.get(url("trouble", evening, ended)).text
    stale = post(client, "trouble", evening, ended, name="Ayşe", end="", deals=3)
    assert "had moved on" in stale.text
    assert "Ayşe" in state_of(evening).here
    post(client, "trouble", evening, ended, name="Ayşe", end="", deals=4)
    post(client, "trouble", evening, going_on, name="Can", deals=0)
    state = state_of(evening)
    assert posts.saved_lines(ended) == list(THREE_DEALS)
    assert "Played after this, and not counted: hearts 0/8/8." in posts.text_of(client, ended)
    assert state.standings[0][:3] == ("Ayşe", 1, 2)
    assert [table.match for table in state.running] == [going_on]
    assert set(state.here) == set(SEVEN) - {"Ayşe", "Can"}


@pytest.mark.slow
def test_a_result_corrected_two_rounds_later_moves_the_standings_and_no_seat(client, evening):
    change(client, evening, turns="standing")
    first = play_round(client, evening, SEVEN[:6])[0]
    play_round(client, evening)
    start_round(client, evening)
    before = state_of(evening)
    posts.correct(client, first, 1, "spades 0 0 16")
    after = state_of(evening)
    assert after.winners == ["Işıl"] != before.winners
    assert [t.played.people for t in after.tables] == [t.played.people for t in before.tables]


def test_no_old_match_reopens_while_another_round_is_played(client, evening):
    finished, ended = start_round(client, evening)
    finish(finished)
    posts.post(client, "end", ended)
    second = start_round(client, evening)
    setup = {f"name_{seat}": name for seat, name in enumerate(finished.names)}
    setup |= {"first_announcer": 0, "neighbour": 1, "deals": 6}
    replies = [
        posts.post(client, "undo", finished),
        posts.post(client, "setup", finished, **setup),
        posts.post(client, "reopen", ended),
        posts.enter(client, ended, 1, "spades", reopen="on"),
    ]
    assert ["Round 2 is being played" in reply.text for reply in replies] == [True] * 4
    assert [table.match for table in state_of(evening).running] == second

    for match in second:
        finish(match)
    fields = round_fields(evening)
    posts.post(client, "reopen", ended)
    refused = post(client, "next-round", evening, **fields)
    assert "still being played" in refused.text
    assert ended.get_absolute_url() in refused.text


def test_no_match_of_an_earlier_evening_reopens_while_a_round_is_played(client, evening):
    old = play_round(client, evening)[0]
    post(client, "end", evening)
    tonight = start_round(client, start_evening(client, evening.group, SEVEN))
    assert "Round 1 is being played" in posts.post(client, "undo", old).text
    assert "is not over" not in client.get(evening.get_absolute_url()).text
    for match in tonight:
        finish(match)
    posts.post(client, "undo", old)
    page = client.get(evening.get_absolute_url()).text
    assert f'do not count: <a class="name" href="{old.get_absolute_url()}"' in page


@pytest.mark.slow
def test_two_who_sat_at_each_others_tables_are_corrected_one_sheet_at_a_time(client, evening):
    def seat_first(match, name):
        names = {f"name_{seat}": each for seat, each in enumerate((name, *match.names[1:]))}
        posts.post(client, "setup", match, **names, first_announcer=0, neighbour=1, deals=3)
        return client.get(evening.get_absolute_url()).text

    first, second = play_round(client, evening, SEVEN[:6])
    assert "Deniz is on two sheets" in seat_first(first, "Deniz")
    assert "is on two sheets" not in seat_first(second, "Ayşe")


@pytest.mark.slow
@pytest.mark.parametrize("has_group", [False, True])
def test_a_misspelt_name_is_corrected_with_its_points_and_its_guest(client, monkeypatch, has_group):
    names = ["Ayse", *SEVEN[1:]]
    if has_group:
        group = make_group(client, SEVEN[1:])
        evening = start_evening(client, group, SEVEN[1:], typed="Ayse")
    else:
        evening = evening_without_group(client, names)
    play_round(client, evening, names[:6])
    own = start_round(client, evening, names[:6])[0]
    guest = guest_called("Ayse", evening)
    published = []
    monkeypatch.setattr("matches.season.actions.publish", lambda *topics: published.extend(topics))
    people = reverse("season:group-people", args=[evening.group_id])
    people += f"?back={evening.get_absolute_url()}"
    assert people in client.get(url("edit", evening)).text
    saved = client.post(f"{people}&player=Ayse", {"rename": "yes", "name": "Ayşe"}, follow=True)
    assert f'href="{evening.get_absolute_url()}"' in saved.text
    assert published == [f"evening:{evening.pk}", f"rounds:{evening.pk}"]
    state = state_of(evening)
    assert (sorted(state.here), state.standings[0][:3]) == (sorted(SEVEN), ("Ayşe", 1, 2))
    assert guest.post(url("guest-sheet", evening)).url == own.get_absolute_url()


def test_a_round_is_taken_back_until_a_deal_is_scored(client, evening):
    play_round(client, evening)
    proposal = state_of(evening).proposal
    mistake = start_round(client, evening)[0]
    write_lines(mistake, "spades")
    for _double_tap in range(2):
        post(client, "cancel-round", evening, round=mistake.round_id)
    assert (Match.objects.count(), state_of(evening).proposal) == (2, proposal)
    again = write_lines(start_round(client, evening)[0], "spades 9 4 3")
    assert "cannot be taken" in post(client, "cancel-round", evening, round=again.round_id).text
    assert Match.objects.count() == 4
