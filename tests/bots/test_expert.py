import numpy as np
import pytest

from matches.bots import Level, choose_move
from matches.bots.expert.belief import Belief
from matches.bots.fast.bits import mask_of
from matches.rules import Deal, Phase, Standings
from matches.rules.cards import parse_cards
from tests.bots.deals import FEEBLE, MIDDLING, ending
from tests.games import after, dealt_with, standings_after


def expert(deal, seed=0):
    return choose_move(deal.view(deal.turn), Level.EXPERT, seed)


def worst_case(deal):
    """The expert's tricks in seat 0 when the others see all cards and join against it."""
    if deal.turn is None:
        return deal.won[0]
    moves = [expert(deal)] if deal.turn == 0 else deal.legal_moves
    return min(worst_case(deal.apply(move)) for move in moves)


# Hands, the expert's discards, the cards on the table, and the tricks that it must take.
ENDINGS = {
    "K-Q-4 of trumps": ("spades", ["SK SQ S4", "S9 H5 H6", "H7 H8 D9"], "C2 C3 C4 C5", "", 3),
    "draw the trump first": ("spades", ["SA HA HK", "S9 D5 D6", "D7 H3 H4"], "C2 C3 C4 S2", "", 3),
    "run from the top": ("no-trump", ["HA HK H2", "HQ DA DK", "DQ DJ C9"], "C2 C3 C4 S2", "", 3),
    "win cheaply": ("no-trump", ["HA HQ", "HK", "D9"], "C2 C3 C4 S2", "H5 H6", 2),
    "ruff low": ("spades", ["SA S4", "S9", "D9"], "C2 C3 C4 C5", "H5 H6", 2),
    "keep the winner": ("no-trump", ["DA C5", "D3", "D9"], "C2 C3 C4 S2", "H5 H6", 1),
}


@pytest.mark.parametrize("name", ENDINGS)
def test_it_gets_simple_endings_right(name):
    *layout, tricks = ENDINGS[name]
    deal = ending(*layout)
    assert worst_case(deal) - deal.won[0] == tricks


def announced(hand, *lines, **rules):
    standings = standings_after(*lines, **rules)
    hands = [hand if seat == standings.announcer else "" for seat in range(3)]
    return str(expert(Deal.begin(standings, dealt_with(*hands))))


def test_it_announces_a_long_strong_suit():
    assert announced("HA HK HQ HJ H9 H7 H5 H3 SA S4 S2 DK D5 C9 C4 C2") == "announce hearts"


def test_it_spends_its_pas_on_a_feeble_hand_only():
    assert announced(FEEBLE) == "announce pas"
    assert announced(FEEBLE, passes="none") != "announce pas"
    assert announced("SA SK S9 S7 S5 S3 HA H9 H4 DK D8 D5 D2 C9 C4 C2") != "announce pas"


def test_no_trump_depends_on_the_draws_that_it_would_cancel():
    assert announced(MIDDLING, "spades 12 1 3", passes="none") == "announce no-trump"
    assert announced(MIDDLING, "spades 4 9 3", passes="none") != "announce no-trump"


def test_it_takes_trumps_and_aces_from_the_kupon_and_makes_a_void():
    hand = "SA SK S9 S7 S5 HA HK HQ H9 H4 DK DQ D8 C5 C4 C2"
    deal = after(Deal.begin(Standings(), dealt_with(hand, kupon="S3 DA C3 S2")), "announce spades")
    seed = 0
    while deal.phase is Phase.KUPON:
        deal = deal.apply(expert(deal, seed := seed + 1))
    assert sorted(deal.kupon) == list(parse_cards("C2 C3 C4 C5"))
    assert len(deal.view(0).swaps) == 3


def drawing():
    """Seat 1 holds the top cards of two side suits, and may draw once from seat 0."""
    hands = "CA C9 D5", "SA S9 S7 S5 HA HK HQ HJ DA DK DQ DJ CK CQ C3 C2"
    deal = Deal.begin(standings_after("spades 7 6 3"), dealt_with(*hands))
    return after(deal, "announce spades", "start")


def test_it_draws_where_it_can_gain():
    assert str(expert(drawing())) == "draw 0 clubs"


def test_it_remembers_what_a_draw_revealed():
    deal = after(drawing(), "draw 0 clubs")
    drawer, debtor = (
        Belief(deal.view(seat)).determinize(200, np.random.default_rng(0)).hands for seat in (1, 0)
    )
    assert (drawer[0] & mask_of(parse_cards("C2"))).all()
    assert (debtor[1] & mask_of(parse_cards("CA"))).all()
