"""Each equation worked out by hand, and the windows."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judge_tools.keyframes import formulas
from judge_tools.keyframes.footage import Footage
from judge_tools.keyframes.inputs import Inputs, Position, Reference
from judge_tools.keyframes.mapping import map_shots, parse_mapping
from judge_tools.keyframes.responses import Matching, metrics
from judge_tools.keyframes.scores import Luma, Scores
from judge_tools.keyframes.windows import Plan, Window, windows
from scipy.stats import kendalltau
from skimage.metrics import peak_signal_noise_ratio, structural_similarity

from judge.loop.compass.audio_visual import global_similarity, javis_score
from judge.loop.compass.fitting import fit_thresholds
from judge.records.keyframes import Thresholds
from tests.keyframes.films import view

LIMITS = Thresholds()
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
# Four seconds at ten frames a second, each unlike the last.
FOOTAGE = Footage(np.arange(40) / 10, 4.0, np.arange(40, dtype=np.uint8).repeat(16).reshape(40, 4, 4) * 6, LIMITS)


def measure(positions, valid, cuts=(), structure=None, adviser=None):
    """`valid` gives each keyframe's valid frames, with their cosines. They have 25 dB and an SSIM of 0.7."""
    cosine = np.zeros((len(positions), 40))
    for key, frames in enumerate(valid):
        cosine[key, list(frames)] = list(frames.values())
    scores = Scores(cosine, np.where(cosine, 25.0, 9.0), np.where(cosine, 0.7, 0.1))
    plan = Plan.of(positions, structure)
    segments = FOOTAGE.segments({"cuts": cuts, "dissolves": [], "fades": []}) if plan.by_shot else [FOOTAGE.whole]
    mapping, how = map_shots(plan, segments, FOOTAGE, np.where(cosine, cosine, np.nan), adviser)
    inputs = Inputs(positions, [Reference(view(0))] * len(positions), (16, 16))
    matching = Matching(inputs, plan, windows(plan, mapping, segments), FOOTAGE, scores, LIMITS)
    responses = matching.responses()
    return metrics(responses, plan, minimal=False)[0], responses, how


def test_all_six_by_hand():
    positions = [Position(at=0.5), Position(at=1.5), Position(at=2.5), Position(at=3.5)]
    valid = [
        {3: 0.9, 4: 0.9, 5: 1.0, 6: 0.9, 7: 0.9},  # On time, for 0.5 s.
        {18: 0.95, 19: 0.9, 30: 0.9},  # 0.3 s late in a window of ±0.5, for 0.2 s; and once more.
        {10: 0.9},  # Outside its window, and before keyframe 2.
        {},
    ]
    values, _, _ = measure(positions, valid)
    pixel = ((25 - 10) / (40 - 10) + 0.7) / 2  # 0.6
    assert values == pytest.approx(
        {
            "HR": 2 / 4,
            "KFS": ((0.4 * pixel + 0.6 * 1.0) + (0.4 * pixel + 0.6 * 0.95)) / 4,  # 0.4125
            "KPA": (1 + (1 - 0.3 / 0.5)) / 2,
            "KOC": ((2 - 1) / 3 + 1) / 2,
            "PAK": (1 + 0.2 / 0.5) / 2,
            "RU": (1 + 2 / 3 + 1) / 3,
        },
        abs=1e-4,
    )


def test_position_by_hand():
    assert formulas.position(2.0, Window(0, 4, target=1)) == pytest.approx(1 - 1 / 3)
    assert formulas.position(9.0, Window(0, 4, target=1)) == 0
    assert [formulas.position(time, Window(1, 2)) for time in (1.5, 2.5)] == [1, 0]


def test_persistence_by_hand():
    assert formulas.flash_score(0.1, 2.0, LIMITS) == pytest.approx(0.2)
    assert formulas.flash_score(0.1, 0.4, LIMITS) == pytest.approx(0.5)
    assert formulas.freeze_score(0.5, 2.0) == 0.75


def test_the_clustering_gap_has_a_floor_and_grows_with_the_share():
    assert formulas.clusters([0, 0.3, 0.7], 0.4, LIMITS) == [[0, 0.3], [0.7]]
    assert formulas.clusters([0, 0.3, 0.7], 2.0, LIMITS) == [[0, 0.3, 0.7]]


def test_a_first_keyframe_persists_by_its_opening_run_and_a_representative_by_its_match():
    valid = [{0: 0.9, 10: 0.99, 11: 0.9, 12: 0.9}]
    assert measure([Position("first")], valid)[1][0].response == (0, 0.1)
    assert measure([Position("representative")], valid)[1][0].response == (1.0, 1.3)


def test_audio_visual_by_hand():
    assert global_similarity([(2, 0), (0, 5)], (1, 0)) == pytest.approx((0.5**0.5 + 1) / 2)
    aligned, across, opposed = (1, 0), (0, 1), (-1, 0)
    window = [aligned, opposed, aligned, across, aligned]  # The lowest two score 0 and 0.5.
    assert javis_score([(window, aligned), ([aligned], aligned)]) == pytest.approx((0.25 + 1) / 2)


