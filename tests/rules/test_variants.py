"""Each house rule of the family, on a position that is written down."""

from dataclasses import replace
from random import Random

import pytest

from matches.rules import Announcement, Dealt, Fault, Game, HouseRules, Phase
from matches.rules.cards import format_cards
from matches.rules.claim import can_claim
from matches.rules.standings import draws_ahead
from tests.games import after, standings_after, written

from .checks import holding, legal, refused

BURIED = ["bury SA", "bury SK", "bury SQ", "bury SJ"]
EARLY = {"draw_early": True, "passes": "none"}


@pytest.mark.parametrize(
    ("targets", "ceilings", "scores"),
    [("8-5-3", (3, 5, 8), (2, 0, -2)), ("9-5-2", (2, 5, 9), (1, 0, -1))],
)
def test_misere_reverses_the_targets_and_the_score(targets, ceilings, scores):
    standings = standings_after("misere", contracts="six", targets=targets)
    assert (standings.targets, standings.score([1, 5, 10]).totals) == (ceilings, scores)


def test_misere_cancels_draws_earns_draws_and_is_no_knockout():
    standings = standings_after("clubs 6 3 7", "misere", contracts="six", knockout=12)
    assert standings.draws == ()
    later = standings.score([2, 1, 13])
    assert (later.finished, len(later.draws)) == (False, 2)


def test_nobody_claims_the_tricks_of_a_misere():
    for contract, may in (("no-trump", True), ("misere", False)):
        deal = written(moves=[f"announce {contract}", "start"], contracts="six")
        assert can_claim(holding(deal, "SA HA", "S2 H2", "S3 H3").view(0)) is may


@pytest.mark.parametrize(("rules", "line"), [({}, "misere"), ({"contracts": "suits"}, "no-trump")])
def test_a_contract_of_another_game_is_unknown(rules, line):
    with refused(Fault.UNKNOWN_ANNOUNCEMENT, announcement=line):
        standings_after(line, **rules)


def test_a_knockout_wins_whatever_the_totals_and_the_others_follow_by_theirs():
    standings = standings_after("clubs 0 11 5", "clubs 0 11 5", "clubs 12 2 2", knockout=12)
    assert (standings.finished, standings.totals, standings.places) == (
        True,
        (-4, 8, -4),
        (1, 2, 3),
    )
    with refused(Fault.MATCH_OVER, number=3):
        standings.announce(Announcement.HEARTS)


def test_a_race_ends_in_mid_round_and_has_a_winner():
    standings = standings_after("clubs 13 2 1", race_to=5)
    assert (standings.finished, standings.can_be_decided, standings.draws) == (True, True, ())


def test_the_announcement_can_go_to_the_previous_seat():
    standings = standings_after("clubs 8 5 3", rotation="previous")
    assert (standings.announcer, standings.targets) == (2, (5, 3, 8))


def test_a_seat_without_a_deal_to_come_has_nothing_left_even_with_repeat():
    standings = standings_after("clubs 8 5 3", "clubs", deals=3, repeat=True)
    assert [len(standings.remaining(seat)) for seat in range(3)] == [0, 0, 6]


def test_draws_are_not_promised_where_only_contracts_without_trumps_are_left():
    suits = ("clubs", "diamonds", "hearts", "spades")
    lines = [f"{suit} 6 5 5" for suit in suits for _ in range(3)]
    assert draws_ahead(standings_after(*lines, contracts="six")) == ()
    assert draws_ahead(standings_after(*lines, contracts="six", **EARLY)) != ()


def test_a_blind_kupon_is_seen_only_once_four_cards_are_buried():
    deal = written("SA SK SQ SJ", kupon="HA HK HQ HJ", moves=["announce clubs"])
    blind = replace(deal, standings=replace(deal.standings, rules=HouseRules(kupon="blind")))
    three = after(blind, *BURIED[:3])
    assert (three.view(0).kupon, len(legal(three)), len(three.events)) == ((), 13, 1)
    done = after(three, BURIED[3]).view(0)
    assert (done.phase, format_cards(done.kupon)) == (Phase.PLAY, "SA SK SQ SJ")
    assert format_cards(done.picked_up) == "HA HK HQ HJ"
    for move in ("start", "swap HA SA"):
        with refused(Fault.KUPON_IS_BLIND):
            after(blind, move)
    with refused(Fault.NOT_IN_HAND):
        after(blind, "bury HA")
    with refused(Fault.KUPON_IS_OPEN):
        after(deal, "bury SA")


def test_an_announcer_on_six_cards_sees_the_first_six_until_a_contract_is_named():
    deal = written("SA H2 SK H3 SQ H4 SJ", announce_on=6)
    assert format_cards(deal.view(0).hand) == "H2 H3 H4 SQ SK SA"
    assert len(after(deal, "announce pas").view(0).hand) == 6
    assert len(after(deal, "announce spades").view(0).hand) == 16


def test_a_shuffle_does_not_sort_the_lowest_cards_into_the_first_six():
    rng, rules = Random(0), HouseRules(announce_on=6)
    firsts = [card for _ in range(200) for card in Dealt.shuffled(rng, rules).hands[0][:6]]
    assert sum(card.suit == "spades" for card in firsts) == pytest.approx(300, abs=50)


def test_early_draws_come_first_in_any_suit_and_no_contract_cancels_them():
    deal = written("C2 D2 H2 S2", lines=["clubs 9 4 3"], **EARLY)
    assert {"draw 1 clubs", "draw 1 spades"} <= set(legal(deal))
    with refused(Fault.WRONG_PHASE):
        after(deal, "announce hearts")
    deal = after(deal, "draw 1 spades", "announce no-trump", "start")
    assert (deal.phase, len(deal.standings.draws)) == (Phase.PLAY, 1)


def test_the_next_seat_may_lead_and_then_the_announcer_deals():
    deal = written(moves=["announce clubs"], leader="next")
    assert (deal.turn, after(deal, "start").turn, deal.standings.dealer) == (0, 1, 0)


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ({"deals": 18}, Fault.TOO_MANY_DEALS),
        ({"deals": 15, "contracts": "suits"}, Fault.TOO_MANY_DEALS),
        ({"draw_early": True}, Fault.EARLY_DRAWS_CLASH),
        ({**EARLY, "announce_on": 6}, Fault.EARLY_DRAWS_CLASH),
        *(
            (wrong, Fault.UNKNOWN_RULE_VALUE)
            for wrong in (
                *({"deals": each} for each in (4, "3", 3.0, True, 102, None, [3])),
                *({"knockout": each} for each in (False, 11, "12")),
                {"repeat": 1},
            )
        ),
    ],
)
def test_a_mixture_or_value_that_cannot_be_played_is_refused(rules, fault):
    with refused(fault):
        HouseRules.parse(rules)


def test_a_game_is_known_by_its_rules_whatever_its_length():
    for game in Game:
        assert Game.of(replace(game.rules, deals=3)) is game
        assert HouseRules.parse(game.rules.as_dict()) == game.rules
    changed = replace(Game.POLISH.rules, must_trump=True)
    assert (Game.of(changed), Game.nearest_to(changed)) == (None, Game.POLISH)


def test_the_rules_of_version_1_0_are_written_as_they_were():
    assert [*HouseRules().as_dict()] == ["passes", "draw_first", "must_trump", "must_beat"]
