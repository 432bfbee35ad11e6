"""The belief network, by maximum likelihood of the true layout.

The gradient is the truth less the network's own expectation, for which a few samples stand in.
"""

from collections.abc import Iterator

import numpy as np

from matches.bots.fast.belief_network import LENGTH_LOGITS, BeliefNetwork
from matches.bots.fast.bits import SUITS, Floats, Ints, split_suits
from matches.bots.fast.distribution import LENGTHS, PLACES
from matches.bots.fast.evidence import CARD_FEATURES, SUIT_FEATURES, Evidence
from matches.bots.fast.network import pool
from matches.bots.fast.opening import HandEvaluator

from .learner import Learner
from .opponents import Opponents
from .tables import Example, Table

POSITIONS_PER_ROUND = 51_200  # which are made together, and shuffled

_STEPS_PER_ROUND = 100
_ENCODED, _CONTEXT = 96, 48
_SAMPLES = 4
_RATE = 0.004
_COOLDOWN = 0.6  # the share of the steps, at the end, in which the rate falls to 0


class BeliefTraining:
    """The whole state of the training, so that a pickle of it can resume."""

    def __init__(
        self,
        opponents: Opponents,
        evaluator: HandEvaluator,
        continuation: Floats,
        rounds: int,
        seed: int,
    ) -> None:
        self.opponents, self.evaluator, self.continuation = opponents, evaluator, continuation
        self.rounds, self.done = rounds, 0
        self.rng = rng = np.random.default_rng(seed)
        self.learners = (
            Learner((SUIT_FEATURES, 144, _ENCODED), rng, last_scale=1),
            Learner((2 * _ENCODED, 144, LENGTH_LOGITS + _CONTEXT), rng),
            Learner((_CONTEXT + CARD_FEATURES, 96, 48, PLACES), rng),
        )
        self.network = BeliefNetwork(*(learner.network for learner in self.learners))

    def step(self) -> None:
        """One round."""
        for index, example in enumerate(self._batches()):
            self.accumulate(example)
            left = 1 - (self.done + index / _STEPS_PER_ROUND) / self.rounds
            for learner in self.learners:
                learner.step(_RATE * min(1, left / _COOLDOWN))
        self.done += 1

    def accumulate(self, example: Example) -> None:
        encoder, suits, cards = self.learners
        found = self.network.forward(example.evidence)
        sampled = found.layouts(example.evidence).sample(_SAMPLES, self.rng)
        # By place, layout and row. The truth comes first.
        held = split_suits(np.hstack((example.truth.T[:, None], sampled)).copy())
        held = held.reshape(PLACES, 1 + _SAMPLES, -1)
        by_card = _surprise(held[..., found.rows] >> found.ranks.astype(np.uint16) & 1)
        by_length = _surprise(np.bitwise_count(held)[:, :, None] == np.arange(LENGTHS)[:, None])

        inner = cards.accumulate(found.cards, by_card.T)
        context = np.zeros((held.shape[-1], _CONTEXT), np.float32)
        rows, starts = np.unique(found.rows, return_index=True)
        context[rows] = np.add.reduceat(inner @ cards.network.layers[0][:_CONTEXT].T, starts)
        outputs = np.hstack((by_length.reshape(LENGTH_LOGITS, -1).T, context))
        own, whole = np.hsplit(
            suits.accumulate(found.suits, outputs) @ suits.network.layers[0].T, 2
        )
        encoder.accumulate(found.encoder, own + pool(whole).repeat(len(SUITS), 0) / len(SUITS))

    def _batches(self) -> Iterator[Example]:
        examples: list[Example] = []
        while sum(len(each.truth) for each in examples) < POSITIONS_PER_ROUND:
            examples += Table(
                self.opponents, self.evaluator, self.continuation, self.rng
            ).examples()
        parts = zip(*(each.evidence for each in examples), strict=True)
        truth = np.concatenate([each.truth for each in examples])
        whole = Example(Evidence._make(map(np.concatenate, parts)), truth)
        order = self.rng.permutation(len(truth))[:POSITIONS_PER_ROUND]
        return map(whole.select, order.reshape(_STEPS_PER_ROUND, -1))


def _surprise(counts: Ints) -> Floats:
    """The true layout's count less the samples' mean. The second axis is the layout."""
    surprise: Floats = counts[:, 0] - counts[:, 1:].mean(1, dtype=np.float32)
    return surprise
