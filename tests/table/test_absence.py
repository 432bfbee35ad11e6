"""Away means that the page is gone, or a minute on turn without a tap."""

import pytest

from matches.core.live import presence
from matches.rules.claim import claim_moves
from tests.core.helpers import Listening, let_workers_finish, write_conditions

from .party import CERTAIN, MIXED, let_time_pass, rig

PLAYING = ("announce spades", "start")


def is_offered(party, to=1):
    return 'id="hand-to-bot"' in party.get(to).text


def open_page(party, seat, tab, **query):
    Listening(party.clients[seat], party.url(), tab=tab * 8, **query).ask()
    return lambda: presence.leave(tab * 8)


def test_a_minute_runs_from_the_last_tap_of_the_player_on_turn(friends):
    let_time_pass(friends.match, 50)
    assert friends.post(0, "here").status_code == 204
    let_time_pass(friends.match, 50)
    assert "Ayşe is still here." in friends.post(1, "hand-to-bot").text
    assert (is_offered(friends), friends.moves) == (False, [])
    friends.post(1, "here")
    let_time_pass(friends.match, 11)
    assert [is_offered(friends, seat) for seat in range(3)] == [False, True, True]


def test_the_offer_comes_and_goes_on_the_stream_without_a_new_version(friends):
    page, version = Listening(friends.clients[1], friends.url()), friends.match.version
    page.updates()
    let_time_pass(friends.match, 61)
    assert ['id="hand-to-bot"' in update for update in page.updates()] == [True]
    friends.post(0, "here")
    assert ['id="hand-to-bot"' in update for update in page.updates()] == [False]
    assert friends.post(1, "hand-to-bot", version=version).status_code == 422


def test_a_page_is_gone_half_a_minute_after_its_last_tab(friends):
    heard = friends.ears(1)
    close_first, close_hidden = open_page(friends, 0, "a"), open_page(friends, 0, "b", hidden="")
    close_first()
    let_time_pass(friends.match, 31)
    friends.post(0, "here")
    assert (is_offered(friends), heard()) == (False, [])
    close_hidden()
    let_time_pass(friends.match, 20)
    assert (is_offered(friends), heard()) == (False, [])
    let_time_pass(friends.match, 11)
    assert (is_offered(friends), heard(), heard()) == (True, ["Ayşe has left."], [])
    open_page(friends, 0, "c")
    assert (is_offered(friends), heard()) == (False, ["Ayşe is back."])


def test_a_reload_is_no_parting(friends):
    heard = friends.ears(1)
    open_page(friends, 0, "a")()
    open_page(friends, 0, "b")
    let_time_pass(friends.match, 31)
    assert (is_offered(friends), heard()) == (False, [])


def test_a_bot_stands_in_until_the_player_returns_and_everyone_is_told(friends):
    rig(friends.match, MIXED, *PLAYING)
    own, other = friends.ears(0), friends.ears(2)
    let_time_pass(friends.match, 61)
    assert friends.post(0, "hand-to-bot").status_code == 422
    friends.post(1, "hand-to-bot")
    assert friends.deal.turn == 1
    assert 'id="come-back"' in friends.get(0).text
    assert "Take your seat back first." in friends.move(0, "play SA").text

    seen = friends.match.version
    friends.post(0, "come-back", version=0)
    assert own() == ["Welcome back. A bot played for you meanwhile."]
    assert other() == ["A bot is playing for Ayşe.", "Ayşe is back. A bot played meanwhile."]
    # The return does not refuse the card of the player on turn.
    assert friends.move(1, friends.deal.legal_moves[0], version=seen).status_code == 200
    while friends.deal.turn != 0:
        friends.move(friends.deal.turn, friends.deal.legal_moves[0])
    let_workers_finish()
    assert friends.move(0, friends.deal.legal_moves[0]).status_code == 200


@pytest.fixture
def at_the_result(friends):
    """Seat 1 has the next move."""
    rig(friends.match, CERTAIN, *PLAYING)
    *moves, last = map(str, claim_moves(friends.deal, 0))
    rig(friends.match, CERTAIN, *PLAYING, *moves)
    friends.move(friends.deal.turn, last)
    return friends


def test_next_deal_is_a_sign_of_life(at_the_result):
    party = at_the_result
    party.post(0, "tap-on", number=1)
    let_time_pass(party.match, 61)
    assert [is_offered(party, seat) for seat in (0, 2)] == [True, False]
    party.post(1, "tap-on", number=1)
    assert not is_offered(party, 0)


def test_only_those_who_have_left_the_result_are_said_to_wait(at_the_result):
    party = at_the_result
    page = Listening(party.clients[1], party.url())
    assert "waiting" not in page.updates()[0]
    party.post(0, "tap-on", number=1)
    assert "Ayşe is waiting" in page.updates()[0]
    assert "waiting" not in party.get(2).text
    party.post(2, "tap-on", number=1)
    assert "the others are waiting" in page.updates()[0]


def test_a_player_without_scripts_is_here_and_each_form_is_a_tap(friends):
    def submit(route, **fields):
        reply = friends.clients[0].post(
            friends.url(route), {**write_conditions(friends.match), **fields}
        )
        assert reply.url == friends.url()
        let_time_pass(friends.match, 50)

    submit("move", move="announce spades")
    submit("move", take="CK", give="C2")
    submit("here")
    assert not is_offered(friends)
    assert presence.seats_in_view(friends.id) == [0]
    assert 'http-equiv="refresh"' in friends.clients[1].get(friends.url()).text
    assert 'http-equiv="refresh"' not in friends.clients[0].get(friends.url()).text


def test_alone_with_bots_there_is_no_minute(solo):
    page = Listening(solo.clients[0], solo.url())
    assert 'id="minute"' not in page.updates()[0]
    let_time_pass(solo.match, 61)
    assert page.updates() == []
