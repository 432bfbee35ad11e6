"""Whole deals between players of every level, and what each seat has seen along the way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

import numpy as np

from matches.arena.starts import made_up_standings
from matches.bots.expert.planning import continuation_value
from matches.bots.fast.bits import Flags, Floats, Ints
from matches.bots.fast.evidence import Evidence, History, Played, gather
from matches.bots.fast.games import CARDS_IN_PLAY, Games
from matches.bots.fast.opening import Drawn, HandEvaluator, Openings
from matches.bots.heuristics import candidate_announcements, candidate_contracts
from matches.rules import Announcement, Contracts, Entitlement, Game, MustBeat, Standings
from matches.rules.cards import HAND_SIZE
from matches.rules.seats import SEATS, seat_after

from .deals import shuffled
from .opponents import SHARES, STYLES, Opponents

DEALS_PER_TABLE = 256

_GAMES = {Game.BATAK: 10, Game.POLISH: 4}  # how often each is played
_GAMES |= {game: 1 for game in Game if game not in _GAMES}
_HANDS_TO_CALL_ON = 4  # times as many as are played: only those with one contract are kept
_MORE_MISERE = 3  # it is rare, and has to be learnt all the same
_SIX_CARD_NOISE = 1.4  # tricks: as much as the other ten cards change a contract's worth
_CALL_NOISE = 2  # times a style's noise
# A network that never met these would trust a poor call, and play badly against a newcomer.
_CALLS_BY_LOT = 0.15
_LEAVES_THE_KUPON = (0.03, 0.8)  # the chance after a considered call, and after one by lot
_VIEWS_OF_PLAY = 8
_VIEWS_OF_OPENING = 0.2  # for each of its steps


class Example(NamedTuple):
    evidence: Evidence
    truth: Ints  # by position and place

    def select(self, index: Ints | slice) -> "Example":
        return Example(Evidence._make(each[index] for each in self.evidence), self.truth[index])


@dataclass(frozen=True)
class NoisyEvaluator(HandEvaluator):
    exact: HandEvaluator
    noise: Floats  # by deal
    rng: np.random.Generator

    def by_suit(self, held: Ints, contract: Announcement, announces: bool) -> Floats:
        errors = self.rng.standard_normal(held.shape, np.float32) * self.noise[:, None]
        gains: Floats = self.exact.by_suit(held, contract, announces) + errors
        return gains


@dataclass
class Table:
    """Many deals with the same standings and contract, each between its own three players."""

    opponents: Opponents
    evaluator: HandEvaluator
    continuation: Floats
    rng: np.random.Generator
    opening: list[Drawn | None] = field(default_factory=list)
    plays: list[Played] = field(default_factory=list)

    def examples(self) -> Iterator[Example]:
        self.standings = standings = _random_standings(self.rng)
        rules, size = standings.rules, _HANDS_TO_CALL_ON * DEALS_PER_TABLE
        *hands, kupon = shuffled(size, self.rng)
        self.deals = Openings(
            rules, Announcement.NO_TRUMP, standings.announcer, np.array(hands), kupon
        )
        self.styles = self.rng.choice(len(STYLES), (len(SEATS), size), p=SHARES)
        if rules.draw_early:
            yield from self._draw(standings.draws)
        by_lot = self._announce()
        owed = () if rules.draw_early else self.standings.draws
        yield from self._views_of_opening()
        yield from self._draw(owed if rules.draw_first else ())
        if not rules.is_blind and self.opening:
            yield from self._views_of_opening(standings.announcer, sees_kupon=True)
        self._exchange(by_lot)
        yield from self._views_of_opening()
        yield from self._draw(() if rules.draw_first else owed)
        yield from self._play(self.deals.finish(self.evaluator, (), exchange=False))

    def _announce(self) -> Flags:
        """Have every deal's announcer choose, and keep the deals that agree with one of them.

        Returns which of those were called by lot.
        """
        standings, rng = self.standings, self.rng
        calls = candidate_announcements(standings)
        noise = _CALL_NOISE * self._noise(standings.announcer)
        noise += _SIX_CARD_NOISE * (standings.rules.announce_on < HAND_SIZE)
        worth = np.array([self._worth(each) for each in calls])
        chosen = np.array(calls)[(worth + noise * rng.standard_normal(worth.shape)).argmax(0)]
        by_lot = rng.random(len(chosen)) < _CALLS_BY_LOT
        chosen[by_lot] = rng.choice(np.array(candidate_contracts(standings)), by_lot.sum())
        odds = (chosen != Announcement.PAS) + _MORE_MISERE * (chosen == Announcement.MISERE)
        contract = Announcement(rng.choice(chosen, p=odds / odds.sum()))
        kept = np.flatnonzero(chosen == contract)[:DEALS_PER_TABLE]
        self.standings, self.styles = standings.announce(contract), self.styles[:, kept]
        self.deals = replace(self.deals.select(kept), contract=contract)
        self.opening = [
            step and step._replace(given=step.given[kept], received=step.received[kept])
            for step in self.opening
        ]
        return by_lot.take(kept)

    def _exchange(self, by_lot: Flags) -> None:
        deals, dealt = self.deals, self.deals.kupon
        deals.exchange(self._opinion(deals.announcer))
        # A blind kupon must be taken, which only the seats of an earlier draw could tell.
        if not (deals.rules.is_blind and self.opening):
            leaves = self.rng.random(len(dealt)) < np.take(_LEAVES_THE_KUPON, by_lot)
            deals.bury(np.where(leaves, dealt, deals.kupon))
        self.opening.append(None)

    def _worth(self, call: Announcement) -> Floats:
        """Each hand's, with what the kupon and the draws add on average."""
        later = continuation_value(self.continuation, self.standings, call)
        if call is Announcement.PAS:
            return np.full(len(self.deals.kupon), later)
        deals = replace(self.deals, contract=call)
        now, some = deals.worth(self.evaluator), deals.select(np.arange(DEALS_PER_TABLE // 4))
        some.finish(self.evaluator, () if self.opening else self.standings.draws, exchange=True)
        added = (some.worth(self.evaluator) - now[: len(some.kupon)]).mean()
        worth: Floats = now + added + later
        return worth

    def _draw(self, owed: Sequence[Entitlement]) -> Iterator[Example]:
        for entitlement in owed:
            for drawn in self.deals.draws(self._opinion(entitlement.by), entitlement):
                self.opening.append(drawn)
                yield from self._views_of_opening()

    def _play(self, games: Games) -> Iterator[Example]:
        moments = self.rng.choice(CARDS_IN_PLAY - len(SEATS), _VIEWS_OF_PLAY, replace=False)
        while True:
            if games.played in moments:
                yield self._view(int(self.rng.choice(SEATS)), games.hands)
            if games.played == moments.max():
                return
            cards = self.opponents.pick_cards(
                games, self.styles.take(games.at(games.turn)), self.rng
            )
            self.plays.append(Played.of(games, cards))
            games.play(cards)

    def _views_of_opening(
        self, seat: int | None = None, *, sees_kupon: bool = False
    ) -> Iterator[Example]:
        if self.rng.random() < _VIEWS_OF_OPENING:
            seat = int(self.rng.choice(SEATS)) if seat is None else seat
            example = self._view(seat, self.deals.hands, sees_kupon=sees_kupon)
            yield example.select(slice(DEALS_PER_TABLE))

    def _view(self, seat: int, hands: Ints, *, sees_kupon: bool = False) -> Example:
        kupon, has_buried = self.deals.kupon, any(step is None for step in self.opening)
        sees_kupon |= has_buried and seat == self.standings.announcer
        history = History(self.standings, self.opening, self.plays)
        evidence = gather(history, seat, hands[seat] | kupon * sees_kupon)
        places = [hands[seat_after(seat, step)] for step in (1, 2)]
        return Example(evidence, np.array([*places, kupon]).T & evidence.unseen[:, None])

    def _noise(self, seat: int) -> Floats:
        noise: Floats = np.array([style.noise for style in STYLES], np.float32)[self.styles[seat]]
        return noise

    def _opinion(self, seat: int) -> HandEvaluator:
        return NoisyEvaluator({}, self.evaluator, self._noise(seat), self.rng)


def _random_standings(rng: np.random.Generator) -> Standings:
    lots = Random(int(rng.integers(2**63)))
    (game,) = lots.choices([*_GAMES], [*_GAMES.values()])
    rules = game.rules
    if lots.random() < 0.15:
        must_trump, must_beat = lots.random() < 0.7, lots.choice([*MustBeat])
        rules = replace(rules, must_trump=must_trump, must_beat=must_beat)
    if lots.random() < 0.1:
        rules = replace(rules, contracts=Contracts.SIX)
    return made_up_standings(rules, lots.randrange(min(rules.most_deals, 15)), lots, close=False)
