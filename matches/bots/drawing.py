"""What a draw can bring, by what the drawer has seen."""

from matches.rules import Draw, SeatView
from matches.rules.cards import DECK, Cards, of_suit


def within_reach(view: SeatView, draw: Draw) -> Cards:
    """The cards above the one to give that the opponent may hold, from the highest down."""
    given = of_suit(view.hand, draw.suit)[0]
    cards = {c for c in of_suit(DECK, draw.suit) if c > given} - {*view.hand, *view.kupon}
    for drew in view.draws:
        if drew.seat != view.seat or not drew.exchange:
            continue
        if drew.source != draw.source:
            cards.discard(drew.exchange.given)
        elif drew.exchange.given.suit is draw.suit:
            cards = {card for card in cards if card < drew.exchange.received}
    return tuple(sorted(cards, reverse=True))


def useful_draws(view: SeatView) -> list[Draw]:
    """The draws that may bring a higher card. Any other only shows the opponent a card."""
    return [
        move for move in view.legal_moves if isinstance(move, Draw) and within_reach(view, move)
    ]
