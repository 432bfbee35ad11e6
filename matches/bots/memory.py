"""What an attentive player keeps in mind during the play."""

from itertools import groupby

from matches.rules import Card, SeatView, Suit
from matches.rules.cards import DECK, Cards, of_suit
from matches.rules.seats import seat_after
from matches.rules.tricks import beats


class Memory:
    def __init__(self, view: SeatView) -> None:
        self.view = view
        seen = {*view.hand, *view.kupon, *view.played}
        self.unseen = tuple(card for card in DECK if card not in seen)
        self.voids = {
            (seat, trick.cards[0].suit)
            for trick in (*view.tricks, view.trick)
            for seat, card in trick.plays
            if card.suit is not trick.cards[0].suit
        }

    @property
    def still_to_play(self) -> tuple[int, ...]:
        """The seats that follow this one in the trick."""
        trick = self.view.trick
        return tuple(seat_after(trick.leader, step) for step in range(len(trick.cards) + 1, 3))

    def held(self, suit: Suit | None) -> Cards:
        return of_suit(self.view.hand, suit)

    def out(self, suit: Suit | None) -> Cards:
        return of_suit(self.unseen, suit)

    def is_master(self, card: Card) -> bool:
        """No unseen card of its suit is higher."""
        return all(other.rank < card.rank for other in self.out(card.suit))

    def runs(self) -> list[Cards]:
        """The playable cards in groups of equals: no card that matters lies between them."""
        trick = self.view.trick
        rivals = (*self.unseen, trick.best(self.view.trump)) if trick.cards else self.unseen

        def place(card: Card) -> tuple[Suit, int]:
            return card.suit, sum(rival > card for rival in rivals)

        return [tuple(run) for _, run in groupby(self.view.playable, place)]

    def lacks(self, seat: int, suit: Suit | None) -> bool:
        return (seat, suit) in self.voids or not self.out(suit)

    def may_be_ruffed(self, suit: Suit) -> bool:
        """Someone still to play is known to lack the suit, and may hold a trump."""
        trump = self.view.trump
        return suit is not trump and any(
            self.lacks(seat, suit) and not self.lacks(seat, trump) for seat in self.still_to_play
        )


def winners(view: SeatView) -> Cards:
    """The playable cards that beat the trick so far, from the lowest up."""
    best = view.trick.best(view.trump)
    return tuple(card for card in view.playable if beats(card, best, view.trump))
