import os
import subprocess
import sys
from random import Random

import pytest

from matches.bots import Level, choose_move
from matches.rules import Phase
from tests.bots.deals import states, with_draws
from tests.hidden_cards import look_alike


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
