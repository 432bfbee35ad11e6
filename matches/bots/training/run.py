"""One mode's whole training, which can stop and resume."""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tqdm import trange

from matches.bots.fast.bits import Floats
from matches.bots.fast.games import Mode
from matches.bots.fast.policy import Networks

from .imitation import imitate
from .selfplay import SelfPlay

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
    seed: int
    checkpoints: Path | None = None

    def learn(self, number: int) -> TrainedMode:
        mode = Mode(number)
        play = self._self_play(mode)
        batches = max(1, round(self.batches * _SHARES_OF_STEPS[mode]))
        networks = Networks(
            [actor.network for actor in play.actors],
            imitate(mode, play.evaluator, batches, self.seed),
            play.critic.network,
        )
        return TrainedMode(mode, networks, play.evaluator.weights[mode])

    def _self_play(self, mode: Mode) -> SelfPlay:
        steps = max(1, round(self.steps * _SHARES_OF_STEPS[mode]))
        file = self.checkpoints and self.checkpoints / f"{mode.name}-{steps}-{self.seed}.pickle"
        play = SelfPlay(mode, steps, self.seed)
        if file and file.exists():
            play = pickle.loads(file.read_bytes())
        for _ in trange(play.done, steps, desc=mode.name, position=mode + 1, disable=None):
            play.step()
            if file and (play.done % _STEPS_PER_CHECKPOINT == 0 or play.done == steps):
                # A stop in mid-write must leave the last checkpoint whole.
                file.with_suffix(".new").write_bytes(pickle.dumps(play))
                file.with_suffix(".new").replace(file)
        return play
