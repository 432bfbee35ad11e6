import io

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from matches.bots.fast.weights import SHIPPED, Weights
from matches.bots.training import imitation, run, selfplay
from matches.bots.training.learner import Learner


def train(out, **options):
    small = {"steps": 3, "batches": 1, "hands": 1, "cores": 1}
    call_command("train_expert", out=out, stdout=io.StringIO(), **small | options)
    with np.load(out) as stored:
        return dict(stored)


@pytest.mark.slow
def test_training_that_was_stopped_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(selfplay, "DEALS_PER_STEP", 32)
    monkeypatch.setattr(imitation, "DEALS_PER_BATCH", 2)
    monkeypatch.setattr(imitation, "_EPOCHS", 1)
    monkeypatch.setattr(run, "_STEPS_PER_CHECKPOINT", 1)
    out, step, taken = tmp_path / "weights.npz", selfplay.SelfPlay.step, []
    unbroken = train(out)

    def step_or_stop(play):
        taken.append(play.done)
        if len(taken) == 3:
            raise KeyboardInterrupt
        step(play)

    monkeypatch.setattr(selfplay.SelfPlay, "step", step_or_stop)
    with pytest.raises(KeyboardInterrupt):
        train(out, checkpoints=tmp_path / "kept")
    resumed = train(out, checkpoints=tmp_path / "kept")
    assert taken[:4] == [0, 1, 2, 2]
    np.testing.assert_equal(resumed, unbroken)

    with np.load(SHIPPED) as shipped:
        assert {k: v.shape for k, v in resumed.items()} == {k: v.shape for k, v in shipped.items()}
    assert 4 < Weights.load(out).continuation[0, 1, 0, -1] < 9


def test_training_refuses_at_once_what_it_could_not_write(tmp_path):
    with pytest.raises(CommandError, match="Cannot write"):
        train(tmp_path / "missing" / "weights.npz")
    with pytest.raises(CommandError, match="Cannot keep"):
        train(tmp_path / "weights.npz", checkpoints=tmp_path / "missing" / "kept")


@pytest.mark.parametrize("pooled", [None, 1])
def test_backpropagation_finds_the_slope_of_every_layer(pooled):
    rng = np.random.default_rng(0)
    learner, features = Learner((64, 8, 8, 3), rng, pooled), rng.integers(2**62, size=8)
    network = learner.network
    direction = rng.normal(size=network.outputs(features).shape)
    learner.accumulate(network.activations(features), direction)
    for layer, gradient in zip(network.layers, learner.gradients, strict=True):
        before, nudge = network.outputs(features), 1e-4 * np.sign(gradient)
        layer += nudge
        gained = ((network.outputs(features) - before) * direction).sum()
        layer -= nudge
        assert gained == pytest.approx((gradient * nudge).sum(), rel=0.05)
