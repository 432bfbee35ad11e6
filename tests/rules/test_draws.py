import pytest

from matches.rules import Card, Phase
from tests.games import after, standings_after
from tests.rules.checks import deal_after, held, holding, legal, refused

# After each of these first deals seat 1 announces, and the new targets are 3, 8 and 5.
SEAT_0_DRAWS_TWO_FROM_1 = "clubs 10 3 3"
SEAT_2_DRAWS_FROM_BOTH = "clubs 7 3 6"
BOTH_DRAW_FROM_1 = "clubs 10 2 4"


def drawing(first_deal, *hands):
    """Spades are trumps, and the draws are about to begin."""
    deal = after(deal_after(first_deal), "announce spades", "start")
    return holding(deal, *(hands or ("C2 C3 D2 S2", "CA CK DA", "C9 C10 D9")))


@pytest.mark.parametrize(
    ("lines", "draws"),
    [
        pytest.param([], [], id="none in the first deal"),
        pytest.param(["clubs 8 5 3"], [], id="none when all made their targets"),
        pytest.param([SEAT_0_DRAWS_TWO_FROM_1], [(0, 1, 2)], id="as many as the surplus"),
        pytest.param([SEAT_2_DRAWS_FROM_BOTH], [(2, 1, 2), (2, 0, 1)], id="at most the shortfall"),
        pytest.param([BOTH_DRAW_FROM_1], [(2, 1, 1), (0, 1, 2)], id="the higher new target first"),
        pytest.param([SEAT_0_DRAWS_TWO_FROM_1, "pas"], [(0, 1, 2)], id="they survive a pas"),
        pytest.param([SEAT_0_DRAWS_TWO_FROM_1, "no-trump"], [], id="no trump cancels them"),
        pytest.param([BOTH_DRAW_FROM_1, "no-trump 3 8 5"], [], id="cancelled ones are gone"),
        pytest.param(["no-trump 9 4 3"], [(0, 1, 1)], id="a no-trump deal earns them"),
    ],
)
def test_who_may_draw_from_whom(lines, draws):
    assert list(standings_after(*lines).draws) == draws


def test_a_draw_gives_the_lowest_card_of_a_suit_for_the_opponents_highest():
    deal = after(drawing(SEAT_0_DRAWS_TWO_FROM_1), "draw 1 clubs")
    assert (held(deal, 0), held(deal, 1)) == ("C3 CA D2 S2", "C2 CK DA")


@pytest.mark.parametrize("debtor", ["C2 C8", "D2 D3"])
def test_without_a_higher_card_it_comes_back_and_the_draw_is_spent(debtor):
    before = drawing(SEAT_0_DRAWS_TWO_FROM_1, "C9 CK", debtor, "H2 H3")
    deal = after(before, "draw 1 clubs")
    assert (deal.hands, deal.owed) == (before.hands, ((0, 1, 1),))
    assert deal.view(0).draws[0].exchange.came_back


@pytest.mark.parametrize(
    ("move", "fault"),
    [
        ("draw 1 spades", "draw-in-trumps"),
        ("draw 1 hearts", "draw-suit-not-held"),
        ("draw 2 clubs", "draw-not-owed"),
        ("draw 0 clubs", "draw-not-owed"),
        ("play C2", "wrong-phase"),
    ],
)
def test_a_draw_needs_a_debtor_and_a_plain_suit_that_the_drawer_holds(move, fault):
    deal = drawing(SEAT_0_DRAWS_TWO_FROM_1)
    assert legal(deal) == ["draw 1 clubs", "draw 1 diamonds", "stop"]
    with refused(fault):
        after(deal, move)


@pytest.mark.parametrize("moves", [["draw 1 clubs"] * 2, ["draw 1 clubs", "stop"], ["stop"]])
def test_after_the_last_draw_or_a_stop_the_announcer_leads(moves):
    deal = after(drawing(SEAT_0_DRAWS_TWO_FROM_1), *moves)
    assert (deal.phase, deal.turn) == (Phase.PLAY, 1)


def test_one_drawers_stop_leaves_the_other_their_draws():
    deal = drawing(BOTH_DRAW_FROM_1)
    assert deal.turn == 2
    assert after(deal, "stop").owed == ((0, 1, 2),)


@pytest.mark.parametrize("sources", [(0, 1, 1), (1, 0, 1), (1, 1, 0)])
def test_two_debtors_are_taken_in_any_order(sources):
    deal = after(drawing(SEAT_2_DRAWS_FROM_BOTH), *(f"draw {seat} clubs" for seat in sources))
    assert deal.phase is Phase.PLAY


def test_both_players_see_the_cards_and_the_third_only_who_drew_from_whom():
    deal = after(drawing(SEAT_0_DRAWS_TWO_FROM_1), "draw 1 clubs")
    cards = (Card.parse("C2"), Card.parse("CA"))
    seen = [deal.view(seat).draws[0] for seat in (0, 1, 2, None)]
    assert [draw.exchange for draw in seen] == [cards, cards, None, None]
    assert {(draw.seat, draw.source) for draw in seen} == {(0, 1)}


def test_by_default_the_kupon_comes_before_the_draws():
    deal = after(deal_after(SEAT_0_DRAWS_TWO_FROM_1), "announce spades")
    assert (deal.phase, after(deal, "start").phase) == (Phase.KUPON, Phase.DRAW)


def test_under_draw_first_the_kupon_stays_hidden_until_the_draws_are_over():
    deal = after(deal_after(SEAT_0_DRAWS_TWO_FROM_1, draw_first=True), "announce spades")
    assert (deal.phase, deal.view(1).kupon) == (Phase.DRAW, ())
    assert len(after(deal, "stop").view(1).kupon) == 4
    assert after(deal, "stop", "start").phase is Phase.PLAY


@pytest.mark.parametrize("draw_first", [False, True])
def test_a_no_trump_deal_goes_from_the_kupon_straight_to_play(draw_first):
    deal = deal_after(SEAT_0_DRAWS_TWO_FROM_1, draw_first=draw_first)
    assert after(deal, "announce no-trump", "start").phase is Phase.PLAY
