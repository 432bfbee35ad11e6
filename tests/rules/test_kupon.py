import pytest

from matches.rules import Card, Phase, Start
from tests.games import after
from tests.rules.checks import deal_after, refused

DEALT = deal_after(hands=("SA", "HK"), kupon="HQ")
OPENED = after(DEALT, "announce hearts")


def test_the_announcer_sees_the_kupon_only_after_announcing():
    assert DEALT.view(0).kupon == ()
    assert Card.parse("HQ") in OPENED.view(0).kupon


def test_a_pas_ends_the_deal_with_the_kupon_unseen():
    passed = after(DEALT, "announce pas")
    assert (passed.phase, passed.view(0).kupon, passed.outcome.announcer) == (Phase.OVER, (), 0)
    with refused("deal-over"):
        after(passed, "start")


def test_a_swap_trades_one_card_for_one_of_any_suit():
    swapped = after(OPENED, "swap HQ SA")
    assert set(swapped.hands[0]) - set(OPENED.hands[0]) == {Card.parse("HQ")}
    assert set(swapped.kupon) - set(OPENED.kupon) == {Card.parse("SA")}


def test_a_swap_can_be_reversed_until_start():
    reversed_ = after(OPENED, "swap HQ SA", "swap SA HQ")
    assert (reversed_.hands, reversed_.kupon) == (OPENED.hands, OPENED.kupon)
    with refused("wrong-phase"):
        after(OPENED, "swap HQ SA", "start", "swap SA HQ")


def test_start_is_needed_even_without_a_swap():
    with refused("wrong-phase", phase=Phase.KUPON):
        after(OPENED, "play SA")


@pytest.mark.parametrize(
    ("swap", "fault"), [("swap HK SA", "not-in-kupon"), ("swap HQ HK", "not-in-hand")]
)
def test_a_swap_needs_both_cards_in_their_places(swap, fault):
    with refused(fault):
        after(OPENED, swap)


@pytest.mark.parametrize("seat", [1, 2, None])
def test_nobody_else_can_tell_whether_the_announcer_swapped(seat):
    assert after(OPENED, "swap HQ SA").view(seat) == OPENED.view(seat)
    assert after(OPENED, "swap HQ SA", "start").view(seat) == after(OPENED, "start").view(seat)


def test_only_the_seat_on_turn_may_move():
    assert OPENED.view(1).legal_moves == ()
    with refused("out-of-turn", seat=0):
        OPENED.apply(Start(), by=1)
