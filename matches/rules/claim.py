"""Claiming the remaining tricks, judged only on what the claimer may know."""

from .announcements import Announcement
from .cards import DECK, Card, Suit, of_suit
from .deal import Deal
from .errors import Fault, IllegalError
from .house import HouseRules
from .moves import Move, Play
from .seats import SEATS
from .tricks import Trick, playable
from .view import Phase, SeatView


def can_claim(view: SeatView) -> bool:
    """The seat leads, holds only masters, and can draw every trump that might ruff one."""
    if not view.on_turn or view.phase is not Phase.PLAY or view.trick.cards:
        return False
    if view.standings.contract is Announcement.MISERE:
        return False
    seen = {*view.hand, *view.kupon, *view.played}
    lowest = {card.suit: card.rank for card in reversed(view.hand)}
    unseen = [card for card in DECK if card not in seen]
    opponents = [seat for seat in SEATS if seat != view.seat]

    higher = (card for card in unseen if card.rank > lowest.get(card.suit, card.rank))
    if any(may_hold(view, seat, card) for card in higher for seat in opponents):
        return False
    own_trumps = len(of_suit(view.hand, view.trump))
    return own_trumps == len(view.hand) or all(
        sum(may_hold(view, seat, card) for card in of_suit(unseen, view.trump)) <= own_trumps
        for seat in opponents
    )


def may_hold(view: SeatView, seat: int, card: Card) -> bool:
    """False if holding `card` would have made one of the seat's plays illegal."""
    trump, rules = view.trump, view.standings.rules
    return not any(rules_out(trick, seat, card, trump, rules) for trick in view.tricks)


def rules_out(trick: Trick, seat: int, card: Card, trump: Suit | None, rules: HouseRules) -> bool:
    """Whether holding `card` would have made the seat's play to this trick illegal."""
    step = (seat - trick.leader) % len(SEATS)
    played, before = trick.cards[step], Trick(trick.leader, trick.cards[:step])
    return played not in playable((played, card), before, trump, rules)


def claim_moves(deal: Deal, seat: int) -> tuple[Move, ...]:
    """The ordinary moves that play a claim out: trumps first, the others following low."""
    if not can_claim(deal.view(seat)):
        raise IllegalError(Fault.CANNOT_CLAIM)
    trump, already = deal.standings.trump, len(deal.moves)
    while deal.phase is Phase.PLAY:
        cards = deal.view(deal.turn).playable
        if deal.turn == seat:
            card = max(cards, key=lambda card: (card.suit is trump, card))
        else:
            card = min(cards, key=lambda card: card.rank)
        deal = deal.apply(Play(card))
    return deal.moves[already:]
