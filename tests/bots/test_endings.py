"""No certain loss in the last three tricks, and the audit that looks for one."""

import io
from random import Random

import pytest
from django.core.management import CommandError, call_command

from matches.arena.audit import surely_better
from matches.bots import Level, choose_move
from matches.bots.club import usual_card
from matches.bots.dominance import undominated
from matches.bots.memory import Memory
from matches.rules import Deal, Dealt, Standings
from tests.bots.deals import states
from tests.games import after, standings_after


@pytest.mark.slow
def test_where_the_rules_of_thumb_are_sure_to_lose_the_bots_play_otherwise():
    views = (d.view(d.turn) for seed in range(50) for d in states(Standings(), seed)[-10:-4])
    view = next(each for each in views if surely_better(each, usual_card(Memory(each))))
    for level in (Level.CLUB, Level.EXPERT):
        assert surely_better(view, choose_move(view, level, 0).card) is None


def random_ending(rng, contract, **rules):
    deal = Deal.begin(standings_after(**rules), Dealt.shuffled(rng))
    deal = after(deal, f"announce {contract}", "start")
    while deal.turn is not None:
        view = deal.view(deal.turn)
        if len(view.hand) in (2, 3):
            yield view
        deal = deal.apply(rng.choice(view.legal_moves))


@pytest.mark.parametrize(
    ("contract", "rules"),
    [
        ("hearts", {}),
        ("no-trump", {}),
        ("spades", {"must_trump": True, "must_beat": "trumps"}),
        ("clubs", {"must_beat": "always"}),
        ("misere", {"contracts": "six", "must_beat": "always"}),
    ],
    ids=str,
)
@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 4), marks=pytest.mark.slow)])
def test_the_bots_and_the_audit_fault_the_same_cards(contract, rules, seeds):
    for view in (each for seed in seeds for each in random_ending(Random(seed), contract, **rules)):
        for card in view.playable:
            is_sound = undominated(Memory(view), card) == card
            assert is_sound == (surely_better(view, card) is None)


@pytest.mark.slow
@pytest.mark.parametrize(("player", "deals"), [("club", 20), ("expert", 3)])
def test_the_audit_finds_no_certain_loss(player, deals):
    out = io.StringIO()
    call_command("audit_endings", player, deals=deals, cores=1, stdout=out)
    assert out.getvalue().startswith("0 certain losses in ")


@pytest.mark.slow
def test_the_audit_fails_a_player_that_throws_tricks_away():
    out = io.StringIO()
    with pytest.raises(CommandError, match=r"[1-9] certain losses"):
        call_command("audit_endings", "random", deals=3, cores=1, stdout=out)
    assert ", not " in out.getvalue()
