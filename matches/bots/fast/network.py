"""A small multilayer perceptron over binary features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .bits import SUITS, Floats, Ints

_ROWS_IN_CACHE = 512


class Network(NamedTuple):
    """ReLU layers without biases. Before layer `pooled`, if any, a deal's four suits are summed."""

    layers: Sequence[Floats]
    pooled: int | None = None

    def activations(self, features: Ints) -> list[Floats]:
        """`forward`, from features that are packed into bits."""
        bits = np.unpackbits(features.view(np.uint8), bitorder="little")
        return self.forward(bits.reshape(len(features), len(self.layers[0])).astype(np.float32))

    def forward(self, inputs: Floats) -> list[Floats]:
        """What goes into each layer, before any pooling, and last the outputs."""
        found = [inputs]
        for depth, layer in enumerate(self.layers):
            if depth:
                np.maximum(found[-1], np.zeros_like(found[-1]), out=found[-1])
            found.append((pool(found[-1]) if depth == self.pooled else found[-1]) @ layer)
        return found

    def outputs(self, features: Ints) -> Floats:
        starts = range(0, max(1, len(features)), _ROWS_IN_CACHE)
        return np.vstack(
            [self.activations(features[at : at + _ROWS_IN_CACHE])[-1] for at in starts]
        )


def pool(by_suit: Floats) -> Floats:
    by_deal = by_suit.reshape(-1, len(SUITS), by_suit.shape[1])
    summed: Floats = np.ones(len(SUITS), np.float32) @ by_deal
    return summed
