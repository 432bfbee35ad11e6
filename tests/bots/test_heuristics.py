"""Nothing that looks silly: of equal moves, the one that a good player would make."""

import numpy as np
import pytest

from matches.bots import Level, choose_move
from matches.bots.drawing import useful_draws
from matches.bots.expert.player import search_for
from matches.bots.expert.search import Evaluation
from matches.rules import Stop
from matches.rules.cards import of_suit
from tests.bots.deals import ending
from tests.games import after, written
from tests.marks import slow

COUNTERS = [Level.CLUB, Level.EXPERT]


def move(deal, level):
    return choose_move(deal.view(deal.turn), level, 0)


@pytest.mark.parametrize(
    ("hand", "card"), [("HQ H7", "H7"), slow("HA D4 D3", "D3"), slow("HA HQ H7 DA", "H7")]
)
def test_with_no_trick_to_come_the_expert_still_discards_low(hand, card):
    size = len(hand.split()) - 1
    trumps, others = ["SK", "SQ", "SJ"][:size], ["H9", "D9", "D8"][:size]
    deal = ending("spades", (hand, " ".join(trumps), " ".join(others)), "C2 C3 C4 C5", "SA CA")
    assert str(move(deal, Level.EXPERT).card) == card


def test_only_options_that_end_alike_in_every_deal_count_as_equal():
    evaluation = Evaluation(np.array([[1, 2.0], [1, 2], [2, 1]]))
    assert evaluation.break_tie(0, tie_breakers=[2, 1, 0]) == 1


def drawing(own, debtors):
    moves = ["announce spades", "start"]
    return written(debtors, own, lines=["clubs 5 8 3"], moves=moves)


TRUMPS = "S2 S3 S4 S5 S6 S7 S8 S9 S10"


def test_no_draw_with_a_lone_ace_or_where_the_opponent_has_shown_nothing_higher():
    debtor = "C2 C3 C4 H2 H3 H4 H5 H6 H7 H8 H9 DK DQ DJ D10 D9"
    deal = drawing(f"{TRUMPS} HA C9 C10 D2 D3 D4 D5", debtor)
    assert [*map(str, useful_draws(deal.view(1)))] == ["draw 0 clubs", "draw 0 diamonds"]
    deal = after(deal, "draw 0 clubs")
    assert {str(move(deal, level)) for level in COUNTERS} == {"draw 0 diamonds"}


@pytest.mark.parametrize("level", COUNTERS)
def test_it_stops_when_no_draw_can_bring_anything(level):
    assert move(drawing(f"{TRUMPS} HA CA CK DA DK DQ DJ", ""), level) == Stop()


def test_the_expert_also_tries_burying_from_the_middle_of_a_suit():
    hand = "SA SK S9 S7 S5 HA H9 H6 H2 DK D8 D5 D2 C9 C5 C2"
    view = written(hand, kupon="H4 DA CK C7", moves=["announce spades"]).view(0)
    cards = (*view.hand, *view.kupon)

    def keeps_a_lower_card(way):
        return any(min(of_suit(cards, card.suit)) not in way for card in way)

    assert {keeps_a_lower_card(way) for way in search_for(view, 0).options()} == {True, False}
