"""All that one seat has seen of a deal, as the belief network's binary features.

The learnt weights go by the order of these features: after a change, train them again.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from matches.rules import Announcement, MustBeat, Standings
from matches.rules.cards import HAND_SIZE, RANKS
from matches.rules.seats import SEATS, seat_after

from .bits import (
    ALL_CARDS,
    SUIT_ONES,
    SUITS,
    Flags,
    Ints,
    highest_by_suit,
    join_suits,
    lowest,
    split_suits,
    suit_mask,
    whole_suits,
)
from .games import Games, Mode
from .opening import Drawn

CARD_FEATURES = 163
SUIT_FEATURES = 282

_RANKS = np.arange(len(RANKS), dtype=np.uint16)
_LEADS, _NOT_FOLLOWING = slice(3), slice(7, None)  # of the situations in `_read_plays`


class Played(NamedTuple):
    """One card of each deal, and the table as it was when the card was chosen."""

    cards: Ints
    seats: Ints
    led: Ints
    beaters: Ints
    live: Ints
    ruled_out: Ints

    @classmethod
    def of(cls, games: Games, cards: Ints) -> "Played":
        return cls(cards, games.turn, games.led, games.beaters, games.live, games.ruled_out(cards))


class History(NamedTuple):
    """The moves so far in several deals. In `opening`, `None` is the exchange with the kupon."""

    standings: Standings
    opening: Sequence[Drawn | None]
    plays: Sequence[Played]


class Evidence(NamedTuple):
    """The first axis of each array is the position. Places are those of `Layouts`."""

    unseen: Ints
    sizes: Ints  # by place: its unseen cards
    possible: Ints  # by place: the unseen cards that it may hold
    card_masks: Ints  # each gives one feature of every card
    by_suit: Flags

    def unseen_cards(self) -> tuple[Ints, Ints, Flags]:
        """For each unseen card: its row, which is `4 × position + suit`, its rank, its features."""
        unseen = split_suits(self.unseen).ravel()
        rows, ranks = np.nonzero(unseen[:, None] >> _RANKS & 1)
        masks = split_suits(self.card_masks).swapaxes(1, 2).reshape(len(unseen), -1)
        return rows, ranks, masks[rows] & (1 << _RANKS)[ranks, None] != 0


def gather(history: History, seat: int, own: Ints) -> Evidence:
    """`own` is the seat's hand, with the kupon if it has seen it. Others' draws are not read."""
    standings, size = history.standings, len(own)
    stacked = np.array(history.plays, np.int64).reshape(-1, len(Played._fields), size)
    plays = Played(*stacked.swapaxes(0, 1))
    # By seat (the two opponents first), play and position.
    is_by = plays.seats == np.array([seat_after(seat, step + 1) for step in SEATS])[:, None, None]
    played, live = _union(plays.cards * is_by), ALL_CARDS ^ _union(plays.cards)
    unseen, trumps = live & ~own, suit_mask(standings.trump)
    in_hands = HAND_SIZE - is_by[:2].sum(1)
    sizes = np.vstack((in_hands, np.bitwise_count(unseen) - in_hands.sum(0)))

    possible, from_draws, draw_counts = _read_opening(history, seat, size)
    possible[:2] &= ~_union(plays.ruled_out * is_by[:2])
    possible &= unseen * (sizes > 0)
    cards, *_, masters = from_play = _read_plays(plays, is_by[:2], trumps)
    top_cards = _from_the_top(live, 6)

    card_masks = (
        *np.moveaxis(from_play[1:], 0, 2).reshape(-1, size),
        *from_draws,
        *possible,
        *(np.full(size, SUIT_ONES << rank) for rank in range(len(RANKS))),
        *top_cards,
        *_from_the_top(unseen, 4),
        *join_suits(lowest(split_suits(np.array((live, unseen))))),
        own >> 1,
        own << 1,
        np.full(size, trumps),
    )
    remaining = standings.remaining(standings.announcer)
    on_table = plays.cards[len(plays.cards) // len(SEATS) * len(SEATS) :]
    by_suit = (
        _each_card((own, *played[:2], *_union(cards[:, _LEADS]))),
        _each_card((unseen, *_union(cards[:, _NOT_FOLLOWING]))),
        _at_least(cards.reshape(-1, size), 2),
        _at_least((cards & masters).reshape(-1, size), 1),
        _at_least((unseen, *possible[:2]), 9),
        _at_least((own, *played), 5),
        _at_least(from_draws[:4], 2),
        _at_least(top_cards[:4] & unseen, 1),
        _at_least([_union(on_table[:1])], 1),
        np.array([[suit is standings.trump, Announcement(suit) in remaining] for suit in SUITS]),
        is_by[:, -1:].any(1).T[:, None],
        np.array(_about_the_deal(history, seat, remaining, draw_counts)),
    )
    spread = [np.broadcast_to(each, (size, len(SUITS), each.shape[-1])) for each in by_suit]
    masks = np.array(card_masks).T.copy()
    return Evidence(unseen, sizes.T, possible.T, masks, np.concatenate(spread, -1))


def _read_plays(plays: Played, is_by: Flags, trumps: int) -> Ints:
    """The cards that an opponent's plays have a bearing on, such as those below a discard.

    The axes are the cards' relation to the play, the opponent, its situation and the position.
    The first relation is the played card itself, and the last the masters at that time.
    """
    cards, live = plays.cards, plays.live
    place = np.arange(len(cards))[:, None] % len(SEATS)
    suits = whole_suits(cards)
    leads, takes = place == 0, cards & plays.beaters != 0
    follows = ~leads & (suits == plays.led)
    is_void = ~leads & ~follows
    lead_number = (leads & is_by).cumsum(1).clip(max=3)
    discard_number = (is_void & ~takes & is_by).cumsum(1).clip(max=2)
    situations = (
        *(leads & (lead_number == number) for number in (1, 2, 3)),
        *(follows & (place == at) & (takes == wins) for at in (1, 2) for wins in (False, True)),
        is_void & takes,
        *(is_void & ~takes & (discard_number == number) for number in (1, 2)),
    )
    lower, higher = suits & cards - 1, suits & -(cards << 1)
    masters = highest_by_suit(live)
    could_win = plays.beaters & np.where(follows, suits, trumps)
    relations = np.array(
        (
            cards,
            lower,
            higher,
            highest_by_suit(lower & live),
            lowest(higher & live),
            np.where(leads, highest_by_suit(live ^ masters), could_win),
            np.where(follows, masters & suits, masters),
        )
    )
    chosen = np.stack([each & is_by for each in situations], 1)
    return _union(relations[:, None, None] * chosen)


def _read_opening(history: History, seat: int, size: int) -> tuple[Ints, Ints, Ints]:
    """Where each card may still be, what the seat's own draws showed, and who drew how often."""
    standings, rules = history.standings, history.standings.rules
    place_of = {seat_after(seat, step + 1): step for step in SEATS}  # the seat's own comes last
    possible = np.full((len(SEATS) + 1, size), ALL_CARDS)  # then the kupon
    # Each by role in the draw (drawer, source), place and position.
    gave, got, lacks = np.zeros((3, 2, len(SEATS), size), np.int64)
    draws = np.zeros((len(SEATS), len(SEATS)), np.int64)
    for step in history.opening:
        if step is None:
            announcer = place_of[standings.announcer]
            if standings.announcer != seat:
                held, either = possible[announcer].copy(), possible[announcer] | possible[-1]
                possible[[announcer, -1]] = either, held if rules.is_blind else either
            continue
        by, source = place_of[step.by], place_of[step.source]
        draws[by, source] += 1
        if seat not in (step.by, step.source):
            may_move = ~suit_mask(None if rules.draw_early else standings.trump)
            possible[:2] |= possible[1::-1] & may_move
            continue
        given, received, suit = step.given, step.received, whole_suits(step.given)
        below, above = suit & given - 1, suit & -(received << 1)
        possible &= ~(given | received)
        possible[by] = possible[by] & ~below | received
        possible[source] = possible[source] & ~above | given & ~received
        gave[0, by] |= given
        got[0, by] |= received
        lacks[0, by] |= below
        got[1, source] |= given & ~received
        gave[1, source] |= received
        lacks[1, source] |= above
    shown = np.array((gave, got, lacks))[:, :, :2].reshape(-1, size)
    return possible[[0, 1, -1]], shown, draws


