"""What a seat can work out for itself from its view."""

from random import Random

import pytest

from matches.rules import Card, Fault, HouseRules, Phase, Play
from matches.rules.seats import SEATS
from tests.games import after, random_match
from tests.rules.checks import deal_after, holding, in_play

SEAT_0_DRAWS_TWO_FROM_1 = "clubs 10 3 3"


def first_cards(deal, count):
    for _ in range(count):
        deal = deal.apply(deal.legal_moves[0])
    return deal


@pytest.mark.parametrize("draw_first", [False, True])
def test_the_hand_as_dealt_is_found_again_after_swaps_draws_and_play(draw_first):
    for deal in random_match(Random(0), HouseRules(draw_first=draw_first)):
        for seat in SEATS:
            assert deal.view(seat).hand_as_dealt == deal.dealt.hands[seat]


def test_a_draw_is_a_trade_to_its_two_players_and_to_nobody_else():
    deal = after(deal_after(SEAT_0_DRAWS_TWO_FROM_1), "announce spades", "start")
    assert [deal.view(seat).own_entitlements for seat in SEATS] == [((0, 1, 2),), (), ()]
    draw = after(holding(deal, "C2", "CA", "C9"), "draw 1 clubs").events[-1]
    two, ace = Card.parse("C2"), Card.parse("CA")
    assert [draw.trade_for(seat) for seat in (*SEATS, None)] == [(two, ace), (ace, two), None, None]


def test_only_the_seat_on_turn_is_bound():
    deal = after(in_play("spades", "C2", "C3 D2", "C4 D3"), "play C2")
    faults = [[each.fault for each in deal.view(seat).obligations] for seat in SEATS]
    assert faults == [[], [Fault.MUST_FOLLOW_SUIT], []]


@pytest.mark.parametrize(
    ("last_deal", "announcement", "cancelled"),
    [
        (SEAT_0_DRAWS_TWO_FROM_1, "no-trump", True),
        (SEAT_0_DRAWS_TWO_FROM_1, "hearts", False),
        ("clubs 8 5 3", "no-trump", False),
    ],
)
def test_no_trump_cancels_only_draws_that_were_earned(last_deal, announcement, cancelled):
    deal = after(deal_after(last_deal), f"announce {announcement}")
    assert deal.view(None).draws_cancelled is cancelled


def test_the_draws_to_come_at_a_result_are_those_of_the_next_deal():
    states = list(random_match(Random(1)))
    results = [index for index, deal in enumerate(states[:-1]) if deal.phase is Phase.OVER]
    told = [states[index].view(None).draws_to_come for index in results]
    assert any(told)
    assert told == [states[index + 1].view(None).draws_to_come for index in results]
    assert states[-1].view(None).draws_to_come == ()


def test_each_seat_joins_in_with_its_own_first_card_and_a_watcher_with_the_first_trick():
    deal = after(deal_after(), "announce spades", "start")
    waiting = [
        [seat for seat in (*SEATS, None) if first_cards(deal, count).view(seat).before_first_card]
        for count in (0, 2, 3)
    ]
    assert waiting == [[0, 1, 2, None], [2, None], []]


def test_announcing_is_a_part_in_the_match_and_so_is_any_finished_deal():
    deal = after(deal_after(), "announce spades")
    assert [deal.view(seat).before_first_part for seat in (0, 1, None)] == [False, True, True]
    assert not deal_after("clubs 8 5 3").view(2).before_first_part


def test_a_seats_last_card_can_be_taken_back_until_the_deal_is_over():
    start = after(deal_after("pas", "clubs 8 5 3"), "announce spades", "start")
    before = first_cards(start, 3)
    seat, later = before.turn, first_cards(before, 3)
    card = later.view(seat).card_to_take_back
    assert Play(card) == before.legal_moves[0]
    assert later.rewind_to(card) == before
    assert start.view(seat).card_to_take_back is None
    assert first_cards(start, 48).view(seat).card_to_take_back is None
