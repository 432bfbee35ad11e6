"""The last tricks, with every line of the seat's own play tried."""

from collections.abc import Callable

import numpy as np

from matches.bots.fast.bits import Floats, Ints, lowest
from matches.bots.fast.games import Games
from matches.bots.fast.policy import RolloutPolicy


def best_response(
    games: Games,
    seat: int,
    seen: Ints,
    weights: Floats,
    policy: RolloutPolicy,
    payoffs: Callable[[Games], Floats],
) -> Floats:
    """The seat's payoff in each deal, if it plays its best and the others play by the policy.

    Deals with the same `seen` look alike to the seat, so it must play the same card in all of
    them. That keeps it from counting on guesses that only open cards would get right.
    """
    if games.tricks_left <= 1:
        policy.rollout(games)
        return payoffs(games)
    seen = np.unique(seen, return_inverse=True)[1]
    choices = np.where(games.turn == seat, games.legal(games.hand()), policy.best_cards(games))
    parents, cards = _branches(choices)
    children = games.select(parents)
    children.play(cards)
    lines = seen[parents] * 64 + np.bitwise_count(cards - 1)
    gains = best_response(children, seat, lines, weights[parents], policy, payoffs)

    totals = np.bincount(lines, (gains - gains.min() + 1) * weights[parents], 64 * (seen.max() + 1))
    is_best = totals.reshape(-1, 64).argmax(1)[lines // 64] == lines % 64
    taken = is_best | (games.turn[parents] != seat)
    result = np.empty(len(games), gains.dtype)
    result[parents[taken]] = gains[taken]
    return result


def _branches(choices: Ints) -> tuple[Ints, Ints]:
    """Each card of each mask, with the index of that mask."""
    parents, cards = [], []
    while (left := np.flatnonzero(choices)).size:
        parents.append(left)
        cards.append(lowest(choices[left]))
        choices = choices & choices - 1
    return np.concatenate(parents), np.concatenate(cards)
