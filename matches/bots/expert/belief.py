"""Where the unseen cards may lie, and how likely each place is."""

from collections.abc import Iterator

import numpy as np

from matches.bots.fast.bits import BIT, SUITS, Floats, Ints, mask_of, suit_mask
from matches.bots.fast.dealing import deal_around
from matches.bots.fast.games import Games
from matches.bots.fast.opening import Openings
from matches.bots.fast.weights import shipped
from matches.bots.heuristics import is_misere
from matches.rules import Announcement, Card, SeatView
from matches.rules.announcements import SUIT_CONTRACTS
from matches.rules.cards import ACE, DECK, HAND_SIZE, KUPON_SIZE
from matches.rules.events import Drew, Started
from matches.rules.seats import SEATS

KUPON = len(SEATS)  # the fourth place, after the three hands

# Odds against an even spread. They are mild, since not everyone announces and buries well.
_BURIED_ODDS = (0.1, 0.2, 0.4, 0.7, 0.9, 1, 1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6)  # from the ace down
_BURIED_ODDS_IN_MISERE = (2.2, 2, 1.8, 1.5, 1.3, 1, 0.8, 0.6, 0.4, 0.3, 0.2, 0.1, 0.1)
_BURIED_TRUMP_ODDS = 0.25
_TRUMP_ODDS_PER_SUIT_LEFT = 0.1
_DRAWN_ODDS = (1.35, 1.2, 1.08, 1, 1, 1, 1, 1, 1, 1, 0.95, 0.9, 0.85)  # per draw, from the ace down
_MOVED_ON_ODDS = 0.15
_CAREFUL = 0.5  # of announcers, who bury about as the hand evaluator would
_EVALUATION_NOISE = 0.2  # tricks: how far their opinion of a suit strays from it


def plays(view: SeatView) -> Iterator[tuple[int, Card]]:
    return (play for trick in (*view.tricks, view.trick) for play in trick.plays)


