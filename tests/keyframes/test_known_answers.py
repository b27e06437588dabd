"""Videos built so that the answer is known, through the real embedder."""

from unittest.mock import patch

import numpy as np
import pytest
from judge_tools.keyframes import comparison

from benchmarks.keyframes import literal
from judge.media.pictures import resize
from tests.keyframes.films import SIZE, board, shot, still, view

ADHERENCE = "shot.keyframe_adherence"


def times(report):
    return [key.time for key in report.keyframes]


def faults(report):
    return [(finding.kind, finding.subject) for finding in report.findings]


def with_context(item, **context):
    return item | {"context": item["context"] | context}


def test_all_present(judge, faithful):
    report = judge.keyframes(faithful)
    assert (report.HR, report.KPA, report.KOC, report.PAK, report.RU) == (1, 1, 1, 1, 1)
    assert report.KFS > 0.9 and times(report) == [0, 1, 2]
    assert (report.findings, report.reasons, report.mapped_by) == ([], {}, "count")
    assert judge.score(faithful, ADHERENCE).band == 5


@pytest.mark.parametrize("middle", [[], shot(3)], ids=["dropped", "replaced"])
def test_one_omitted(judge, studio, faithful, middle):
    item = studio.item(shot(0), middle, shot(2))
    report = judge.keyframes(item)
    assert [key.matched for key in report.keyframes] == [True, False, True]
    assert (pytest.approx(2 / 3, abs=1e-4), 1, 1, 1) == (report.HR, report.KPA, report.KOC, report.RU)
    assert pytest.approx(judge.keyframes(faithful).KFS * 2 / 3, abs=0.02) == report.KFS
    assert faults(report) == [("keyframe_missing", "2")]
    verdict = judge.score(item, ADHERENCE)
    assert (verdict.band, verdict.tags) == (2, ["keyframe_missing"])


def test_order_reversed(judge, studio):
    item = studio.item(shot(2), shot(1), shot(0))
    report = judge.keyframes(item)
    assert (report.KOC, times(report)) == (0, [None, 1, None])
    assert [key.best_time for key in report.keyframes] == [2, 1, 0]
    assert judge.score(item, ADHERENCE).band == 1
    listed = judge.keyframes(with_context(item, keyframes=studio.keys[:3]))
    assert (listed.HR, listed.KOC, listed.KPA) == (1, 0, None)
    assert "role" in listed.reasons["KPA"]


def test_late(judge, studio):
    keyframes = [{"image": studio.keys[n], "at": at} for n, at in enumerate((0, 1.2, 2.4))]
    item = studio.item(shot(0, 15), shot(1, 9), shot(2, 6), keyframes=keyframes)
    report = judge.keyframes(item)
    assert [key.window for key in report.keyframes] == [(0, 0.6), (0.6, 1.8), (1.8, 3)]
    assert times(report) == [0, 1.5, 2.4]
    assert pytest.approx((1 + (1 - 0.3 / 0.6) + 1) / 3, abs=1e-3) == report.KPA
    assert [(f.kind, f.subject, round(f.size, 2)) for f in report.findings] == [("keyframe_mistimed", "2", 0.3)]


def test_a_flash_of_two_frames(judge, studio):
    item = studio.item(shot(3, 11), shot(1, 2), shot(3, 11, before=-13), keyframes=[studio.keys[1]])
    item["artefact"] = studio.film(shot(3, 11), shot(1, 2), shot(3, 11, before=-13), fps=24)
    report = judge.keyframes(item)
    assert (1, pytest.approx(2 / 24 / 0.5, abs=1e-3)) == (report.HR, report.PAK)
    assert report.KOC is None and "only one" in report.reasons["KOC"]
    assert (judge.score(item, ADHERENCE).band, faults(report)) == (2, [("keyframe_flash", "1")])


def test_a_fast_pan_through_a_keyframe_is_no_flash(judge, studio):
    report = judge.keyframes(studio.item(shot(0, before=4, speed=10), keyframes=[studio.keys[0]]))
    assert (times(report), report.PAK, report.findings) == ([0.4], 1, [])


def test_a_slideshow(judge, studio):
    keyframes = [{"image": key, "at": n + 0.5} for n, key in enumerate(studio.keys[:3])]
    item = studio.item(still(0), still(1), still(2), keyframes=keyframes)
    report = judge.keyframes(item)
    assert (report.HR, report.KPA, report.KOC, report.PAK, report.RU) == (1, 1, 1, 0, 1)
    assert judge.score(item, ADHERENCE).tags == ["slideshow"]
    assert judge.score(with_context(item, intended=["a slide show"]), ADHERENCE).band == 5


