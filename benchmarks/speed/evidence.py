"""All the routed evidence for a 10 s 720p shot, beside the plain way and beside decoding alone."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import cv2

from benchmarks.speed.rig import against, at_720p, timed
from judge import Item
from judge.evidence.case import open_case
from judge.media.frames import Every

_SOUND_TOOLS = ("audio_quality", "transcribe")


@contextmanager
def every_frame():
    """Lifts each rule by which a feed passes over a frame."""
    with ExitStack() as patches:
        patches.enter_context(patch.object(Every, "due", lambda *_: True))
        for name, value in {
            "things._SECONDS_APART": 1e-3,
            "portraits._BEAT": 1,
            "texts._SEARCH_SECONDS": 0.07,
            "texts._IDLE_SEARCH_SECONDS": 0.07,
            "texts.Texts._picture_changed": lambda *_: True,
        }.items():
            patches.enter_context(patch(f"judge_tools.feeds.{name}", value))
        yield


def flawed_part(rig, seconds):
    """With a freeze and a blurred half, so that there are findings to compare. Under 2 s, they are too brief."""
    held = []

    def paint(frame):
        pixels, share = at_720p(frame), frame.time / seconds
        if not held or not 0.15 <= share < 0.4:
            held[:] = [pixels]
        return cv2.GaussianBlur(pixels, (0, 0), 7) if share >= 0.5 else held[0]

    return Item(artefact=[rig.excerpt(seconds, paint=paint)])


def found(results):
    return {(r.tool, finding.kind, finding.start or 0.0) for r in results for finding in r.findings}


def unmatched(these, those):
    """A finding is the same if it is of one kind and begins within a quarter of a second."""
    return sorted(one for one in these if not any(one[:2] == o[:2] and abs(one[2] - o[2]) <= 0.25 for o in those))


def measure(rig, options):
    shot, part = open_case(rig.shot), open_case(flawed_part(rig, options.plain_seconds))
    routed = {tool for dimension in rig.judge().dimensions.select([], "shot") for tool in dimension.routed}
    tools = sorted(routed - {"keyframe_match"})  # The shot has no keyframes.

    def gather(case, names):
        lab = rig.judge().lab
        cost, steps = timed(lab.measure, case, "shot", names)
        assert all(step.result.status in ("ok", "not_measurable") for step in steps), steps
        return cost, [step.result for step in steps]

    seeing = [name for name in tools if name not in _SOUND_TOOLS]
    ours_found = found(gather(part, tools)[1])  # Also loads the networks, for both sides.
    ours, _ = gather(shot, tools)
    floor, _ = timed(lambda: sum(1 for _ in shot.files[0].frames()))
    plain = sum(gather(shot, [name])[0] for name in _SOUND_TOOLS)
    with every_frame():
        alone = [gather(part, [name]) for name in seeing]
    plain += sum(cost for cost, _ in alone) * shot.files[0].duration / options.plain_seconds
    plain_found = found(result for _, results in alone for result in results)
    ours_found = {finding for finding in ours_found if finding[0] in seeing}
    print(f"{len(tools)} tools: {ours:.1f} CPU-s, which is {ours / floor:.1f}x decoding alone ({floor:.2f} CPU-s)")
    print(f"The plain way, from {options.plain_seconds:g} s of picture: {plain:.0f} CPU-s, {against(plain / ours, 5)}")
    print(f"Findings in that part: ours {sorted(ours_found)}, the plain way's {sorted(plain_found)}")
    print(f"  Only ours: {unmatched(ours_found, plain_found)}. Only its: {unmatched(plain_found, ours_found)}")
