"""Where the unseen cards may lie, and how likely each layout is."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from matches.bots.fast.bits import BIT, Ints, mask_of
from matches.bots.fast.dealing import deal_around
from matches.bots.fast.distribution import Layouts
from matches.bots.fast.evidence import Evidence, History, Played, gather
from matches.bots.fast.games import Games
from matches.bots.fast.opening import Drawn, Openings
from matches.bots.fast.weights import shipped
from matches.rules import Announcement, SeatView
from matches.rules.cards import HAND_SIZE
from matches.rules.events import Drew, Started
from matches.rules.seats import SEATS, seat_after

KUPON = len(SEATS)  # the fourth place, after the three hands


class Belief:
    """Samples the deals that fit a seat's view. `places` are the belief network's three."""

    def __init__(self, view: SeatView) -> None:
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        self.places = [seat_after(self.seat, 1), seat_after(self.seat, 2), KUPON]
        self.known = np.zeros((KUPON + 1, 1), np.int64)
        self.known[[self.seat, KUPON], 0] = mask_of(view.hand), mask_of(view.kupon)
        if not view.picked_up:  # a blind burial is rolled out from its start
            self.known[self.seat] |= mask_of(view.buried)

    def determinize(self, size: int, rng: np.random.Generator) -> Openings:
        """Deals before the first lead."""
        if np.bitwise_count(self.known[self.seat]) < HAND_SIZE:
            # It has seen its first cards, and nothing has happened yet.
            dealt = deal_around(self.known[self.seat].repeat(size), rng)
            return self._openings(dealt[np.argsort([self.seat, *self.places])])
        return self._openings(self._sample(size, rng))

    def games(self, size: int, rng: np.random.Generator) -> Games:
        """Deals at the present card."""
        cards, games = self._sample(size, rng), self.as_known.select(np.zeros(size, np.intp))
        games.hands, games.kupon = cards[:KUPON], cards[KUPON]
        return games

    @property
    def as_known(self) -> Games:
        """One deal at the present card, without the unseen cards."""
        return replace(self._replay[0], hands=self.known[:KUPON])

    @cached_property
    def evidence(self) -> Evidence:
        opening = [_step(e) for e in self.view.events if isinstance(e, Drew | Started)]
        history = History(self.view.standings, opening, self._replay[1])
        return gather(history, self.seat, self.known[self.seat] | self.known[KUPON])

    @cached_property
    def _layouts(self) -> Layouts:
        if all(each.seat == self.seat and not isinstance(each, Drew) for each in self.view.events):
            return Layouts.even(self.evidence.unseen, self.evidence.sizes.T)
        return shipped().belief.layouts(self.evidence)

    @cached_property
    def _replay(self) -> tuple[Games, list[Played]]:
        """One deal at the present card, whose hands mean nothing, and the plays that led there."""
        start = self._openings(self.known)
        games = Games.begin(start.rules, start.contract, start.announcer, start.hands, start.kupon)
        played = []
        for card in self.view.played:
            played.append(Played.of(games, np.array([BIT[card]])))
            games.play(played[-1].cards)
        return games, played

    def _sample(self, size: int, rng: np.random.Generator) -> Ints:
        cards = self.known.repeat(size, 1)
        cards[self.places] |= self._layouts.sample(size, rng)[..., 0]
        return cards

    def _openings(self, cards: Ints) -> Openings:
        standings = self.view.standings
        contract = standings.contract or Announcement.NO_TRUMP
        return Openings(standings.rules, contract, standings.announcer, cards[:KUPON], cards[KUPON])


def _step(event: Drew | Started) -> Drawn | None:
    if isinstance(event, Started):
        return None
    given, received = [BIT[card] for card in event.exchange] if event.exchange else (0, 0)
    return Drawn(event.seat, event.source, np.array([given]), np.array([received]))
