"""Certain losses in the last three tricks. It goes by `matches.rules`, not by the bots' own search.

In each layout that fits a seat's view, a card has a worst and a best result, as the opponents
continue. It is a certain loss if another card is never lower in either, and somewhere higher.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from matches.bots import Level
from matches.rules import Announcement, Card, Deal, Dealt, HouseRules, Play, SeatView, Standings
from matches.rules.cards import DECK, Cards, format_cards
from matches.rules.seats import SEATS, BySeat, by_seat
from matches.rules.tricks import Trick, playable

from .players import bot

AUDITED_TRICKS = 3


class AuditResult(NamedTuple):
    number: int
    choices: int
    losses: list[str]


@dataclass(frozen=True)
class Audit:
    """First deals, where only the score matters. Club bots play them up to the audited tricks."""

    player: str
    seed: int = 0

    def play(self, number: int) -> AuditResult:
        rng, choices, losses = Random(f"audit {self.seed} {number}"), 0, []
        standings = Standings().announce(Announcement.PAS)  # so that every deal is played
        deal = Deal.begin(standings, Dealt.shuffled(rng))
        while deal.turn is not None:
            view = deal.view(deal.turn)
            is_audited = len(view.hand) <= AUDITED_TRICKS
            move = bot(self.player if is_audited else Level.CLUB)(deal, rng.getrandbits(32))
            if is_audited and len(view.playable) > 1:
                assert isinstance(move, Play)
                choices += 1
                if better := surely_better(view, move.card):
                    losses.append(f"{move.card} from {format_cards(view.hand)}, not {better}")
            deal = deal.apply(move)
        return AuditResult(number, choices, losses)


def surely_better(view: SeatView, card: Card) -> Card | None:
    """A card that makes `card` a certain loss, in a deal without draws."""
    standings, seat = view.standings, view.trick.turn
    assert standings.contract
    judge = _Judge(standings.rules, standings.contract, seat)
    rivals, ahead = set(view.playable) - {card}, set()
    for hands in _layouts(view):
        worst, best = judge.after(hands, view.trick, card)
        for rival in tuple(rivals):
            low, high = judge.after(hands, view.trick, rival)
            if low < worst or high < best:
                rivals.remove(rival)
            elif (low, high) != (worst, best):
                ahead.add(rival)
        if not rivals:
            break
    return min(rivals & ahead, default=None)


class _Judge(NamedTuple):
    rules: HouseRules
    contract: Announcement
    seat: int

    def after(self, hands: BySeat[Cards], trick: Trick, card: Card) -> tuple[int, int]:
        """The worst and the best that the rest of the deal adds to the seat's score."""
        hands = by_seat(tuple(each for each in hand if each != card) for hand in hands)
        trick = Trick(trick.leader, (*trick.cards, card))
        if not trick.complete:
            return _on_turn(self, hands, trick)
        winner = trick.winner(self.contract.trump)
        worst, best = _on_turn(self, hands, Trick(winner)) if hands[winner] else (0, 0)
        gain = self.contract.sign * (winner == self.seat)
        return worst + gain, best + gain


@lru_cache(maxsize=50_000)
def _on_turn(judge: _Judge, hands: BySeat[Cards], trick: Trick) -> tuple[int, int]:
    cards = playable(hands[trick.turn], trick, judge.contract.trump, judge.rules)
    worst, best = zip(*(judge.after(hands, trick, card) for card in cards), strict=True)
    return (max if trick.turn == judge.seat else min)(worst), max(best)


def _layouts(view: SeatView) -> Iterator[BySeat[Cards]]:
    """The layouts that fit the view. Of those that differ only in the kupon's cards, one."""
    seat, table, found = view.trick.turn, dict(view.trick.plays), set()
    seen = {*view.hand, *view.kupon, *view.played}
    first, second = others = [each for each in SEATS if each != seat]
    possible = {s: [c for c in DECK if c not in seen and _fits(view, s, c)] for s in others}
    sizes = {each: len(view.hand) - (each in table) for each in others}
    for one in combinations(possible[first], sizes[first]):
        for other in combinations([c for c in possible[second] if c not in one], sizes[second]):
            hands = {seat: view.hand, first: one, second: other}
            holders = {card: by for by, hand in hands.items() for card in hand}
            holders |= {card: len(SEATS) + by for by, card in table.items()}
            order = tuple((card.suit, holders[card]) for card in sorted(holders))
            if order not in found:
                found.add(order)
                yield by_seat(hands[each] for each in SEATS)


def _fits(view: SeatView, seat: int, card: Card) -> bool:
    rules = view.standings.rules
    return all(
        played in playable((played, card), Trick(leader, cards[:step]), view.trump, rules)
        for leader, cards in (*view.tricks, view.trick)
        for step, (by, played) in enumerate(Trick(leader, cards).plays)
        if by == seat
    )
