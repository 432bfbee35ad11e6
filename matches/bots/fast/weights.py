"""What self-play has taught the expert. `manage.py train_expert` makes the file."""

from dataclasses import dataclass
from functools import cache
from itertools import count, takewhile
from pathlib import Path
from typing import Self

import numpy as np

from matches.rules.seats import SEATS

from .belief_network import BeliefNetwork
from .bits import Floats
from .games import Mode
from .network import Network
from .opening import HandEvaluator
from .policy import Networks, RolloutPolicy
from .value import VALUE_POOLED

SHIPPED = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class Weights:
    """In the file, a layer's name is any mode, its network, any place in the trick, its depth."""

    policy: RolloutPolicy
    evaluator: HandEvaluator
    continuation: Floats  # see `matches.bots.expert.planning`
    belief: BeliefNetwork

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            arrays = {name: stored[name].astype(np.float32) for name in stored}

        def network(name: str, pooled: int | None = None) -> Network:
            names = takewhile(arrays.__contains__, (f"{name}.{depth}" for depth in count()))
            return Network([arrays[each] for each in names], pooled)

        by_mode = {
            mode: Networks(
                [network(f"{mode.name}.self_play.{place}") for place in SEATS],
                [network(f"{mode.name}.imitation.{place}") for place in SEATS],
                network(f"{mode.name}.value", VALUE_POOLED),
            )
            for mode in Mode
        }
        evaluator = HandEvaluator({mode: arrays[f"{mode.name}.evaluator"] for mode in Mode})
        belief = BeliefNetwork(*(network(f"belief.{part}") for part in BeliefNetwork._fields))
        return cls(RolloutPolicy(by_mode), evaluator, arrays["continuation"], belief)

    def save(self, path: Path) -> None:
        arrays = {"continuation": self.continuation.astype(np.float32)}
        networks = {f"belief.{part}": each for part, each in self.belief._asdict().items()}
        for mode, (self_play, imitation, value) in self.policy.by_mode.items():
            arrays[f"{mode.name}.evaluator"] = self.evaluator.weights[mode].astype(np.float32)
            networks[f"{mode.name}.value"] = value
            for name, policy in (("self_play", self_play), ("imitation", imitation)):
                networks |= {f"{mode.name}.{name}.{at}": each for at, each in enumerate(policy)}
        for name, network in networks.items():
            for depth, layer in enumerate(network.layers):
                arrays[f"{name}.{depth}"] = layer.astype(np.float32)
        with path.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)


@cache
def shipped() -> Weights:
    return Weights.load(SHIPPED)
