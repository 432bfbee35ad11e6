import io

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from matches.bots.expert.belief import Belief
from matches.bots.fast.bits import suit_mask
from matches.bots.fast.weights import SHIPPED, Weights, shipped
from matches.bots.training import belief, imitation, run, selfplay, tables
from matches.bots.training.learner import Learner
from matches.rules import Suit
from tests.bots.deals import MIDDLING
from tests.games import written


def train(out, **options):
    small = {"steps": 3, "batches": 1, "hands": 1, "rounds": 2, "cores": 1}
    call_command("train_expert", out=out, stdout=io.StringIO(), **small | options)
    with np.load(out) as stored:
        return dict(stored)


@pytest.mark.slow
def test_training_that_was_stopped_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(selfplay, "DEALS_PER_STEP", 32)
    monkeypatch.setattr(imitation, "DEALS_PER_BATCH", 2)
    monkeypatch.setattr(imitation, "_EPOCHS", 1)
    monkeypatch.setattr(tables, "DEALS_PER_TABLE", 8)
    monkeypatch.setattr(belief, "POSITIONS_PER_ROUND", 64)
    monkeypatch.setattr(belief, "_STEPS_PER_ROUND", 2)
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

    with np.load(SHIPPED) as kept:
        assert {k: v.shape for k, v in resumed.items()} == {k: v.shape for k, v in kept.items()}
    assert 4 < Weights.load(out).continuation[0, 1, 0, -1] < 9


@pytest.mark.slow
def test_a_little_training_of_beliefs_alone_learns_that_a_call_shows_length(tmp_path, monkeypatch):
    monkeypatch.setattr(imitation, "DEALS_PER_BATCH", 2)
    monkeypatch.setattr(imitation, "_EPOCHS", 1)
    monkeypatch.setattr(tables, "DEALS_PER_TABLE", 16)
    monkeypatch.setattr(belief, "POSITIONS_PER_ROUND", 2560)
    monkeypatch.setattr(belief, "_STEPS_PER_ROUND", 20)
    stored = train(tmp_path / "weights.npz", belief_only=True, rounds=4)
    assert (stored["continuation"] == shipped().continuation).all()

    evidence = Belief(written("", MIDDLING, moves=["announce spades", "start"]).view(1)).evidence
    layouts = Weights.load(tmp_path / "weights.npz").belief.layouts(evidence)
    trumps = layouts.sample(500, np.random.default_rng(0)) & suit_mask(Suit.SPADES)
    other, announcer, _ = np.bitwise_count(trumps).mean((1, 2))
    assert announcer > other + 0.5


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
