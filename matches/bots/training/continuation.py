"""The table that `matches.bots.expert.planning` reads, worked back from the end of the match."""

from itertools import product

import numpy as np

from matches.bots.expert.passes import PasState
from matches.bots.expert.planning import MOST_DRAWS, NET_DRAWS, UNKNOWN_DRAWS
from matches.bots.fast.bits import SUITS, Floats
from matches.bots.fast.opening import HandEvaluator, Openings
from matches.bots.fast.policy import RolloutPolicy
from matches.bots.heuristics import net_draws
from matches.rules import Entitlement, HouseRules

from .deals import likely_draws, shuffled

_DEALS_PER_HAND = 32


def backward_induction(
    policy: RolloutPolicy, evaluator: HandEvaluator, hands: int, seed: int
) -> Floats:
    rng = np.random.default_rng(seed)
    nets = np.clip([net_draws(likely_draws(rng), 0) for _ in range(4000)], -MOST_DRAWS, MOST_DRAWS)
    chances = np.bincount(nets + MOST_DRAWS, minlength=len(NET_DRAWS)) / len(nets)
    # The same hands for each number of draws.
    tricks = np.array(
        [_tricks(policy, evaluator, net, hands, np.random.default_rng(seed)) for net in NET_DRAWS]
    )
    continuation = np.zeros((len(PasState), len(SUITS) + 1, 2, UNKNOWN_DRAWS + 1))
    for suits, no_trump, state in product(range(len(SUITS) + 1), range(2), PasState):
        later = continuation[state.next_turn, ..., UNKNOWN_DRAWS]
        ways = [tricks[:, suit] + later[suits - 1, no_trump] for suit in range(suits)]
        if no_trump:
            ways.append(tricks[:, -1] + later[suits, 0])
        if not ways:
            continue
        best = np.max(ways, 0)
        if state.may_pass:
            best = np.maximum(best, continuation[state.after_pas, suits, no_trump, :-1, None])
        continuation[state, suits, no_trump] = *best.mean(1), best.mean(1) @ chances
    return continuation


def _tricks(
    policy: RolloutPolicy, evaluator: HandEvaluator, net: int, hands: int, rng: np.random.Generator
) -> Floats:
    """By contract and hand: the evaluation after kupon and draws, calibrated by rollouts."""
    shares = zip((1, 2), (abs(net) // 2, (abs(net) + 1) // 2), strict=True)
    owed = [Entitlement(*((0, seat) if net > 0 else (seat, 0)), cards) for seat, cards in shares]
    places = shuffled(hands * _DEALS_PER_HAND, rng, same_first_hand=_DEALS_PER_HAND)
    tricks = []
    for contract in HouseRules().contract_list:
        openings = Openings(HouseRules(), contract, 0, places[:3].copy(), places[3])
        games = openings.finish(evaluator, owed, exchange=True)
        counted = evaluator.of(games.hands[0], contract, announces=True)
        sample = np.arange(0, len(games), _DEALS_PER_HAND // 4)
        error = (policy.rollout(games.select(sample))[0] - counted[sample]).mean()
        tricks.append(counted.reshape(hands, -1).mean(1) + error)
    return np.array(tricks)
