"""The players at a training table: how each kind picks a card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from matches.bots.fast.bits import Ints, highest_by_suit, lowest, whole_suits
from matches.bots.fast.games import Games, Mode
from matches.bots.fast.network import Network
from matches.bots.fast.policy import options, sample_index, softmax


class Style(NamedTuple):
    """One kind of player. Each card is picked by one of the policies, or else at random."""

    share: float  # of all players
    mix: tuple[float, float, float, float]  # expert, club, beginner, random
    noise: float  # tricks: how far its opinion of a suit strays from the hand evaluator's


STYLES = (
    Style(0.45, (0.9, 0.08, 0, 0.02), 0.08),
    Style(0.2, (0.02, 0.96, 0, 0.02), 0.2),
    Style(0.12, (0, 0.02, 0.93, 0.05), 0.6),
    # People, who have some of everyone's habits.
    Style(0.15, (0.45, 0.35, 0.1, 0.1), 0.25),
    Style(0.08, (0.2, 0.2, 0.2, 0.4), 0.8),
)
SHARES = np.array([style.share for style in STYLES])

_MIXES = np.array([style.mix for style in STYLES])
_EXPERT, _RANDOM = 0, 3
# Of each policy's logits. The expert's search is less sure than the policy that it rolls out.
_SCALES = (0.25, 1, 1)


@dataclass(frozen=True)
class Opponents:
    """By mode, the self-play policy and the clones of the club player and the beginner."""

    policies: Mapping[Mode, Sequence[Sequence[Network]]]

    def pick_cards(self, games: Games, styles: Ints, rng: np.random.Generator) -> Ints:
        """A card for each deal's seat on turn, which plays in the given style."""
        pickers = sample_index(_MIXES.T[:, styles], rng)
        choice, hand = options(games), games.hand()
        networks = (policy[games.cards_in_trick] for policy in self.policies[games.mode])
        logits = sum(
            scale * choice.logits(network, pickers.take(choice.rows >> 2) == picker)
            for picker, (network, scale) in enumerate(zip(networks, _SCALES, strict=True))
        )
        picked = sample_index(softmax(choice.spread(np.asarray(logits))), rng)
        cards = choice.cards().take(games.at(picked))
        cards = np.where(pickers == _EXPERT, _end_of_run(games, cards), cards)
        return np.where(pickers == _RANDOM, _any_card(games.legal(hand), rng), cards)


def _end_of_run(games: Games, cards: Ints) -> Ints:
    """Of equal cards the expert leads the highest, and follows with the lowest."""
    hand = games.hand()
    suits, unseen = whole_suits(cards), games.unseen(hand)
    if not games.cards_in_trick:
        return highest_by_suit(hand & suits & lowest(unseen & suits & -cards) - 1)
    same_effect = np.where(cards & games.beaters, games.beaters, ~games.beaters)
    rival = highest_by_suit(unseen & suits & cards - 1)
    return lowest(hand & suits & same_effect & -(rival | (rival == 0)))


def _any_card(masks: Ints, rng: np.random.Generator) -> Ints:
    skipped = rng.integers(np.bitwise_count(masks))
    for step in range(skipped.max()):
        masks = masks & masks - (step < skipped)
    return lowest(masks)
