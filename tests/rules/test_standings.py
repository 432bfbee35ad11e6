from random import Random

import pytest

from matches.rules import Announcement, HouseRules, Standings
from matches.rules.standings import draw_lot, places_for
from tests.games import standings_after
from tests.rules.checks import refused

WHOLE_MATCH = [f"{contract} 6 5 5" for contract in HouseRules().contract_list for _ in range(3)]


def test_the_lot_can_fall_on_any_seat():
    assert {draw_lot(Random(seed)) for seed in range(30)} == {0, 1, 2}


def test_the_five_player_sits_after_the_announcer_and_the_three_player_deals():
    standings = standings_after(first=1)
    assert (standings.announcer, standings.targets, standings.dealer) == (1, (3, 8, 5), 0)


def test_five_becomes_eight_three_becomes_five_and_eight_becomes_three():
    standings = standings_after(*WHOLE_MATCH[:4])
    assert [row.targets for row in standings.rows] == [(8, 5, 3), (3, 8, 5), (5, 3, 8), (8, 5, 3)]


def test_a_score_is_tricks_won_minus_the_target():
    assert standings_after("clubs 6 3 7").totals == (-2, -2, 4)


def test_totals_run_on_from_deal_to_deal():
    standings = standings_after("clubs 6 3 7", "clubs 4 8 4")
    assert [row.totals for row in standings.rows] == [(-2, -2, 4), (-1, -2, 3)]


@pytest.mark.parametrize("tricks", [(None, 3, 7), (6, None, 7), (6, 3, None)])
def test_any_two_counts_give_the_third(tricks):
    assert standings_after("clubs").score(tricks).lines[-1].tricks == (6, 3, 7)


@pytest.mark.parametrize(
    ("tricks", "fault"),
    [
        ((8, 5, 4), "tricks-sum"),
        ((8, 5, 2), "tricks-sum"),
        ((9, 9, None), "tricks-sum"),
        ((17, -1, 0), "tricks-range"),
        ((8, None, None), "tricks-range"),
    ],
)
def test_a_deal_has_exactly_sixteen_tricks(tricks, fault):
    with refused(fault):
        standings_after("clubs").score(tricks)


def test_tricks_need_an_announcement_and_an_announcement_needs_its_tricks():
    with refused("not-announced"):
        standings_after("pas").score((8, 5, 3))
    with refused("deal-unfinished"):
        standings_after("clubs", "hearts")


def test_a_player_may_repeat_anothers_announcement_but_not_their_own():
    with refused("announcement-repeated", seat=0, number=1):
        standings_after(*WHOLE_MATCH[:3], "clubs")


def test_a_pas_neither_scores_nor_rotates():
    standings = standings_after("pas")
    assert (standings.number, standings.announcer, standings.totals) == (1, 0, (0, 0, 0))
    with refused("pas-with-tricks"):
        standings_after("pas 8 5 3")


def test_each_player_has_one_pas_in_a_match():
    with refused("pas-used", seat=0, number=1):
        standings_after("pas", "clubs 8 5 3", "pas", "clubs 3 8 5", "clubs 5 3 8", "pas")


def test_a_house_rule_makes_passes_unlimited_or_forbids_them():
    assert Announcement.PAS in standings_after("pas", "pas", passes="unlimited").remaining(0)
    with refused("pas-not-allowed"):
        standings_after("pas", passes="none")


def test_a_player_with_no_deal_left_to_announce_has_no_pas_either():
    standings = standings_after(*WHOLE_MATCH[:13])
    assert standings.remaining(0) == ()
    assert standings.remaining(1) == (Announcement.NO_TRUMP, Announcement.PAS)


def test_the_match_ends_after_fifteen_deals():
    assert not standings_after(*WHOLE_MATCH[:14]).finished
    standings = standings_after(*WHOLE_MATCH)
    assert (standings.finished, standings.draws) == (True, ())
    with refused("match-over"):
        standings.announce(Announcement.PAS)


def test_a_match_can_be_decided_whenever_all_have_announced_equally_often():
    decided = [n for n in range(16) if standings_after(*WHOLE_MATCH[:n]).can_be_decided]
    assert decided == [3, 6, 9, 12, 15]


@pytest.mark.parametrize(
    ("totals", "places"),
    [
        ((-1, 3, -2), (2, 1, 3)),
        ((4, 4, -8), (1, 1, 3)),
        ((-2, 4, -2), (2, 1, 2)),
        ((0, 0, 0), (1, 1, 1)),
    ],
)
def test_the_highest_total_wins_and_equal_totals_share_a_place(totals, places):
    assert places_for(totals) == places


def test_the_first_announcer_must_have_a_seat():
    with refused("unknown-seat"):
        Standings(first_announcer=3)
