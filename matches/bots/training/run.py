"""The whole training, which can stop and resume."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from tqdm import trange

from matches.bots import Level
from matches.bots.fast.bits import Floats
from matches.bots.fast.games import Mode
from matches.bots.fast.network import Network
from matches.bots.fast.opening import HandEvaluator
from matches.bots.fast.policy import Networks, RolloutPolicy
from matches.bots.fast.weights import Weights

from .belief import BeliefTraining
from .imitation import imitate
from .opponents import Opponents
from .selfplay import SelfPlay

Training = TypeVar("Training", SelfPlay, BeliefTraining)

_SHARES_OF_STEPS = {Mode.TRUMPS: 1, Mode.NO_TRUMP: 0.3, Mode.MISERE: 0.2}
_STEPS_PER_CHECKPOINT = 100


class TrainedMode(NamedTuple):
    mode: Mode
    networks: Networks
    evaluator: Floats


@dataclass(frozen=True)
class TrainingRun:
    """`steps` and `batches` are those of trumps; the other modes get a share."""

    steps: int
    batches: int
    rounds: int
    seed: int
    checkpoints: Path | None = None

    def learn_to_play(self, number: int) -> TrainedMode:
        mode = Mode(number)
        steps = _share(self.steps, mode)
        play = self._finish(
            mode.name, steps, lambda: SelfPlay(mode, steps, self.seed), _STEPS_PER_CHECKPOINT
        )
        networks = Networks(
            [actor.network for actor in play.actors],
            self._imitate(Level.CLUB, mode, play.evaluator),
            play.critic.network,
        )
        return TrainedMode(mode, networks, play.evaluator.weights[mode])

    def learn_to_infer(
        self, policy: RolloutPolicy, evaluator: HandEvaluator, continuation: Floats
    ) -> Weights:
        """Add the belief network to what has been learnt."""

        def begin() -> BeliefTraining:
            policies = {
                mode: [self_play, club, self._imitate(Level.BEGINNER, mode, evaluator)]
                for mode, (self_play, club, _) in policy.by_mode.items()
            }
            return BeliefTraining(
                Opponents(policies), evaluator, continuation, self.rounds, self.seed
            )

        belief = self._finish("BELIEF", self.rounds, begin, 1).network
        return Weights(policy, evaluator, continuation, belief)

    def _imitate(self, level: Level, mode: Mode, evaluator: HandEvaluator) -> list[Network]:
        return imitate(level, mode, evaluator, _share(self.batches, mode), self.seed)

    def _finish(self, name: str, steps: int, begin: Callable[[], Training], every: int) -> Training:
        """Carry on from the checkpoint, if there is one, and renew it `every` so many steps."""
        file = self.checkpoints and self.checkpoints / f"{name}-{steps}-{self.seed}.pickle"
        training: Training = pickle.loads(file.read_bytes()) if file and file.exists() else begin()
        for _ in trange(training.done, steps, desc=name, disable=None):
            training.step()
            if file and (training.done % every == 0 or training.done == steps):
                # A stop in mid-write must leave the last checkpoint whole.
                file.with_suffix(".new").write_bytes(pickle.dumps(training))
                file.with_suffix(".new").replace(file)
        return training


def _share(count: int, mode: Mode) -> int:
    return max(1, round(count * _SHARES_OF_STEPS[mode]))
