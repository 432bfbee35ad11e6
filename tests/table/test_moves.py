import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from matches.models import DealSeat, DrawEntitlement, Hint, Role
from matches.rules import Game
from matches.rules.claim import claim_moves
from matches.table.actions import playing
from tests.core.helpers import Listening, let_workers_finish, visitor_by, write_conditions

from .party import CERTAIN, LIVE, MIXED, Party, rig

PLAYING = ("announce spades", "start")


@pytest.mark.parametrize(
    ("before", "seat", "move", "explanation"),
    [
        ((), 1, "announce hearts", "It is not your turn: Ayşe is next."),
        ((), 0, "play SA", "Trumps have not been called yet."),
        ((), 0, "dance", "is not a move."),
        (PLAYING, 0, "play SQ", "Ayşe does not hold the queen of spades."),
        ((*PLAYING, "play HA"), 1, "play CA", "Mehmet holds hearts and must follow suit."),
    ],
)
def test_a_refused_move_is_explained_and_changes_nothing(friends, before, seat, move, explanation):
    rig(friends.match, MIXED, *before)
    version = friends.match.version
    reply = friends.move(seat, move)
    assert reply.status_code == 422
    assert explanation in reply.text
    assert (friends.moves, friends.match.version) == (list(before), version)


def test_a_repeated_announcement_and_a_second_pas_are_refused_in_turkish(friends):
    rig(friends.match, MIXED, after=["pas", "clubs 8 5 3", "clubs 3 8 5", "clubs 5 3 8"])
    friends.clients[0].cookies["django_language"] = "tr"
    assert "Ayşe 1. turda zaten sinek dedi." in friends.move(0, "announce clubs").text
    assert "Herkesin bir pas hakkı var." in friends.move(0, "announce pas").text
    assert friends.moves == []


def test_a_move_sent_twice_counts_once_and_both_look_like_success(solo):
    rig(solo.match, MIXED, *PLAYING)
    fields = write_conditions(solo.match)
    first = solo.move(0, "play SA", **fields)
    moves = solo.moves
    second = solo.move(0, "play SA", **fields)
    assert (first.status_code, second.status_code) == (200, 200)
    assert solo.moves == moves
    assert len(solo.deal.tricks) == 1


def test_another_card_from_a_stale_tab_changes_nothing(solo):
    rig(solo.match, MIXED, *PLAYING)
    fields = write_conditions(solo.match)
    solo.move(0, "play SA", **fields)
    reply = solo.move(0, "play SK", **fields)
    assert reply.status_code == 409
    assert "The match had moved on" in reply.text
    assert "play SK" not in solo.moves


def test_a_swap_changes_nothing_that_the_others_receive(friends):
    friends.move(0, "announce spades")
    before = friends.match
    assert friends.post(0, "move", take="CK", give="C2").status_code == 200
    assert friends.moves[-1] == "swap CK C2"
    assert (friends.match.version, friends.match.changed_at) == (before.version, before.changed_at)
    assert friends.get(1, since=before.version).status_code == 204


def test_a_tab_that_missed_a_swap_cannot_start(friends):
    friends.move(0, "announce spades")
    friends.move(0, "swap CK C2")
    assert friends.move(0, "start", swaps=0).status_code == 409


def test_giving_a_card_before_choosing_one_is_explained(friends):
    friends.move(0, "announce spades")
    assert "First tap the kitty card" in friends.post(0, "move", give="C2").text


def test_endless_swaps_and_passes_are_stopped(db, monkeypatch):
    monkeypatch.setattr(playing, "MAX_SWAPS", 1)
    monkeypatch.setattr(playing, "MAX_PASSES", 1)
    party = Party(passes="unlimited")
    rig(party.match, MIXED, after=["pas"])
    assert "enough passing" in party.move(0, "announce pas").text
    party.move(0, "announce spades")
    party.move(0, "swap CK C2")
    assert "enough swapping" in party.move(0, "swap C2 CK").text


def test_a_pas_deals_again_to_the_same_announcer(friends):
    friends.move(0, "announce pas")
    assert (friends.deal.turn, friends.moves) == (0, [])
    assert friends.deal.dealt != MIXED
    assert list(friends.match.deals.values_list("number", "announcement")) == [(1, "pas"), (1, "")]


def test_a_finished_deal_stores_tricks_totals_and_the_next_draws(friends):
    rig(friends.match, CERTAIN, *PLAYING)
    friends.post(0, "claim")
    played, coming = friends.match.deals.all()
    assert list(played.seats.values_list("target", "tricks")) == [(8, 16), (5, 0), (3, 0)]
    assert (played.trump, len(played.played.moves)) == ("spades", 2 + 48)
    assert [seat.total for seat in friends.match.seats.all()] == [8, -5, -3]
    assert set(coming.draws.values_list("by", "source", "cards")) == {(0, 1, 5), (0, 2, 3)}
    friends.move(1, "announce no-trump")
    assert not friends.match.deals.last().draws.exists()


def test_an_uncertain_claim_is_neither_offered_nor_accepted(friends):
    rig(friends.match, MIXED, *PLAYING)
    assert 'id="claim"' not in friends.get(0).text
    assert "not certain yet" in friends.post(0, "claim").text
    assert friends.moves == list(PLAYING)


def test_taking_back_undoes_your_card_and_the_bots_since_and_marks_the_match(solo):
    rig(solo.match, MIXED, *PLAYING)
    solo.move(0, "play SA")
    one_trick, version = solo.moves, solo.match.version
    solo.move(0, "play H3")
    solo.post(0, "take-back")
    assert solo.moves == one_trick
    assert solo.match.taken_back
    assert solo.match.version > version


