"""The expert moves in due work, never in a request."""

import pytest

from matches.bots import choose_move
from matches.models import Match
from matches.table.actions import bots
from matches.table.work import BOTS
from tests.core.helpers import Listening, let_workers_finish

from .party import MIXED, Party, rig

PLAYING = ("announce spades", "start")


@pytest.fixture
def experts(db):
    party = Party("expert", "expert")
    rig(party.match, MIXED, *PLAYING)
    let_workers_finish()
    return party


def test_a_tap_is_answered_before_the_experts_move_and_their_cards_follow_one_by_one(experts):
    page = Listening(experts.clients[0], experts.url())
    assert experts.move(0, "play SA").status_code == 200
    assert experts.moves == [*PLAYING, "play SA"]
    page.updates()
    for _ in range(2):
        BOTS.step(*BOTS.due())
        (update,) = page.updates()
        assert update.count('data-kind="card"') == 1
    assert (experts.deal.turn, list(BOTS.due())) == (0, [])


def test_an_answer_to_a_card_that_was_taken_back_is_dropped(experts, monkeypatch):
    def think(*arguments):
        experts.post(0, "take-back")
        return choose_move(*arguments)

    experts.move(0, "play SA")
    monkeypatch.setattr(bots, "choose_move", think)
    let_workers_finish()
    assert experts.moves == list(PLAYING)


def test_a_card_can_be_taken_back_while_the_experts_answer_it_but_only_that_card(experts):
    screen = experts.move(0, "play SA").context["screen"]
    seen = {"version": screen.match.version, "plays": screen.plays}
    let_workers_finish()
    experts.move(0, "play SK")
    assert experts.post(0, "take-back", **seen).status_code == 409
    experts.post(0, "take-back")
    assert experts.post(0, "take-back", **seen).status_code == 200
    assert experts.moves == list(PLAYING)


@pytest.mark.parametrize("level", ["club", "expert"])
def test_a_bot_that_version_1_0_left_waiting_is_moved_by_the_workers(db, level):
    party = Party(level, level)
    rig(party.match, MIXED, *PLAYING, first=1)
    Match.objects.update(bot_is_due=True)
    let_workers_finish()
    assert party.deal.turn == 0


def test_without_scripts_the_page_reloads_itself_only_while_a_bot_is_on_turn(experts):
    assert "<noscript>" not in experts.clients[0].get(experts.url()).text
    experts.move(0, "play SA")
    assert '<noscript><meta http-equiv="refresh"' in experts.clients[0].get(experts.url()).text
