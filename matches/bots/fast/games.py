"""The fast copy of the rules of play. Tests hold it to `matches.rules`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

import numpy as np

from matches.rules import Announcement, HouseRules, MustBeat, Suit
from matches.rules.cards import RANKS
from matches.rules.seats import SEATS
from matches.rules.standings import TRICKS_IN_DEAL

from .bits import (
    ALL_CARDS,
    SUIT_ONES,
    SUITS,
    Flags,
    Ints,
    either,
    join_suits,
    split_suits,
    suit_mask,
    whole_suits,
)

CARDS_IN_PLAY = TRICKS_IN_DEAL * len(SEATS)
HAS_LED = SUIT_ONES << len(RANKS)  # a spare bit of each suit

_NEXT_SEAT = np.array([1, 2, 0])


class Mode(IntEnum):
    """The kinds of contract that are learnt apart."""

    TRUMPS = 0
    NO_TRUMP = 1
    MISERE = 2

    @classmethod
    def of(cls, contract: Announcement) -> "Mode":
        if contract.trump:
            return cls.TRUMPS
        return cls.MISERE if contract is Announcement.MISERE else cls.NO_TRUMP


@dataclass
class Games:
    """Deals with one contract, all at the same card. The last axis of each array is the deal."""

    rules: HouseRules
    contract: Announcement
    announcer: int
    played: int
    hands: Ints  # by seat
    voids: Ints  # by seat: the suits that it has failed to follow
    tells: Ints  # by seat: the cards that its play suggests it lacks, and `HAS_LED`
    won: Ints  # by seat
    imitates: Flags  # by seat: whether it follows the imitation policy
    kupon: Ints
    live: Ints  # every card not yet played, the kupon included
    turn: Ints
    led: Ints  # the whole suit
    beaters: Ints  # the cards that would take the trick over
    holder: Ints  # the seat that holds the trick so far

    @classmethod
    def begin(
        cls, rules: HouseRules, contract: Announcement, announcer: int, hands: Ints, kupon: Ints
    ) -> Self:
        return cls(
            rules,
            contract,
            announcer,
            played=0,
            hands=hands.copy(),
            voids=np.zeros(hands.shape, np.int64),
            tells=np.zeros(hands.shape, np.int64),
            won=np.zeros(hands.shape, np.int8),
            imitates=np.zeros(hands.shape, bool),
            kupon=kupon,
            live=np.full_like(kupon, ALL_CARDS),
            turn=np.full_like(kupon, rules.leader_for(announcer)),
            led=np.zeros_like(kupon),
            beaters=np.full_like(kupon, ALL_CARDS),
            holder=np.full_like(kupon, announcer),
        )

    @classmethod
    def joined(cls, batches: Sequence[Self]) -> Self:
        """Batches before the first lead, as one. Suits are renamed to make their trumps agree."""
        first = batches[0]

        def renamed(masks: Ints, trump: Suit | None) -> Ints:
            shift = SUITS.index(first.trump) - SUITS.index(trump) if trump and first.trump else 0
            return join_suits(np.roll(split_suits(masks), shift, -1))

        hands = np.hstack([renamed(each.hands, each.trump) for each in batches])
        kupon = np.hstack([renamed(each.kupon, each.trump) for each in batches])
        return cls.begin(first.rules, first.contract, first.announcer, hands, kupon)

    def __len__(self) -> int:
        return len(self.turn)

    @property
    def trump(self) -> Suit | None:
        return self.contract.trump

    @property
    def mode(self) -> Mode:
        return Mode.of(self.contract)

    @property
    def is_misere(self) -> bool:
        return self.contract is Announcement.MISERE

    @property
    def over(self) -> bool:
        return self.played == CARDS_IN_PLAY

    @property
    def cards_in_trick(self) -> int:
        return self.played % len(SEATS)

    @property
    def tricks_left(self) -> int:
        return TRICKS_IN_DEAL - self.played // len(SEATS)

    def gains(self, seat: int) -> Ints:
        """At the end, the score but for a constant: tricks taken, or in misère tricks avoided."""
        gains: Ints = TRICKS_IN_DEAL - self.won[seat] if self.is_misere else self.won[seat]
        return gains

    def select(self, index: Ints) -> Self:
        """Copies of some of the deals, in any order and any number."""
        arrays = {name: value for name, value in vars(self).items() if hasattr(value, "take")}
        return replace(self, **{name: value.take(index, -1) for name, value in arrays.items()})

    def at(self, seats: Ints) -> Ints:
        """Where one seat of each deal is found in a flattened array by seat."""
        return seats * seats.size + np.arange(seats.size)

    def hand(self) -> Ints:
        return self.hands.take(self.at(self.turn))

    def unseen(self, hand: Ints) -> Ints:
        """What the seat on turn, holding `hand`, has not seen."""
        unseen: Ints = self.live ^ hand ^ self.kupon * (self.turn == self.announcer)
        return unseen

    def legal(self, hand: Ints) -> Ints:
        if not self.cards_in_trick:
            return hand
        bound: Ints = hand & self.led
        if self.rules.must_trump:
            bound = either(bound, hand & suit_mask(self.trump))
        if self.rules.must_beat is not MustBeat.NEVER:
            bound = either(bound & self._compulsory_beaters, bound)
        return either(bound, hand)

    def ruled_out(self, cards: Ints) -> Ints:
        """What a seat that may play these cards cannot hold."""
        if not self.cards_in_trick:
            return np.zeros_like(cards)
        suits, trumps = whole_suits(cards), suit_mask(self.trump) * self.rules.must_trump
        bound = self.led | trumps * (suits != self.led)
        ruled_out: Ints = bound & (~suits | self._compulsory_beaters * (cards & self.beaters == 0))
        return ruled_out

    @property
    def _compulsory_beaters(self) -> Ints:
        """The cards that a seat must prefer to the rest of their suit."""
        binding = {MustBeat.ALWAYS: ALL_CARDS, MustBeat.TRUMPS: suit_mask(self.trump)}
        return self.beaters & binding.get(self.rules.must_beat, 0)

    def are_equal(self, cards: Ints, played: Ints) -> Ints:
        """Whether the seat on turn could play each card for the played one, and change nothing."""
        between = np.abs(cards - played)
        same_suit = cards & whole_suits(played) != 0
        equal: Ints = same_suit & (between & self.unseen(self.hand()) == 0)
        if self.cards_in_trick:
            equal &= (cards & self.beaters == 0) == (played & self.beaters == 0)
        return equal

    def play(self, cards: Ints) -> None:
        at, suits = self.at(self.turn), whole_suits(cards)
        self.hands.reshape(-1)[at] ^= cards
        self.live = self.live ^ cards
        beaters = suits & -(cards << 1) | suit_mask(self.trump) & ~suits
        if self.cards_in_trick:
            self.voids.reshape(-1)[at] |= self.led & ~suits
            takes = (cards & self.beaters) != 0
            self.tells.reshape(-1)[at] |= self.led & ~suits | self._better_than(cards, suits, takes)
            self.beaters = self.beaters ^ (self.beaters ^ beaters) * takes
            self.holder = self.holder + (self.turn - self.holder) * takes
        else:
            self.tells.reshape(-1)[at] |= suits << 1 & HAS_LED
            self.led, self.beaters, self.holder = suits, beaters, self.turn
        self.played += 1
        if self.cards_in_trick:
            self.turn = seats_after(self.turn)
        else:
            self.won.reshape(-1)[self.at(self.holder)] += 1
            self.turn = self.holder

    def _better_than(self, cards: Ints, suits: Ints, takes: Flags) -> Ints:
        """The cards that a follower would usually have played in place of these."""
        ducking, lower = suits & ~self.beaters, suits & cards - 1
        if self.is_misere:
            return np.where(takes, ducking, ducking & ~lower)
        if self.cards_in_trick == 1:
            return np.where(takes, 0, lower)
        missed = np.where(suits == self.led, self.beaters & suits, self.beaters)
        return np.where(takes, lower & self.beaters, lower | missed)


def seats_after(seats: Ints) -> Ints:
    return _NEXT_SEAT.take(seats)
