"""What self-play has taught the expert. `manage.py train_expert` makes the file."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from .bits import Floats
from .opening import HandEvaluator
from .policy import Network, RolloutPolicy

SHIPPED = Path(__file__).with_name("weights.npz")

# Weights are whole 128ths, so float32 sums of them are exact in any order, on any processor.
_STEPS = 128


@dataclass(frozen=True)
class Weights:
    policy: RolloutPolicy
    evaluator: HandEvaluator
    continuation: Floats  # see `matches.bots.expert.planning`

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            arrays = {name: stored[name].astype(np.float32) / _STEPS for name in stored}
        policies = (
            tuple(map(Network, *networks))
            for networks in zip(arrays["inner"], arrays["outer"], strict=True)
        )
        return cls(RolloutPolicy(*policies), HandEvaluator(arrays["count"]), arrays["outlook"])

    def save(self, path: Path) -> None:
        policies = (self.policy.self_play, self.policy.imitation)
        # These names are the file's format.
        arrays = {
            "inner": [[network.hidden_layer for network in networks] for networks in policies],
            "outer": [[network.output_layer for network in networks] for networks in policies],
            "count": self.evaluator.weights,
            "outlook": self.continuation,
        }
        steps = {name: np.rint(np.array(a) * _STEPS).astype(np.int16) for name, a in arrays.items()}
        with path.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **steps)


@cache
def shipped() -> Weights:
    return Weights.load(SHIPPED)
