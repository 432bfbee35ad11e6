"""The club bot's rules of thumb, each in a deal that calls for it."""

from collections import Counter
from random import Random

import pytest

from matches.bots import Level, choose_move
from matches.bots.club import usual_card
from matches.bots.memory import Memory
from matches.rules import Deal, Dealt, Game, Phase, Standings, Suit
from matches.rules.cards import DECK, parse_cards
from matches.rules.claim import may_hold
from tests.games import after, standings_after

from .deals import FEEBLE, ending, three_deals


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


def begin(standings, *hands):
    """A deal in which the first seats hold these cards, and the rest of the deck fills up."""
    named = [parse_cards(hand) for hand in (*hands, "", "")[:3]]
    rest = iter([card for card in DECK if card not in sum(named, ())])
    full = tuple((*hand, *(next(rest) for _ in range(16 - len(hand)))) for hand in named)
    return Deal.begin(standings, Dealt(full, tuple(rest)))


def call(deal):
    return choose_move(deal.view(deal.turn), Level.CLUB, 0).announcement


@pytest.mark.parametrize("game", Game)
def test_a_first_call_is_nearly_always_a_suit(game):
    rng, standings = Random(0), Standings(game.rules)
    calls = Counter(
        call(Deal.begin(standings, Dealt.shuffled(rng, game.rules))) for _ in range(200)
    )
    assert calls["no-trump"] <= 16
    assert calls["misere"] <= 40
    assert calls["pas"] <= 50


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("C3 C6 CA D3 DK H2 H4 H5 H8 H9 HJ S2 S5 S8 S9 SQ", "hearts"),  # length before honours
        ("C2 C3 C4 C6 C7 D2 D9 DA H4 H6 H8 S5 S9 SJ SK SA", "spades"),  # the higher of two as long
        ("C2 CQ CK CA D3 D5 DK DA H4 H6 HQ HA S2 S5 SK SA", "no-trump"),
        (FEEBLE, "pas"),
    ],
)
def test_the_first_call(hand, expected):
    assert call(begin(standings_after(), hand)) == expected


@pytest.mark.parametrize("must_trump", [False, True])
def test_a_seat_that_had_to_trump_and_did_not_has_no_trumps(must_trump):
    deal = begin(standings_after(must_trump=must_trump), "HA HK SA S2 S3 S4 S5 S6", "D2", "H4")
    deal = after(deal, "announce spades", "start", "play HA", "play D2", "play H4")
    memory = Memory(deal.view(0))
    assert memory.lacks(1, Suit.SPADES) is must_trump
    assert memory.may_be_ruffed(Suit.HEARTS) is not must_trump


@pytest.mark.parametrize(("must_beat", "expected"), [("always", True), ("never", False)])
def test_seats_that_had_to_beat_and_did_not_have_nothing_higher(must_beat, expected):
    spades = "S2 S3 S4 S5 S6 S7 S8 S9 S10 SJ SQ SK SA"
    standings = standings_after(must_beat=must_beat, leader="next")
    deal = begin(standings, f"H4 H5 {spades}", "HK HQ", "H2 H3")
    deal = after(deal, "announce spades", "start", "play HQ", "play H2", "play H4")
    assert Memory(deal.view(1)).is_high(parse_cards("HK")[0]) is expected


@pytest.mark.parametrize("game", ["ucbessekiz", "blato"])
def test_it_rules_out_just_what_the_rules_do(game):
    for deal in three_deals(game)[0][::5]:
        if deal.phase is Phase.PLAY and not deal.trick.cards:
            view = deal.view(deal.turn)
            memory = Memory(view)
            for seat in memory.still_to_play:
                possible = {card for card in memory.unseen if memory.could_hold(seat, card)}
                assert possible == {card for card in memory.unseen if may_hold(view, seat, card)}
                assert possible >= set(deal.hands[seat])
