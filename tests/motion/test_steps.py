import numpy as np
import pytest
from judge_tools.motion import steps
from judge_tools.motion.takes import Take


def random_take(count, random):
    flow = random.normal(0, 1, (count, 144, 2)).astype(np.float16)
    texture, change, drift = random.exponential((0.002, 5, 8), (count, 144, 3)).astype(np.float16).transpose(2, 0, 1)
    return Take(0, np.arange(count) / 24, count / 24, (16, 9), flow, texture, change, drift, None, None)


@pytest.mark.parametrize("count", [2, 5, 6, 7, 40, 150])
def test_signs_are_finite_and_do_not_depend_on_where_blocks_end(count, monkeypatch):
    take, frames = random_take(count, np.random.default_rng(count)), np.arange(1, count)
    whole = list(steps.abrupt_steps(take, frames))
    monkeypatch.setattr(steps, "_STEPS_AT_ONCE", 13)
    parts = list(steps.abrupt_steps(take, frames))
    assert sum(len(block.frames) for block in parts) == max(0, count - 5)
    for block in whole:
        for expected, pieces in zip(block, zip(*parts, strict=True), strict=True):
            assert np.isfinite(expected).all()
            np.testing.assert_allclose(np.concatenate(pieces), expected, atol=1e-4)
