import numpy as np
import pytest
from scipy.signal import resample_poly

RATE = 16_000
FIRST, SECOND = "The last bus is gone,", "but the noodle shop stays open all night."
DIMENSION = "episode.speech_continuity"


@pytest.fixture
def shots(with_sound, speech):
    """The first line, the second, and the second in a much larger person's voice."""
    first, second = np.split(speech, [2 * RATE])
    return with_sound(first), with_sound(second), with_sound(resample_poly(second, 7, 5))


def episode(files, *speakers):
    lines = [{"speaker": speaker, "line": line} for speaker, line in zip(speakers, (FIRST, SECOND), strict=False)]
    return {"artefact": list(files), "context": {"dialogue": lines}}


def test_a_changed_voice_is_named(judge, shots):
    assert judge.score(episode(shots[:2], "Lin", "Lin"), DIMENSION).band == 5
    [defect] = judge.score(episode(shots[::2], "Lin", "Lin"), DIMENSION).defects
    assert (defect.tag, defect.shot, defect.against.shot) == ("voice_change", 2, 1)


def test_two_voices_are_no_defect_unless_the_script_has_one_speaker(judge, shots):
    assert not judge.score(episode(shots[::2], "Lin", "Wu"), DIMENSION).defects
    assert judge.score(episode(shots[::2]), DIMENSION).status == "inconclusive"


def test_a_voice_is_compared_with_its_reference(judge, shots):
    def kinds(reference):
        context = {"dialogue": f"Lin: {FIRST}", "characters": [{"name": "Lin", "voice": reference}]}
        return [
            finding.kind for finding in judge.tool("voiceprint", {"artefact": shots[0], "context": context}).findings
        ]

    assert (kinds(shots[1]), kinds(shots[2])) == ([], ["voice_mismatch"])


def test_a_cut_in_mid_word_is_found(judge, with_sound, speech):
    room = with_sound(np.tile(speech[: int(0.3 * RATE)], 4))
    [defect] = judge.score(episode([with_sound(speech[: int(1.4 * RATE)]), room]), DIMENSION).defects
    assert (defect.tag, defect.file, defect.start) == ("line_cut_off", 0, pytest.approx(1.4, abs=0.1))


def test_a_cut_in_a_word_that_has_just_begun_is_found(judge, with_sound, speech):
    room = np.tile(speech[: int(0.3 * RATE)], 4)
    broken = np.concatenate([speech[: 2 * RATE], room, speech[int(1.25 * RATE) : int(1.4 * RATE)]])
    assert judge.score(episode([with_sound(broken), with_sound(room)]), DIMENSION).tags == ["line_cut_off"]
