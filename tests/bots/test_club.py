"""The club bot's rules of thumb, each in a deal that calls for it."""

import pytest

from matches.bots.club import usual_card
from matches.bots.memory import Memory

from .deals import ending


def club_card(deal):
    return str(usual_card(Memory(deal.view(deal.turn))))


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("H3 H9 HQ", "H9"),  # keeps the queen, and makes the last player pay for the trick
        ("H3 H4 HQ", "H3"),  # a lone honour is not thrown under the ace or king
        ("H3 H9 HA", "HA"),
    ],
)
def test_second_hand(hand, expected):
    hands = (hand, "HK HJ H8", "H2 H7")
    deal = ending("no-trump", hands, "C2 C3 C4 C5", "H5")
    assert club_card(deal) == expected


def test_it_makes_the_others_spend_a_trump_rather_than_open_a_suit_for_them():
    deal = ending("spades", ("H3 H4 D5", "S9 DK DQ", "S8 DA D9"), "C2 C3 C4 C5", "")
    assert club_card(deal) == "H3"
