"""Backpropagation, and gradient ascent by SOAP: Adam in the eigenbasis of the gradients.

Binary features that overlap, such as "at least two" and "at least three", slow plain Adam down.
"""

from itertools import pairwise

import numpy as np

from matches.bots.fast.bits import SUITS, Floats
from matches.bots.fast.network import Network, pool

_STEPS_PER_BASIS = 20
_MEMORY = 100  # steps, of the second moments
_WEIGHT_DECAY = 0.01


class Soap:
    """The optimiser's state for one matrix."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.mean, self.square = np.zeros((2, *shape), np.float32)
        self.moments = [np.zeros((size, size)) for size in shape]
        self.bases: list[Floats] = []
        self.steps = 0

    def direction(self, gradient: Floats) -> Floats:
        self.steps += 1
        pace = 1 / min(self.steps, _MEMORY)
        for moment, side in zip(self.moments, (gradient, gradient.T), strict=True):
            moment += pace * (side @ side.T - moment)
        if self.steps < _STEPS_PER_BASIS or self.steps % _STEPS_PER_BASIS == 0:
            self.bases = [np.linalg.eigh(each)[1].astype(np.float32) for each in self.moments]
        left, right = self.bases
        self.mean += 0.1 * (gradient - self.mean)
        self.square += pace * ((left.T @ gradient @ right) ** 2 - self.square)
        scaled = left.T @ self.mean @ right / (np.sqrt(self.square) + 1e-3)
        direction: Floats = left @ scaled.clip(-1, 1) @ right.T
        return direction


class Learner:
    """A network and its gradient so far."""

    def __init__(
        self,
        sizes: tuple[int, ...],
        rng: np.random.Generator,
        pooled: int | None = None,
        last_scale: float = 0.1,
    ) -> None:
        layers = [rng.normal(0, a**-0.5, (a, b)).astype(np.float32) for a, b in pairwise(sizes)]
        layers[-1] *= last_scale
        self.network = Network(layers, pooled)
        self.gradients = [np.zeros_like(layer) for layer in layers]
        self.optimisers = [Soap(layer.shape) for layer in layers]

    def accumulate(self, activations: list[Floats], direction: Floats) -> Floats:
        """Add the gradient that moves the outputs of these rows in `direction`.

        Returns the direction in which that moves the first layer's outputs.
        """
        direction = direction * (np.abs(direction) >= 1e-9)  # subnormal numbers are slow
        for depth in reversed(range(len(self.gradients))):
            inputs, is_pooled = activations[depth], depth == self.network.pooled
            self.gradients[depth] += (pool(inputs) if is_pooled else inputs).T @ direction
            if depth:
                direction = direction @ self.network.layers[depth].T
                if is_pooled:
                    direction = direction.repeat(len(SUITS), 0)
                direction *= inputs > 0
        return direction

    def step(self, rate: float) -> None:
        parts = zip(self.network.layers, self.gradients, self.optimisers, strict=True)
        for layer, gradient, optimiser in parts:
            layer += rate * (optimiser.direction(gradient) - _WEIGHT_DECAY * layer)
            gradient[:] = 0