def test_a_keyframe_that_comes_back(judge, studio):
    item = studio.item(shot(0, 6, speed=0.5), shot(1, 6), shot(2, 6), shot(0, 4, speed=0.5))
    report = judge.keyframes(item)
    assert (report.HR, report.mapped_by) == (1, "similarity")
    assert [key.uniqueness for key in report.keyframes] == [0.6, 1, 1]
    assert pytest.approx(2.6 / 3, abs=1e-3) == report.RU
    assert faults(report) == [("keyframe_return", "1")]
    asked_for = [*studio.openings(), {"image": studio.keys[0], "role": "first", "shot": 4}]
    assert judge.keyframes(with_context(item, keyframes=asked_for)).findings == []


def test_a_grid_is_split_and_showing_it_whole_matches_nothing(judge, studio):
    grid = [studio.picture(board())]
    played = judge.keyframes(studio.item(*(shot(n, 5) for n in range(4)), keyframes=grid))
    assert (played.HR, played.KOC, times(played), played.findings) == (1, 1, [0, 0.5, 1, 1.5], [])
    item = studio.item([resize(board(), SIZE)] * 10, keyframes=grid)
    shown = judge.keyframes(item)
    assert (shown.HR, shown.KFS, len(shown.keyframes), faults(shown)[0]) == (0, 0, 4, ("grid_shown", None))
    assert judge.score(item, ADHERENCE).band == 1


def test_an_unrelated_video(judge, studio):
    report = judge.keyframes(studio.item(shot(3), shot(4)))
    assert (report.HR, report.KFS, report.KPA, report.KOC, report.PAK, report.RU) == (0, 0, None, None, None, None)
    assert set(report.reasons) == {"KPA", "KOC", "PAK", "RU"}


def test_first_and_last_frames_of_one_take(judge, studio):
    ends = [{"image": studio.picture(view(0, 36)), "role": "last"}, {"image": studio.keys[0], "role": "first"}]
    item = studio.item(shot(0, speed=4), keyframes=ends)
    report = judge.keyframes(item)
    assert (times(report), report.KPA, report.KOC, report.findings) == ([0.9, 0], 1, 1, [])
    plain = with_context(item, keyframes=[end["image"] for end in ends[::-1]], paradigm="first_last")
    assert [key.target for key in judge.keyframes(plain).keyframes] == [0, 0.9]
    minimal = judge.keyframes(with_context(item, prompt_mode="minimal"))
    assert (minimal.HR, minimal.KPA) == (1, None) and "minimal" in minimal.reasons["KPA"]


def test_keyframes_of_another_shape(judge, studio):
    pixels = view(1, size=(480, 270))
    shapes = {
        "cropped": np.pad(pixels, ((105, 105), (0, 0), (0, 0)), mode="reflect"),
        "stretched": resize(pixels, (300, 300)),
        "extended": pixels[:, 105:-105],
        "same": np.pad(pixels, ((105, 105), (0, 0), (0, 0))),
    }
    report = judge.keyframes(studio.item(shot(1, 6, before=3), keyframes=[*map(studio.picture, shapes.values())]))
    assert [(key.fit, key.time) for key in report.keyframes] == [(fit, 0.3) for fit in shapes]


def test_skipping_changes_nothing(judge, studio):
    item = studio.item(shot(0, 5, speed=6), shot(3, 3), shot(1, 2), shot(0, 3))
    report, (values, responses, _) = judge.keyframes(item), literal(judge, item)
    assert {name: getattr(report, name) for name in values} == pytest.approx(values, abs=1e-3)
    assert [(r.time, r.best_time) for r in responses] == [(key.time, key.best_time) for key in report.keyframes]


def test_a_slow_take_is_matched_as_the_literal_method_does_from_few_frames(judge, studio):
    keyframes = [{"image": studio.picture(view(1, step, (480, 270))), "at": at} for step, at in ((4, 0.3), (15, 1.3))]
    item = {"artefact": studio.film(shot(1, 40, speed=0.5), fps=24), "context": {"keyframes": keyframes}}
    with patch.object(comparison, "descriptors", wraps=comparison.descriptors) as embed:
        report = judge.keyframes(item)
    values, responses, _ = literal(judge, item)
    assert {name: getattr(report, name) for name in values} == values
    assert times(report) == [pytest.approx(response.time, abs=1e-3) for response in responses]
    assert report.HR == 1 and sum(len(call.args[1]) for call in embed.call_args_list) < 30
