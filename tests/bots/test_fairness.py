import os
import subprocess
import sys
from random import Random

import pytest

from matches.bots import Level, choose_move
from matches.rules import Game, Phase
from tests.bots.deals import states, three_deals, with_draws
from tests.hidden_cards import known_to, look_alike


def moments(phase, **rules):
    found = [deal for deal in states(with_draws(**rules), seed=2) if deal.phase is phase]
    choices = [deal for deal in found if len(deal.legal_moves) > 1]
    assert choices
    return choices[:: max(1, len(choices) // 3)][:3]


@pytest.mark.parametrize("draw_first", [False, True])
def test_reshuffling_the_hidden_cards_changes_nobodys_view(draw_first):
    rng, deals = Random(0), states(with_draws(draw_first=draw_first), seed=2)
    for deal in (each for each in deals if len(each.tricks) < 2):
        for seat in (0, 1, 2, None):
            assert look_alike(deal, seat, rng).view(seat) == deal.view(seat)


@pytest.mark.parametrize("draw_first", [False, True])
@pytest.mark.parametrize("phase", [Phase.ANNOUNCE, Phase.KUPON, Phase.DRAW, Phase.PLAY])
def test_reshuffling_the_hidden_cards_changes_no_move(phase, draw_first):
    for deal in moments(phase, draw_first=draw_first):
        twin = look_alike(deal, deal.turn, Random(1))
        assert twin.view(twin.turn) == deal.view(deal.turn)
        for level in Level:
            moves = {choose_move(each.view(each.turn), level, seed=7) for each in (deal, twin)}
            assert len(moves) == 1


def first_choices(deals):
    """In each phase, a seat's first real choice; in a blind kupon, its last as well."""
    choices = [deal for deal in deals if len(deal.legal_moves) > 1]
    last_burial = [deal for deal in choices if len(deal.view(deal.turn).buried) == 3]
    return [*{deal.phase: deal for deal in reversed(choices)}.values(), *last_burial]


def is_fair(player, deal):
    twin = look_alike(deal, deal.turn, Random(1))
    return player(twin) == player(deal)


@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize(
    "level", [*[*Level][:2], pytest.param(Level.EXPERT, marks=pytest.mark.slow)]
)
def test_hidden_cards_change_no_move_in_three_deals_of_any_game(game, level):
    def player(deal):
        view = deal.view(deal.turn)
        return view, choose_move(view, level, seed=7)

    for deals in three_deals(game):
        assert all(is_fair(player, deal) for deal in first_choices(deals))


@pytest.mark.parametrize(
    ("game", "phase", "peek"),
    [
        (Game.POLISH, Phase.ANNOUNCE, lambda deal: set(deal.hands[deal.turn])),
        (Game.UCBESSEKIZ, Phase.KUPON, lambda deal: set(deal.kupon)),
    ],
    ids=["the other ten cards", "a blind kupon"],
)
def test_a_player_that_peeks_at_hidden_cards_is_caught(game, phase, peek):
    found = [deal for deals in three_deals(game) for deal in deals if deal.phase is phase]
    assert all(peek(deal) - known_to(deal, deal.turn) for deal in found)
    assert not any(is_fair(peek, deal) for deal in found)


def python(code, **environment):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)
    return done.stdout.decode().strip()


def test_another_process_makes_the_same_moves():
    deals = "states(with_draws(), seed=2)[:24:4]"
    moves = f"[str(choose_move(d.view(d.turn), level, -5)) for d in {deals} for level in Level]"
    code = f"from tests.bots.deals import *; print({moves})"
    assert python(code, PYTHONHASHSEED="1") == str(eval(moves))


def test_numpy_stays_out_until_an_expert_moves():
    code = (
        "import sys, matches.bots.hints, matches.bots.review; from tests.bots.deals import *;"
        "matches.bots.review.slice_count(states(with_draws(), 1)[-1]);"
        "print('numpy' in sys.modules)"
    )
    assert python(code) == "False"
