"""Each shipped dimension, with its real tools and a scripted hosted model."""

import json
import re
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from skimage import data

from judge import Judge
from judge.media.opening import open_media
from judge.media.sound import SPEECH_RATE, read_sound
from judge.media.writing import write_video
from judge.records.verdict import Verdict
from judge.rubric.catalogue import Catalogue
from tests.support.media import save_picture, texture
from tests.support.providers import Provider, Reply, verdict

EXAMPLES = Path(str(files("judge_examples")))
DIMENSIONS = [dimension for dimension in Catalogue() if dimension.default]
LINE = "The last bus is gone"

each_dimension = pytest.mark.parametrize("dimension", DIMENSIONS, ids=lambda dimension: dimension.id)


def obliging(seen):
    """Knows only what the request tells it: charges one defect, under the first tag that is on offer."""
    if not seen.is_last_round:
        return Reply("A woman stands in a room.")
    tag = re.search(r'"tag": one of (\w+)', seen.text)[1]
    checks = [{"id": name, "answer": "pass"} for name in re.findall(r"^([\w.]+) \((?:core, )?tag ", seen.text, re.M)]
    checks[0]["answer"] = "fail"
    return verdict(3, "One fault.", defects=[{"tag": tag, "reason": "It is noticed."}], checks=checks)


@pytest.fixture(scope="module")
def provider():
    with Provider(obliging) as provider:
        yield provider


@pytest.fixture(scope="module")
def hosted_judge(provider):
    return Judge(**provider.settings, native=["audio"], concurrency=1)


def portrait(shift=0, flipped=False):
    pixels = data.astronaut()[: 256 + 32, 80 + shift : 80 + shift + 288]
    image = Image.fromarray(pixels[:, ::-1] if flipped else pixels)
    ImageDraw.Draw(image).text((70, 236), "NOODLES", "white", ImageFont.load_default(32), stroke_width=3, stroke_fill=0)
    return np.asarray(image)


@pytest.fixture(scope="module")
def fitting(tmp_path_factory):
    """For each stage, an item with all that any of its dimensions needs."""
    folder = tmp_path_factory.mktemp("fitting")
    speech = read_sound(open_media(EXAMPLES / "clean.mp4"))[: 2 * SPEECH_RATE], SPEECH_RATE
    stills = [save_picture(folder / f"{n}.png", portrait(8 * n)) for n in range(2)]
    gutter = np.full((288, 8, 3), 255, np.uint8)
    grid = save_picture(folder / "grid.png", np.hstack([portrait(), gutter, portrait(24)]))
    clips = [
        write_video(folder / f"{n}.mp4", ((i / 12, portrait(i + 24 * n)) for i in range(24)), speech, fps=12)
        for n in range(2)
    ]
    context = {
        "prompt": "A woman in an orange suit smiles beside a flag. Medium shot.",
        "script_text": f"INT. STUDIO - DAY\n\nLin smiles beside a flag.\n\nLIN\n{LINE}",
        "dialogue": [{"speaker": "Lin", "line": LINE}],
        "on_screen_text": ["NOODLES"],
        "characters": [{"name": "Lin", "description": "orange suit", "images": stills[:1]}],
        "scenes": [{"name": "studio", "images": stills[:1]}],
        "keyframes": [{"image": stills[0], "role": "first"}],
        "props": ["flag"],
        "audio": ["speech"],
        "framing": "medium shot",
        "camera": "pan right",
        "style": "live_action",
        "language": "en",
    }
    artefacts = {"keyframe": grid, "episode_keyframes": stills, "shot": clips[0], "episode": clips, "drama": clips}
    items = {stage: {"artefact": artefact, "context": context} for stage, artefact in artefacts.items()}
    storyboard = {"artefact": EXAMPLES / "storyboard.csv", "context": {"script": EXAMPLES / "script.md"}}
    return items | {"storyboard": storyboard}


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """For each stage, an artefact of the right kind with nothing else: one silent frame, and no context."""
    folder = tmp_path_factory.mktemp("bare")
    (folder / "shots.csv").write_text("shot,prompt\n1,A door opens.\n")
    picture, clip = (
        save_picture(folder / "a.png", texture(64, 64)),
        write_video(folder / "a.mp4", [(0, texture(64, 64))]),
    )
    artefacts = dict.fromkeys(("shot", "episode", "drama"), clip)
    return artefacts | {"storyboard": folder / "shots.csv", "keyframe": picture, "episode_keyframes": picture}


def test_all_63_are_shipped():
    assert len(DIMENSIONS) == 63


@each_dimension
def test_a_fitting_item_gets_a_valid_verdict(hosted_judge, provider, fitting, dimension):
    found = hosted_judge.score(fitting[dimension.stage], dimension.id)
    assert (found.status, found.band, provider.refused) == ("scored", 3, []), found.reason
    assert Verdict.model_validate_json(found.model_dump_json()) == found and set(found.tags) <= set(dimension.tags)
    assert {check.id.partition(".")[0] for check in found.checks} == {check.id for check in dimension.checks}
    results = [step.result for step in hosted_judge.trace(found.id).steps if step.result]
    assert [result.summary for result in results if result.status == "error"] == []
    assert not re.search(r"\.(mp4|png|csv|md)\b", provider.seen[-1].text)


@each_dimension
def test_an_unfitting_item_is_told_what_it_lacks(hosted_judge, provider, bare, dimension):
    asked = len(provider.seen)
    other_kind = bare["keyframe" if dimension.stage in ("storyboard", "shot", "episode", "drama") else "shot"]
    for item in [other_kind, *[bare[dimension.stage]] * bool(dimension.needs)]:
        found = hosted_judge.score(item, dimension.id)
        assert (found.status, found.band, found.score) == ("not_applicable", None, None)
        assert re.match(r"It needs \w+", found.reason)
    assert len(provider.seen) == asked


def in_common(ours, theirs):
    return next(n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b)


def test_most_of_a_clips_first_rounds_lie_in_a_prefix_that_was_already_sent(provider, fitting):
    """Tokens are reckoned as 4 bytes of text, or 750 pixels, in the order that providers cache: tools first."""
    provider.seen.clear()
    Judge(**provider.settings).score_all(fitting["shot"], fresh=True)
    requests = []
    for seen in (seen for seen in provider.seen if seen.may_call and not seen.turn):
        pictures = iter(seen.pictures())
        parts = [("text", json.dumps(seen.body["tools"])), *seen.parts]
        sizes = [len(p.encode()) / 4 if kind == "text" else np.prod(next(pictures).size) / 750 for kind, p in parts]
        requests.append(([part for _, part in parts], sizes))
    repeated = sum(
        sum(sizes[: max((in_common(parts, earlier) for earlier, _ in requests[:n]), default=0)])
        for n, (parts, sizes) in enumerate(requests)
    )
    share = repeated / sum(sum(sizes) for _, sizes in requests)
    print(f"{share:.1%} of the tokens of {len(requests)} first rounds")
    assert len(requests) >= 20 and share >= 0.7
