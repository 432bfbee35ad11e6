"""Facts that speak against one card, or for another."""

from collections.abc import Iterator

from matches.bots.heuristics import is_misere
from matches.bots.layouts import could_hold, could_trump
from matches.bots.memory import Memory, winners
from matches.rules import Card, SeatView

from .kinds import Contrast, Why

_MOST_GUARDS = 2
_LONG_SUIT = 4


def between(view: SeatView, worse: Card, better: Card) -> Iterator[Contrast]:
    facts = _in_misere if is_misere(view) else _following if view.trick.cards else _leading
    return facts(Memory(view), worse, better)


def _following(memory: Memory, worse: Card, better: Card) -> Iterator[Contrast]:
    view, is_last = memory.view, not memory.still_to_play
    winning, led = winners(view), view.trick.cards[0].suit
    is_dearer = worse.suit is better.suit and worse > better
    if worse in winning:
        if worse.suit is led:
            yield from _ruffs_of(memory, worse, better)
        if better in winning and is_last and is_dearer:
            yield Contrast(Why.WINS_CHEAPER, better, worse)
        if better in winning and better.suit is led and memory.is_master(better):
            yield from _beaters_of(memory, worse)
        if better not in winning and worse.suit is led:
            yield from _beaters_of(memory, worse)
    elif better in winning:
        if is_last:
            yield Contrast(Why.SURE_TRICK, better, worse)
        if better.suit is not led:
            yield Contrast(Why.MISSED_RUFF, better, suit=led)
        if memory.is_master(better):
            yield Contrast(Why.MASTER_UNPLAYED, better, suit=led)
    else:
        if memory.is_master(worse) and not memory.is_master(better):
            yield Contrast(Why.THROWS_MASTER, worse, suit=worse.suit)
        if is_dearer:
            yield Contrast(Why.LOSES_EITHER_WAY, better, worse)
        if worse.suit is not better.suit:
            yield from _bared_honours(memory, worse)
            yield from _voids(memory, better)


def _leading(memory: Memory, worse: Card, better: Card) -> Iterator[Contrast]:
    trump = memory.view.trump
    yield from _ruffs_of(memory, worse, better)
    if better.suit is trump and worse.suit is not trump and memory.is_master(better):
        if any(could_trump(memory, seat) for seat in memory.still_to_play):
            yield Contrast(Why.DRAWS_TRUMPS, better)
    elif memory.is_master(better) and not memory.may_be_ruffed(better.suit):
        yield from _beaters_of(memory, worse)
    if worse.suit is better.suit:
        return
    if not memory.is_master(better):
        for seat in _ruffers(memory, better):
            yield Contrast(Why.FORCES_TRUMP, better, suit=better.suit, seat=seat)
    yield from _voids(memory, better)
    length = len(memory.held(better.suit))
    is_long = length >= max(_LONG_SUIT, len(memory.held(worse.suit)))
    if is_long and better.suit is not trump and any(_beaters_of(memory, better)):
        yield Contrast(Why.SETS_UP_SUIT, better, suit=better.suit, count=length)
    best = memory.held(worse.suit)[-1]
    above = [card for card in memory.out(worse.suit) if card > best]
    if len(above) == 1 and _may_be_played(memory, above[0]):
        yield Contrast(Why.LEADS_FROM_HONOUR, best, above[0], worse.suit)


def _in_misere(memory: Memory, worse: Card, better: Card) -> Iterator[Contrast]:
    view = memory.view
    if not view.trick.cards:
        if memory.is_master(worse) and not memory.is_master(better):
            yield Contrast(Why.CANNOT_LOSE, worse)
        return
    winning = winners(view)
    if worse in winning and better not in winning:
        yield Contrast(Why.OVERTAKES, worse, view.trick.best(None))
    if better.rank > worse.rank and better not in winning:
        yield Contrast(Why.SHEDS_HIGHER, better, worse)
    if better > worse and worse in winning and not memory.still_to_play:
        yield Contrast(Why.WINS_EITHER_WAY, better, worse)


def _ruffers(memory: Memory, card: Card) -> list[int]:
    """Those still to play who have shown out of its suit, and not out of trumps."""
    trump = memory.view.trump
    if card.suit is trump:
        return []
    void = (seat for seat in memory.still_to_play if (seat, card.suit) in memory.voids)
    return [seat for seat in void if could_trump(memory, seat)]


def _ruffs_of(memory: Memory, worse: Card, better: Card) -> Iterator[Contrast]:
    if not _ruffers(memory, better) or (worse.suit is better.suit and worse > better):
        for seat in _ruffers(memory, worse):
            yield Contrast(Why.MAY_BE_RUFFED, worse, suit=worse.suit, seat=seat)


def _beaters_of(memory: Memory, card: Card) -> Iterator[Contrast]:
    for higher in reversed(memory.out(card.suit)):
        if higher > card and _may_be_played(memory, higher):
            yield Contrast(Why.MAY_BE_BEATEN, card, higher)


def _bared_honours(memory: Memory, thrown: Card) -> Iterator[Contrast]:
    """An honour needs a small card to spare for each card above it."""
    *guards, honour = memory.held(thrown.suit)
    above = [card for card in memory.out(thrown.suit) if card > honour]
    if thrown in guards and len(guards) == len(above) <= _MOST_GUARDS:
        yield Contrast(Why.BARES_HONOUR, thrown, honour)


def _voids(memory: Memory, card: Card) -> Iterator[Contrast]:
    trump = memory.view.trump
    is_singleton = card.suit is not trump and memory.held(card.suit) == (card,)
    if is_singleton and memory.held(trump) and memory.out(card.suit):
        yield Contrast(Why.LEAVES_VOID, card, suit=card.suit)


def _may_be_played(memory: Memory, card: Card) -> bool:
    """Whether an opponent may still play the card to this trick, as far as the seat knows."""
    view = memory.view
    holders = {seat for seat in memory.still_to_play if could_hold(memory, seat, card)}
    for draw in view.draws:
        if not (trade := draw.trade_for(view.seat)) or trade.got.suit is not card.suit:
            continue
        partner = draw.source if draw.seat == view.seat else draw.seat
        if card == trade.lost:
            holders &= {partner}
        elif card > trade.got if draw.seat == view.seat else card < trade.got:
            holders.discard(partner)
    return bool(holders)
