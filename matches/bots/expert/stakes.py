"""What each result of a deal is worth to a seat that wants to win the match."""

from functools import lru_cache
from itertools import product

import numpy as np

from matches.bots.fast.bits import Floats, Ints
from matches.bots.finish import share_of_win, totals_after
from matches.rules import Announcement, SeatView, Standings
from matches.rules.seats import SEATS, BySeat
from matches.rules.standings import TRICKS_IN_DEAL

_COUNTS = range(TRICKS_IN_DEAL + 1)
_RESULTS = [
    (first, second, TRICKS_IN_DEAL - first - second)
    for first, second in product(_COUNTS, _COUNTS)
    if first + second <= TRICKS_IN_DEAL
]

_LAST_DEALS = 3  # before them, the most points are the best way to win
_POINTS_PER_WIN = 40  # so the score decides only between nearly equal chances
_SPREAD = 2.1  # the standard deviation of a deal's score
_CARRY_OVER = 0.4  # later points for each point, through the draws that it earns
_TEMPERATURE = 2.6  # of the softmax from totals to chances, with one deal to go
_KNOCKOUTS_PER_DEAL = 0.05  # at 12 tricks; each further trick is three times as rare


def match_is_at_stake(view: SeatView) -> bool:
    """The end is near, or this deal can still bring it about."""
    standings, rules = view.standings, view.standings.rules
    left = TRICKS_IN_DEAL - len(view.tricks)
    if rules.most_deals - standings.number < _LAST_DEALS:
        return True
    contract = standings.contract or Announcement.NO_TRUMP
    extremes = (
        tuple(won + left * (seat == taker) for seat, won in enumerate(view.won)) for taker in SEATS
    )
    return any(share_of_win(standings, contract, (a, b, c), 0) is not None for a, b, c in extremes)


class Stakes:
    """A result's utility is the seat's score, plus much for its chance of winning the match."""

    def __init__(self, standings: Standings, contract: Announcement, seat: int) -> None:
        rules, announcer = standings.rules, standings.announcer
        scores = np.array([rules.scores_for(announcer, contract, each) for each in _RESULTS])
        chances = np.array([_chance(standings, contract, each, seat) for each in _RESULTS])
        utilities = scores[:, seat] + _POINTS_PER_WIN * chances
        self._table = np.zeros((len(_COUNTS),) * 2)
        self._table[*np.array(_RESULTS).T[:2]] = utilities

        # The mean utility of an ordinary deal, for each score that the seat may expect in it.
        self._scores = np.linspace(-8, 8, 33)
        centres = np.outer(self._scores, np.where(np.array(SEATS) == seat, 1, -0.5))
        weights = np.exp(-((scores - centres[:, None]) ** 2).sum(2) / (3 * _SPREAD**2))
        self._ordinary = np.maximum.accumulate(weights @ utilities / weights.sum(1))

    def utilities(self, won: Ints) -> Floats:
        """From tricks by seat and deal."""
        utilities: Floats = self._table[won[0], won[1]]
        return utilities

    def in_tricks(self, won: Ints) -> Floats:
        """The utilities, scaled so that one trick is worth about 1."""
        low, high = np.interp((-2, 2), self._scores, self._ordinary)
        scaled: Floats = self.utilities(won) * 4 / (high - low)
        return scaled

    def equivalent_score(self, utility: float) -> float:
        """What the seat would have to expect of an ordinary deal, to like it as much."""
        return float(np.interp(utility, self._ordinary, self._scores))


stakes_for = lru_cache(maxsize=64)(Stakes)


def _chance(standings: Standings, contract: Announcement, tricks: BySeat[int], seat: int) -> float:
    if (share := share_of_win(standings, contract, tricks, seat)) is not None:
        return share
    rules, totals = standings.rules, np.array(totals_after(standings, contract, tricks))
    deals: float = rules.most_deals - standings.number
    if rules.race_to:
        deals = min(deals, 1 + ((rules.race_to - totals.max()) / (2 * _SPREAD)) ** 2)
    expected = totals + _CARRY_OVER * (totals - standings.totals)
    odds = np.exp((expected - expected.max()) / (_TEMPERATURE * deals**0.5))
    knockouts = _KNOCKOUTS_PER_DEAL / 3 ** (rules.knockout - 12) if rules.knockout else 0
    on_points = (1 - knockouts) ** deals
    return float(on_points * odds[seat] / odds.sum() + (1 - on_points) / len(SEATS))