class Belief:
    """`odds` is by unseen card and place, and 0 only where the card cannot be."""

    def __init__(self, view: SeatView) -> None:
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        self.others = [seat for seat in SEATS if seat != self.seat]
        self.known = np.zeros(KUPON + 1, np.int64)
        self.known[[self.seat, KUPON]] = mask_of(view.hand), mask_of(view.kupon)
        if not view.picked_up:  # a blind burial is rolled out from its start
            self.known[self.seat] |= mask_of(view.buried)
        for seat, card in plays(view):
            self.known[seat] |= BIT[card]
        seen = int(self.known.sum())
        self.unseen = [card for card in DECK if not BIT[card] & seen]
        self.bits = np.array([BIT[card] for card in self.unseen], np.int64)
        self.odds = np.ones((len(self.unseen), KUPON + 1))
        self._condition_on_announcer()
        self._condition_on_draws()
        self._condition_on_obligations()

    def determinize(self, size: int, rng: np.random.Generator) -> Openings:
        """Deals that fit all that the seat knows, with the played cards back in the hands."""
        if np.bitwise_count(self.known[self.seat]) < HAND_SIZE:
            # It has seen its first cards, and nothing has happened yet.
            dealt = deal_around(self.known[[self.seat]].repeat(size), rng)
            return self._openings(dealt[np.argsort([self.seat, *self.others, KUPON])])
        places = [*self.others, KUPON]
        sizes = np.array([HAND_SIZE, HAND_SIZE, KUPON_SIZE]) - np.bitwise_count(self.known[places])
        cards = self.known[:, None].repeat(size, 1)
        cards[places] |= _sample_hands(
            self.bits, self.odds[:, places], sizes, rng.random((len(self.bits), size))
        )
        deals = self._openings(cards)
        if deals.announcer != self.seat and Started(deals.announcer) in self.view.events:
            self._rebury(deals, rng)
        return deals

    def _rebury(self, deals: Openings, rng: np.random.Generator) -> None:
        """Redo some deals' discards sensibly: that makes voids, which odds per card cannot."""
        chosen = np.flatnonzero(rng.random(len(deals.kupon)) < _CAREFUL)
        keep = self.known[deals.announcer] | self.bits[self.odds[:, KUPON] == 0].sum()
        shed = self.bits[self.odds[:, deals.announcer] == 0].sum()
        noise = rng.standard_normal((KUPON_SIZE + 1, len(chosen), len(SUITS)), np.float32)
        if len(chosen):
            careful = deals.select(chosen)
            careful.rebury(shipped().evaluator, int(keep), int(shed), _EVALUATION_NOISE * noise)
            deals.hands[:, chosen], deals.kupon[chosen] = careful.hands, careful.kupon

    def _openings(self, cards: Ints) -> Openings:
        standings = self.view.standings
        contract = standings.contract or Announcement.NO_TRUMP
        return Openings(standings.rules, contract, standings.announcer, cards[:KUPON], cards[KUPON])

    def _condition_on_announcer(self) -> None:
        standings, trump = self.view.standings, self.view.trump
        announcer = standings.announcer
        if announcer == self.seat:
            return
        rules, used = standings.rules, standings.used(announcer)
        passed_over = sum(
            each.trump is not trump and (rules.repeat or each not in used)
            for each in SUIT_CONTRACTS
        )
        has_buried = Started(announcer) in self.view.events
        # A choice made on the first cards says less about the whole hand.
        signs = passed_over * (rules.announce_on / HAND_SIZE) ** 0.5 + 2 * has_buried
        buried_odds = _BURIED_ODDS_IN_MISERE if is_misere(self.view) else _BURIED_ODDS
        for card, odds in zip(self.unseen, self.odds, strict=True):
            if card.suit is trump:
                odds[announcer] *= 1 + _TRUMP_ODDS_PER_SUIT_LEFT * signs
            if has_buried:
                odds[KUPON] *= buried_odds[ACE - card.rank]
                odds[KUPON] *= _BURIED_TRUMP_ODDS if card.suit is trump else 1

    def _condition_on_draws(self) -> None:
        events = self.view.events
        barred = None if self.view.standings.rules.draw_early else self.view.trump
        may_be_drawn = self.bits & suit_mask(barred) == 0
        drawn = np.array([_DRAWN_ODDS[ACE - card.rank] for card in self.unseen]) ** may_be_drawn
        for index, event in enumerate(events):
            if not isinstance(event, Drew):
                continue
            if event.exchange is None:
                self.odds[:, event.seat] *= drawn
                self.odds[:, event.source] /= drawn
                continue
            later = events[index + 1 :]
            traded = any(isinstance(each, Drew) and not each.exchange for each in later)
            buried = any(Started(seat) in later for seat in self.others)
            self._condition_on_own_draw(event, traded=traded, buried=buried)

    def _condition_on_own_draw(self, drew: Drew, *, traded: bool, buried: bool) -> None:
        """Use what the seat's own draw showed. Later draws or a kupon make it less certain."""
        assert drew.exchange
        given, received = drew.exchange
        if drew.seat == self.seat:
            other, held, lacking = drew.source, given, -BIT[received]
        else:
            other, held, lacking = drew.seat, received, BIT[given] - 1
        exchanged = buried and (traded or other == self.view.standings.announcer)
        lacks = self.bits & lacking & suit_mask(given.suit) != 0
        self.odds[lacks, other] *= _MOVED_ON_ODDS * (traded or exchanged)
        if exchanged and not traded and self.view.standings.rules.is_blind:
            self.odds[lacks, KUPON] = 0  # a blind burier can lay away only what it held
        # A card that came back to this seat says nothing of where it went afterwards.
        if held in self.unseen and not (drew.seat == self.seat and drew.exchange.came_back):
            odds = self.odds[self.unseen.index(held)]
            odds[self.others], odds[KUPON] = _MOVED_ON_ODDS * traded, 0.5 * exchanged
            odds[other] = 1

    def _condition_on_obligations(self) -> None:
        """Replay the tricks for each unseen card, to see whose plays it would have forbidden."""
        dealt = self._openings(self.known[:, None].repeat(len(self.bits), 1))
        games = Games.begin(dealt.rules, dealt.contract, dealt.announcer, dealt.hands, dealt.kupon)
        for seat, card in plays(self.view):
            cards = np.full_like(self.bits, BIT[card])
            self.odds[games.legal(cards | self.bits) & cards == 0, seat] = 0
            games.play(cards)


def _sample_hands(bits: Ints, odds: Floats, sizes: Ints, uniforms: Floats) -> Ints:
    """Deal the cards to three places, each deal as likely as the product of its odds.

    `ways[i, a, b]` sums that product over all deals of the cards from `i` on that put `a - 1`
    in the first place and `b - 1` in the second. So no deal runs into a dead end.
    """
    ways = np.zeros((len(bits) + 1, sizes[0] + 2, sizes[1] + 2))
    ways[-1, 1, 1] = 1
    first, second = np.zeros_like(ways), np.zeros_like(ways)
    for index in reversed(range(len(bits))):
        rest = ways[index + 1]
        first[index, 1:] = odds[index, 0] * rest[:-1]
        second[index] = first[index]
        second[index, :, 1:] += odds[index, 1] * rest[:, :-1]
        ways[index] = second[index] + odds[index, 2] * rest

    shares = np.zeros((3, uniforms.shape[1]), np.int64)
    room = np.full(uniforms.shape[1], ways[0].size - 1)
    for index, bit in enumerate(bits):
        point = uniforms[index] * ways[index].take(room)
        to_first = point < first[index].take(room)
        to_second = (point < second[index].take(room)) ^ to_first
        shares[0] |= bit * to_first
        shares[1] |= bit * to_second
        room -= ways.shape[2] * to_first + to_second
    shares[2] = bits.sum() ^ shares[0] ^ shares[1]
    return shares
