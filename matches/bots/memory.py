"""What an attentive player keeps in mind during the play."""

from functools import cached_property
from itertools import groupby

from matches.rules import Card, MustBeat, SeatView, Suit
from matches.rules.cards import DECK, Cards, of_suit
from matches.rules.claim import rules_out
from matches.rules.seats import seat_after
from matches.rules.tricks import beats


class Memory:
    def __init__(self, view: SeatView) -> None:
        self.view = view
        seen = {*view.hand, *view.kupon, *view.played}
        self.unseen = tuple(card for card in DECK if card not in seen)
        # The suits that a seat has failed to follow. `lacks` also knows what house rules show.
        self.voids = {
            (seat, trick.cards[0].suit)
            for trick in (*view.tricks, view.trick)
            for seat, card in trick.plays
            if card.suit is not trick.cards[0].suit
        }

    @cached_property
    def _denied(self) -> set[tuple[int, Card]]:
        """The unseen cards that a seat would have had to trump or beat with, and did not."""
        view, rules = self.view, self.view.standings.rules
        denied: set[tuple[int, Card]] = set()
        if not rules.must_trump and rules.must_beat is MustBeat.NEVER:
            return denied
        downwards: dict[Suit | None, Cards] = {suit: self.out(suit)[::-1] for suit in Suit}
        for trick in (*view.tricks, view.trick):
            for seat, _played in trick.plays[1:]:
                for suit in {trick.cards[0].suit, view.trump}:
                    for card in downwards.get(suit, ()):
                        if not rules_out(trick, seat, card, view.trump, rules):
                            break
                        denied.add((seat, card))
        return denied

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

    def could_hold(self, seat: int, card: Card) -> bool:
        """Whether the opponent's play so far would have been legal with this unseen card."""
        return (seat, card.suit) not in self.voids and (seat, card) not in self._denied

    def lacks(self, seat: int, suit: Suit | None) -> bool:
        return not any(self.could_hold(seat, card) for card in self.out(suit))

    def still_to_come(self, suit: Suit) -> Cards:
        """The cards of the suit that someone still to play in this trick could hold."""
        seats = self.still_to_play
        return tuple(
            card for card in self.out(suit) if any(self.could_hold(seat, card) for seat in seats)
        )

    def is_high(self, card: Card) -> bool:
        """Nobody still to play in this trick could hold a higher card of its suit."""
        return all(other < card for other in self.still_to_come(card.suit))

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
