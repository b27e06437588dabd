import cv2
import numpy as np
import pytest
from judge_tools.sound.synchrony import Delay
from scipy.ndimage import gaussian_filter1d
from scipy.signal import butter, sosfiltfilt
from skimage.data import astronaut

from judge.media.writing import write_video

RATE, SECONDS = 16_000, 3
PORTRAIT = cv2.resize(astronaut()[40:220, 145:305], (240, 270))
MOUTH = (118, 159)


def talking(opening):
    pixels = PORTRAIT.copy()
    x, y = MOUTH
    drop = round(9 * opening)
    pixels[y + drop : y + 45, x - 35 : x + 35] = PORTRAIT[y : y + 45 - drop, x - 35 : x + 35]
    cv2.ellipse(pixels, (x, y + drop // 2), (20, drop // 2 + 1), 0, 0, 360, (50, 15, 15), -1)
    return pixels


@pytest.fixture
def film(tmp_path, speech):
    """A still face beside one whose mouth opens with the voice."""
    voice = speech[int(1.8 * RATE) :][: SECONDS * RATE]
    power = gaussian_filter1d(sosfiltfilt(butter(2, 700, "high", fs=RATE, output="sos"), voice) ** 2, RATE // 60)
    opening = np.clip(1 + np.log10(power / power.max()) / 3, 0, 1)

    def write(late=0.0, faces=(False, True), fps=25, seconds=SECONDS, margin=0):
        def picture(time):
            pixels = np.hstack([talking(opening[round(time * RATE)] * talks) for talks in faces])
            return np.pad(pixels, ((0, 0), (0, margin), (0, 0)), constant_values=128)

        frames = ((time, picture(time)) for time in np.arange(seconds * fps) / fps)
        sound = np.roll(voice, round(late * RATE))[: seconds * RATE]
        return write_video(tmp_path / "talk.mp4", frames, (sound, RATE), fps=fps)

    return write


@pytest.mark.parametrize(("late", "band"), [(0, 5), (0.24, 3), (-0.35, 2)])
def test_the_speaker_is_measured_and_the_listener_is_not(judge, film, late, band):
    path = film(late)
    values = judge.tool("lip_sync", path).values
    assert values["offset_ms"] == pytest.approx(1000 * late, abs=40)
    assert sorted((face["box"][0] > 0.5, face["mouth"]) for face in values["faces"]) == [
        (False, "still"),
        (True, "speaking"),
    ]
    assert judge.score(path, "shot.av_sync").band == band


@pytest.mark.parametrize(("late", "fps", "seconds"), [(0, 30, 3), (0.25, 30, 3), (0.5, 30, 3), (0, 25, 2)])
def test_another_frame_rate_and_a_short_shot(judge, film, late, fps, seconds):
    values = judge.tool("lip_sync", film(late, faces=(True,), fps=fps, seconds=seconds)).values
    assert values["offset_ms"] == pytest.approx(1000 * late, abs=40)


def test_a_far_off_face_needs_no_lips(judge, film):
    result = judge.tool("lip_sync", film(faces=(False,), fps=10, seconds=2, margin=2800))
    assert ("far off" in result.summary, [gap.absent for gap in result.gaps]) == (True, [True])


def test_still_lips_are_charged_only_when_the_speaker_must_be_in_view(judge, film):
    path = film(faces=(False,))

    def verdict(**context):
        return judge.score({"artefact": path, "context": context}, "shot.av_sync")

    assert verdict().status == "inconclusive"
    assert verdict(dialogue="Lin: Open all night.", characters=["Lin", "Wu"]).status == "inconclusive"
    assert verdict(dialogue="旁白：整夜营业", characters=["Lin"]).status == "not_applicable"
    assert verdict(dialogue="Lin: Open all night.", characters=["Lin"]).defects[0].tag == "still_lips"


def test_no_audio_or_no_face_does_not_apply(judge, clip, with_sound, speech):
    for path, cause in ((clip, "no audio"), (with_sound(speech), "No face")):
        result = judge.tool("lip_sync", path)
        assert (result.status, cause in result.summary) == ("not_measurable", True)
        verdict = judge.score(path, "shot.av_sync")
        assert (verdict.status, verdict.band) == ("not_applicable", None)


def test_a_weak_peak_counts_only_close_to_no_delay():
    listener, speaker = (Delay(seconds, 0.3, 0.87, lead=0.42, is_still=False) for seconds in (0.11, 0.01))
    assert (listener.is_sure, speaker.is_sure) == (False, True)
