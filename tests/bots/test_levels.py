from random import Random

import pytest

from matches.bots import Level, choose_move
from matches.rules import Announcement, Deal, Dealt, Phase, Standings, Start
from tests.bots.deals import FEEBLE, states, with_draws
from tests.games import ALL_HOUSE_RULES, after, dealt_with, standings_after


def move(deal, level, seed=0):
    return choose_move(deal.view(deal.turn), level, seed)


@pytest.mark.parametrize("rules", ALL_HOUSE_RULES[::5], ids=range(8))
def test_beginner_and_club_finish_a_match(rules):
    rng, standings = Random(1), Standings(rules)
    while not standings.finished:
        deal = Deal.begin(standings, Dealt.shuffled(rng))
        while deal.turn is not None:
            deal = deal.apply(move(deal, rng.choice([Level.BEGINNER, Level.CLUB])))
        standings = deal.outcome
    assert standings.deals_played == 15


@pytest.mark.slow
def test_the_expert_finishes_a_deal_under_the_strictest_rules():
    standings = with_draws(draw_first=True, must_trump=True, must_beat="always")
    assert sum(states(standings, seed=1, level=Level.EXPERT)[-1].won) == 16


@pytest.mark.parametrize("level", Level)
def test_a_bot_passes_at_most_twice_running(level):
    standings = standings_after("pas", "pas", passes="unlimited")
    assert move(Deal.begin(standings, dealt_with(FEEBLE)), level).announcement != Announcement.PAS


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("announcement", ["hearts", "no-trump"])
def test_a_bot_starts_within_four_swaps_and_takes_none_back(level, announcement):
    deal = Deal.begin(Standings(), dealt_with(FEEBLE, kupon="HA DA SA CA"))
    deal = after(deal, f"announce {announcement}")
    for seed in range(5):
        deal = deal.apply(move(deal, level, seed))
    assert deal.phase is Phase.PLAY
    assert sum(card.rank == 14 for card in deal.hands[0]) == 4


@pytest.mark.parametrize("level", Level)
def test_a_bot_that_takes_over_after_four_swaps_starts(level):
    deal = after(
        Deal.begin(Standings(), dealt_with(FEEBLE, kupon="HA DA SA CA")), "announce hearts"
    )
    assert move(after(deal, *["swap HA C2", "swap C2 HA"] * 2), level) == Start()


@pytest.mark.parametrize("level", Level)
def test_a_drawer_with_nothing_to_gain_still_moves(level):
    hand = "S2 S3 S4 S5 S6 S7 S8 S9 S10 SJ SQ SK SA HA DA CA"
    deal = Deal.begin(standings_after("clubs 7 6 3"), dealt_with("", hand))
    deal = after(deal, "announce spades", "start")
    assert move(deal, level) in deal.legal_moves


def test_a_seat_that_is_not_on_turn_gets_no_move():
    with pytest.raises(ValueError, match="not on turn"):
        choose_move(Deal.begin(Standings(), dealt_with()).view(1), Level.CLUB, 0)