@seeded
@given(st.lists(st.integers(0, 5), min_size=2, max_size=8))
def test_order_is_kendalls_tau(times):
    expected = None if len(set(times)) == 1 else pytest.approx((kendalltau(range(len(times)), times)[0] + 1) / 2)
    assert formulas.order_consistency(times) == expected


@pytest.mark.parametrize("other", [view(0, 1), view(0, 9), view(1), np.full_like(view(0), 255)])
def test_pixel_scores_are_scikit_images(other):
    ours, theirs = Luma(view(0)), Luma(other)
    greys = [(pixels @ (0.299, 0.587, 0.114)).round() for pixels in (view(0), other)]
    assert ours.psnr(theirs) == pytest.approx(peak_signal_noise_ratio(view(0), other))
    assert ours.ssim(theirs) == pytest.approx(structural_similarity(*greys, data_range=255), abs=1e-4)
    rough, error = ours.rough_ssim(theirs)
    assert abs(rough - ours.ssim(theirs)) < error / 3


def test_first_last_and_representative_in_their_real_shots():
    positions = [Position("last", 1), Position("representative", 2), Position("first", 3), Position("last", 3)]
    _, responses, how = measure(positions, [{4: 1}, {9: 1}, {30: 1}, {39: 1}], cuts=[0.5, 3.0])
    assert [(r.window, r.target) for r in responses] == [
        ((0, 0.5), 0.4),
        ((0.5, 3), None),
        ((3, 3.45), 3),
        ((3.45, 4), 3.9),
    ]
    assert (how, [r.position for r in responses]) == ("count", [1, 1, 1, 1])


def test_shots_that_were_run_together_are_not_held_to_one_edge():
    values, responses, _ = measure([Position("first")] * 3, [{0: 1}, {13: 1}, {30: 1}], cuts=[3.0])
    assert ([r.segment for r in responses], [r.target for r in responses]) == ([1, 1, 2], [0, None, 3])
    assert (values["HR"], values["KPA"]) == (1, 1)


def test_counts_that_agree_by_chance_lose_no_keyframe():
    values, responses, how = measure([Position(shot=n) for n in (1, 2, 3)], [{0: 1}, {}, {10: 1}], cuts=[1.0, 2.0])
    assert (how, responses[2].segment, values["HR"]) == ("similarity", 2, pytest.approx(2 / 3, abs=1e-4))


def test_a_models_mapping_stands_unless_it_loses_a_match():
    case = [Position(shot=1), Position(shot=2)], [{0: 1}, {}], [1.0, 2.0], None
    _, responses, how = measure(*case, adviser=lambda *_: {1: 0, 2: 2})
    assert (how, responses[1].window) == ("model", (2, 4))
    assert measure(*case, adviser=lambda *_: {1: 1, 2: 2})[2] == "similarity"


@pytest.mark.parametrize("answer", ["", "[1]", "[1, 4]", "[0, 1]", "[true, 1]", '["1", 2]', "[1, 2", "[1.5, 2]"])
def test_a_mapping_that_does_not_fit_is_not_used(answer):
    assert parse_mapping(answer, [1, 2], 3) is None


positions = st.builds(
    Position,
    st.sampled_from([None, "first", "last", "representative"]),
    st.none() | st.integers(1, 4),
    st.none() | st.sampled_from([0, 0.01, 1, 2.5, 4, 9]),
)
frames = st.dictionaries(st.integers(0, 39), st.floats(0.9, 1), max_size=5)


@seeded
@given(
    st.lists(st.tuples(positions, frames), min_size=1, max_size=5),
    st.sets(st.sampled_from([0.1, 1.0, 2.0, 3.9])),
    st.sampled_from([None, "one_take", "multi_shot"]),
)
def test_any_plan_gives_metrics_in_range_and_matches_in_their_windows(keyframes, cuts, structure):
    values, responses, _ = measure([p for p, _ in keyframes], [f for _, f in keyframes], sorted(cuts), structure)
    assert all(value is None or 0 <= value <= 1 for value in values.values())
    assert all(r.window[0] - 0.1 <= r.time <= r.window[1] for r in responses if r.matched)


def test_fitting_moves_only_the_threshold_that_the_pairs_dispute():
    random = np.random.default_rng(0)
    same = random.uniform((0.96, 22, 0.7), (1, 35, 0.95), (20, 3))
    other = random.uniform((0.86, 22, 0.7), (0.92, 35, 0.95), (30, 3))
    fit = fit_thresholds(np.vstack([same, other]), np.arange(50) < 20, LIMITS)
    assert (fit.accuracy_before, fit.accuracy) == (0.5, 1) and fit.cross_validated > 0.9
    assert 0.92 < fit.thresholds.cosine < 0.96 and (fit.thresholds.psnr, fit.thresholds.ssim) == (
        LIMITS.psnr,
        LIMITS.ssim,
    )
