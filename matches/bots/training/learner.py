"""Gradient ascent for the policy's small networks."""

import numpy as np

from matches.bots.fast.bits import Floats
from matches.bots.fast.policy import Network

NETWORKS = 6  # of one policy: see `network_index`
_HIDDEN = 64


class Learner:
    """A network, its gradient so far, and Adam's running means."""

    def __init__(self, inputs: int, outputs: int, rng: np.random.Generator) -> None:
        self.network = Network(
            rng.normal(0, 0.2, (inputs, _HIDDEN)).astype(np.float32),
            rng.normal(0, 0.02, (_HIDDEN, outputs)).astype(np.float32),
        )
        self.gradient, self.mean, self.square = (
            [np.zeros_like(layer) for layer in self.network] for _ in range(3)
        )
        self.steps = 0

    def accumulate(self, inputs: Floats, hidden: Floats, direction: Floats) -> None:
        """Add the gradient that moves the logits of these rows in `direction`."""
        direction = direction * (np.abs(direction) >= 1e-9)  # subnormal numbers are slow
        self.gradient[0] += inputs.T @ (direction @ self.network.output_layer.T * (hidden > 0))
        self.gradient[1] += hidden.T @ direction

    def step(self, rate: float) -> None:
        self.steps += 1
        for layer, gradient, mean, square in zip(
            self.network, self.gradient, self.mean, self.square, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += max(0.005, 1 / self.steps) * (gradient**2 - square)
            layer += rate * (mean / (np.sqrt(square) + 1e-3) - 0.003 * layer)
            gradient[:] = 0