def test_moves_are_taken_back_one_by_one_as_far_as_a_pas(solo):
    def stored():
        return list(solo.match.deals.values_list("announcement", "cards", "moves")), list(
            DrawEntitlement.objects.values_list("deal__position", "cards")
        )

    rig(solo.match, MIXED, after=["clubs 7 1 8"], first=2)
    states = [stored()]
    solo.move(0, "announce pas")
    for move in ("announce no-trump", "start"):
        states.append(stored())
        solo.move(0, move)
    for state in reversed(states):
        plays = solo.screen(0).plays
        assert solo.post(0, "take-back", plays=plays).context["screen"].view.on_turn
        assert stored() == state
    assert solo.match.taken_back
    assert not solo.screen(0).can_take_back
    assert solo.move(0, "announce spades").status_code == 200


@pytest.mark.parametrize(
    ("game", "kept", "undone"),
    [
        (Game.BATAK, ["announce spades", "swap CK C2"], ["start"]),
        (Game.BATAK, [], ["announce spades", "swap CK C2"]),
        (Game.UCBESSEKIZ, ["announce spades"], ["bury C2", "bury C6", "bury D3", "bury D7"]),
        (Game.POLISH, [], ["announce misere"]),
    ],
)
def test_taking_back_at_the_kupon(db, game, kept, undone):
    party = Party("club", "club", game=game)
    rig(party.match, MIXED, *kept)
    targets = list(DealSeat.objects.order_by("seat").values_list("target"))
    rig(party.match, MIXED, *kept, *undone)
    party.post(0, "take-back")
    assert party.moves == kept
    assert list(DealSeat.objects.order_by("seat").values_list("target")) == targets


def test_there_is_no_taking_back_before_your_first_move(solo):
    rig(solo.match, MIXED, "announce spades", "start", "play C3", first=2)
    assert solo.post(0, "take-back").status_code == 422
    assert not solo.match.taken_back


@pytest.mark.parametrize("route", ["take-back", "hint"])
def test_help_is_only_for_a_match_against_bots(friends, route):
    rig(friends.match, MIXED, *PLAYING, "play SA", "play S3", "play S5")
    reply = friends.post(0, route)
    assert reply.status_code == 422
    assert "against bots" in reply.text


@pytest.mark.parametrize(
    ("moves", "after", "first"),
    [
        ((), (), 0),
        (("announce spades",), (), 0),
        (PLAYING, ["clubs 7 4 5"], 2),
        (PLAYING, (), 0),
    ],
    ids=["announcement", "kupon", "draw", "card"],
)
def test_a_hint_names_a_legal_move_in_every_phase(solo, moves, after, first):
    rig(solo.match, MIXED, *moves, after=after, first=first)
    assert "The expert is thinking" in solo.post(0, "hint").text
    note = Listening(solo.clients[0], solo.url("hint"), seen="thinking")
    assert note.updates() == []
    let_workers_finish()
    (answer,) = note.updates()
    assert re.search('data-move="(.+?)"', answer)[1] in map(str, solo.deal.legal_moves)
    assert "thinking…" not in answer
    assert solo.moves == list(moves)


def test_a_hint_that_the_match_has_left_behind_is_dropped(solo):
    solo.post(0, "hint")
    solo.move(0, "announce hearts")
    let_workers_finish()
    assert "The match had moved on" in solo.get(0, "hint").text
    assert not Hint.objects.exists()


@pytest.mark.parametrize(
    "route",
    ["move", "claim", "take-back", "hand-to-bot", "come-back", "hint", "rematch", "here", "react"],
)
def test_strangers_and_watchers_change_nothing(friends, route):
    friends.clients["stranger"] = Client()
    friends.clients["watcher"] = visitor_by(friends.link(Role.WATCH))
    version = friends.match.version
    assert friends.post("stranger", route, move="announce spades").status_code == 404
    assert friends.post("watcher", route, move="announce spades").status_code == 403
    assert friends.match.version == version


def test_the_table_can_be_played_without_scripts(solo):
    fields = {**write_conditions(solo.match), "move": "announce hearts"}
    reply = solo.clients[0].post(solo.url("move"), fields, follow=True)
    assert reply.context["screen"].stage == "kupon"


@pytest.fixture
def device_is_noted(monkeypatch):
    """A device's first tap of each hour takes one query more."""
    monkeypatch.setattr("matches.core.access.cookie._note_once", lambda *_: None)


@pytest.mark.usefixtures("device_is_noted")
def test_a_card_takes_seven_queries_and_a_poll_one(friends):
    rig(friends.match, MIXED, *PLAYING)
    fields, client = {**write_conditions(friends.match), "move": "play SA"}, friends.clients[0]
    with CaptureQueriesContext(connection) as queries:
        assert client.post(friends.url("move"), fields, headers=LIVE).status_code == 200
    assert len(queries) <= 7 + 2  # The test's own transaction adds a savepoint.
    version = friends.match.version
    with CaptureQueriesContext(connection) as queries:
        assert friends.get(1, since=version).status_code == 204
    assert len(queries) == 1


@pytest.mark.usefixtures("device_is_noted")
def test_a_deals_last_card_takes_twelve_queries(friends):
    rig(friends.match, CERTAIN, *PLAYING)
    *moves, last = map(str, claim_moves(friends.deal, 0))
    rig(friends.match, CERTAIN, *PLAYING, *moves)
    fields, client = (
        {**write_conditions(friends.match), "move": last},
        friends.clients[friends.deal.turn],
    )
    with CaptureQueriesContext(connection) as queries:
        assert 'data-stage="result"' in client.post(friends.url("move"), fields, headers=LIVE).text
    assert friends.match.deals.last().draws.exists()
    assert len([query for query in queries if "SAVEPOINT" not in query["sql"]]) <= 12
