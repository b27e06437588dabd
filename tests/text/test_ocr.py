from pathlib import Path

import numpy as np
import pytest

from judge.analysis.probe.lettering import Sign, overlaid
from tests.support.media import save_picture, texture

EXAMPLE = Path(__file__).parents[2] / "examples" / "clean.mp4"
SET = texture(640, 360)


def test_reads_chinese_in_a_frame_and_in_a_box_of_it(judge):
    (whole,) = judge.tool("ocr", EXAMPLE, at=1.0).values["lines"]
    (part,) = judge.tool("ocr", EXAMPLE, at=1.0, box=[0.25, 0.1, 0.75, 0.45]).values["lines"]
    assert whole["text"] == part["text"] == "深夜面馆"
    assert part["box"] == pytest.approx(whole["box"], abs=0.04)


def test_boxes_are_in_the_displayed_picture_despite_black_bars(judge, tmp_path):
    pixels, box = overlaid(SET, "Three years later", (0.5, 0.3), 0.08)
    path = save_picture(tmp_path / "a.png", np.pad(pixels, ((180, 180), (0, 0), (0, 0))))
    (line,) = judge.tool("ocr", path).values["lines"]
    assert line["box"] == pytest.approx([box[0], 0.25 + box[1] / 2, box[2], 0.25 + box[3] / 2], abs=0.02)


@pytest.mark.parametrize(
    ("text", "at", "anchor", "word"),
    [("Studio Nine", (0.98, 0.95), "rm", "watermark"), ("I never said that", (0.5, 0.85), "mm", "caption")],
)
def test_overlaid_text_is_stray_unless_asked_for(judge, tmp_path, text, at, anchor, word):
    path = save_picture(tmp_path / "a.png", overlaid(SET, text, at, 0.05, anchor)[0])
    (finding,) = judge.tool("ocr", path).findings
    assert (finding.kind, word in finding.note) == ("stray_text", True)
    assert not judge.tool("ocr", {"artefact": path, "context": {"on_screen_text": text}}).findings


def test_a_sign_in_the_scene_is_not_stray_but_can_be_misspelt(judge, tmp_path):
    sign = Sign((0.4, 0.3), 0.08, 4.0, (0, 0), 0, ("#14315c", "#f2f2f2"))
    path = save_picture(tmp_path / "a.png", sign.on(SET, "PHARMAKY"))
    assert not judge.tool("ocr", path).findings
    (finding,) = judge.tool("ocr", {"artefact": path, "context": {"on_screen_text": "Pharmacy"}}).findings
    assert (finding.kind, finding.size) == ("text_mismatch", 1 / 8)


def test_no_text_is_not_measurable(judge, tmp_path):
    result = judge.tool("ocr", save_picture(tmp_path / "a.png", SET))
    assert (result.status, result.gaps[0].absent) == ("not_measurable", True)
