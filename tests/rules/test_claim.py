from dataclasses import replace
from functools import cache
from random import Random

import pytest

from matches.rules import Deal, Dealt, HouseRules, Phase, Play, Standings
from matches.rules.cards import DECK, parse_cards
from matches.rules.claim import can_claim, claim_moves
from matches.rules.moves import Announce
from matches.rules.tricks import Trick
from tests.games import ALL_HOUSE_RULES, after, random_move
from tests.rules.checks import in_play, refused


def ending(announcement, *hands):
    """Seat 0 leads, and knows that every card outside these hands is out of play."""
    deal = in_play(announcement, *hands)
    return replace(deal, kupon=tuple(card for card in DECK if card not in sum(deal.hands, ())))


@pytest.mark.parametrize(
    ("announcement", "hands", "offered"),
    [
        pytest.param("no-trump", ("HA HK", "HQ SA", "H2 C2"), True, id="only masters"),
        pytest.param("no-trump", ("HA HQ", "HK C3", "H2 C2"), False, id="a higher card is out"),
        pytest.param("spades", ("HA HK", "HQ S2", "H2 H3"), False, id="someone might ruff"),
        pytest.param("spades", ("HA SA", "HQ S2", "H2 H3"), True, id="the trump can be drawn"),
        pytest.param("spades", ("HA SA", "HQ S2", "H2 S3"), False, id="one might hold both"),
        pytest.param("spades", ("SA SK", "S2 S3", "S4 S5"), True, id="only top trumps"),
    ],
)
def test_a_claim_is_offered_when_the_rest_is_certain(announcement, hands, offered):
    assert can_claim(ending(announcement, *hands).view(0)) is offered


def test_a_higher_card_is_harmless_once_both_opponents_have_shown_out():
    deal = ending("no-trump", "H2", "C2", "D2")
    unseen_ace = replace(deal, kupon=tuple(card for card in deal.kupon if str(card) != "HA"))
    assert not can_claim(unseen_ace.view(0))
    assert can_claim(replace(unseen_ace, tricks=(Trick(0, parse_cards("H3 C3 D3")),)).view(0))


def test_only_the_player_on_lead_can_claim():
    deal = ending("no-trump", "C2 C3", "HA HK", "D2 D3")
    for state in (deal, after(deal, "play C2")):
        with refused("cannot-claim"):
            claim_moves(state, 1)


@cache
def late_leads(rules):
    """The leads to the last five tricks of some random deals."""
    rng, leads = Random(repr(rules)), []
    for contract in HouseRules().contract_list * 2:
        deal = Deal.begin(Standings(rules), Dealt.shuffled(rng)).apply(Announce(contract))
        while deal.phase is not Phase.OVER:
            if len(deal.tricks) >= 11 and not deal.trick.cards:
                leads.append(deal)
            deal = deal.apply(random_move(deal, rng))
    return leads


PLAY_RULES = [r for r in ALL_HOUSE_RULES if r.passes == "once" and not r.draw_first]


def best_defence(deal, seat):
    """The claimer's tricks when they lead trumps first and the others try every card."""
    if deal.phase is Phase.OVER:
        return deal.won[seat]
    if deal.turn == seat:
        card = max(deal.view(seat).playable, key=lambda c: (c.suit is deal.standings.trump, c))
        return best_defence(deal.apply(Play(card)), seat)
    return min(best_defence(deal.apply(move), seat) for move in deal.legal_moves)


@pytest.mark.parametrize("rules", PLAY_RULES, ids=str)
def test_a_claim_never_loses_a_trick(rules):
    claims = [deal for deal in late_leads(rules) if can_claim(deal.view(deal.turn))]
    assert any(len(deal.hands[0]) > 1 for deal in claims)
    for deal in claims:
        seat = deal.turn
        everything = deal.won[seat] + len(deal.hands[seat])
        played_out = deal.apply_all(claim_moves(deal, seat))
        assert (played_out.phase, played_out.won[seat]) == (Phase.OVER, everything)
        if len(deal.hands[seat]) <= 4:
            assert best_defence(deal, seat) == everything


def with_hidden_cards_reshuffled(deal, seat, rng):
    piles = [*deal.hands, deal.kupon]
    hidden = [index for index in range(4) if index != seat and (index, seat) != (3, 0)]
    cards = [card for index in hidden for card in piles[index]]
    rng.shuffle(cards)
    for index in hidden:
        piles[index] = tuple(sorted(cards.pop() for _ in piles[index]))
    return replace(deal, hands=tuple(piles[:3]), kupon=piles[3])


@pytest.mark.parametrize("rules", PLAY_RULES, ids=str)
def test_the_offer_does_not_depend_on_hidden_cards(rules):
    rng, offers = Random(0), set()
    for deal in late_leads(rules):
        seat = deal.turn
        offered = can_claim(deal.view(seat))
        assert can_claim(with_hidden_cards_reshuffled(deal, seat, rng).view(seat)) is offered
        offers.add(offered)
    assert offers == {True, False}