def _about_the_deal(
    history: History, seat: int, remaining: Sequence[Announcement], draws: Ints
) -> list[bool]:
    standings, rules, played = history.standings, history.standings.rules, len(history.plays)
    mode = Mode.of(standings.contract) if standings.contract else None
    return [
        True,
        *(mode is each for each in Mode),
        *(standings.announcer == seat_after(seat, step) for step in SEATS),
        *(each in remaining for each in Announcement if not each.trump),
        any(step is None for step in history.opening),
        rules.must_trump,
        rules.must_beat is not MustBeat.NEVER,
        rules.must_beat is MustBeat.ALWAYS,
        rules.is_blind,
        rules.announce_on < HAND_SIZE,
        rules.draw_first or rules.draw_early,
        rules.draw_early,
        rules.leader_for(seat) == seat,
        *(played % len(SEATS) == place for place in (1, 2)),
        *(played >= count for count in (1, 4, 8, 13, 19, 25, 31, 37)),
        *(draws[pair] >= count for pair in permutations(SEATS, 2) for count in (1, 2, 3, 5)),
    ]


def _union(masks: Ints) -> Ints:
    """Over the axis before the positions."""
    union: Ints = np.bitwise_or.reduce(masks, -2)
    return union


def _from_the_top(cards: Ints, count: int) -> Ints:
    """The highest card of each suit, then the second, and so on."""
    found = []
    for _ in range(count):
        found.append(highest_by_suit(cards))
        cards = cards ^ found[-1]
    return np.array(found)


def _by_position(masks: Iterable[Any]) -> Ints:
    """By position, suit and mask, with an axis to spare."""
    return split_suits(np.array(masks, order="C")).transpose(1, 2, 0)[..., None]


def _each_card(masks: Iterable[Any]) -> Flags:
    bits: Flags = _by_position(masks) >> _RANKS & 1 != 0
    return bits.reshape(*bits.shape[:2], -1)


def _at_least(masks: Iterable[Any], most: int) -> Flags:
    """Whether each mask has at least one card of the suit, at least two, and so on."""
    bits: Flags = np.bitwise_count(_by_position(masks)) > np.arange(most, dtype=np.uint8)
    return bits.reshape(*bits.shape[:2], -1)
