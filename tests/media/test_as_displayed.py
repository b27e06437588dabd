from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

from judge.errors import BadInput, TooLarge
from judge.media.opening import open_media
from judge.media.sound import read_sound
from judge.media.writing import write_video
from tests.support.media import moving_clip, moving_frames, save_picture, texture, tone


def flat(level, size=(64, 48)):
    return np.full((size[1], size[0], 3), level, np.uint8)


def differs_by(a, b):
    return np.abs(a.astype(int) - b).mean()


def encode(path, frames, *, first_pts=0, aspect=None, codec="libx264"):
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, 25)
        stream.codec_context.height, stream.codec_context.width = frames[0].shape[:2]
        if aspect:
            stream.codec_context.sample_aspect_ratio = aspect
        for index, pixels in enumerate(frames):
            frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
            frame.pts, frame.time_base = first_pts + index, Fraction(1, 25)
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_video_rotated_by_metadata_is_upright(tmp_path, turns):
    upright = texture(160, 96)
    stored = [(n / 25, np.rot90(upright, -turns)) for n in range(3)]
    media = open_media(write_video(tmp_path / "a.mp4", stored, rotation=90 * turns, crf=10))
    assert (media.width, media.height) == (160, 96)
    assert differs_by(media.frame_at(0).rgb(), upright) < 8


def test_wide_pixels_are_stretched(tmp_path):
    media = open_media(encode(tmp_path / "a.mp4", [texture(80, 96)] * 3, aspect=Fraction(2)))
    assert media.frame_at(0).rgb().shape == (96, 160, 3)


def test_variable_frame_rate_keeps_each_frame_until_the_next(tmp_path):
    times = [0, 0.04, 0.08, 1.0, 1.04, 2.5]
    media = open_media(write_video(tmp_path / "a.mp4", [(t, flat(40 * n + 20)) for n, t in enumerate(times)]))
    shown = [media.frame_at(second) for second in (0.5, 1.0, 2.4, 0.05)]
    assert [frame.time for frame in shown] == pytest.approx([0.08, 1.0, 1.04, 0.04], abs=1e-3)
    assert [frame.rgb().mean() for frame in shown] == pytest.approx([100, 140, 180, 60], abs=4)


@pytest.mark.parametrize(("name", "codec"), [("a.ts", "libx264"), ("a.mkv", "libx264"), ("a.mpg", "mpeg2video")])
def test_the_clock_starts_at_the_first_frame(tmp_path, name, codec):
    media = open_media(encode(tmp_path / name, [flat(4 * n + 20) for n in range(50)], first_pts=250, codec=codec))
    assert media.duration == pytest.approx(2, abs=0.05)
    assert media.frame_at(1.0).rgb().mean() == pytest.approx(120, abs=3)


def test_a_gif_is_a_video_with_its_own_delays(tmp_path):
    first, *rest = (Image.fromarray(flat(level)) for level in (30, 120, 220))
    first.save(tmp_path / "a.gif", save_all=True, append_images=rest, duration=[100, 500, 200])
    media = open_media(tmp_path / "a.gif")
    assert (media.kind, media.duration) == ("video", pytest.approx(0.8))
    assert media.frame_at(0.55).rgb().mean() == pytest.approx(120, abs=2)


def test_exif_orientation_is_applied(tmp_path):
    upright, exif = texture(60, 40), Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(upright)).save(tmp_path / "a.png", exif=exif)
    assert (open_media(tmp_path / "a.png").frame_at().rgb() == upright).all()


@pytest.mark.parametrize(
    ("image", "suffix", "colour"),
    [
        (Image.new("RGBA", (8, 8), (255, 0, 0, 0)), "png", (255, 255, 255)),
        (Image.fromarray(np.full((8, 8), 0x8000, np.uint16)), "png", (128, 128, 128)),
        (Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "jpg", (255, 0, 0)),
    ],
    ids=["transparent", "16-bit", "cmyk"],
)
def test_pictures_have_the_colour_that_a_viewer_sees(tmp_path, image, suffix, colour):
    image.save(tmp_path / f"a.{suffix}")
    assert open_media(tmp_path / f"a.{suffix}").frame_at().rgb()[4, 4] == pytest.approx(colour, abs=3)


def test_black_bars_lie_outside_the_area(tmp_path):
    frames = ((time, np.pad(pixels, ((30, 30), (0, 0), (0, 0)))) for time, pixels in moving_frames(0.5))
    assert open_media(write_video(tmp_path / "a.mp4", frames)).area == pytest.approx((0, 0.125, 1, 0.875), abs=0.015)


def test_sound_stays_on_the_pictures_clock(tmp_path):
    samples, rate = tone(2)
    samples[:rate] = 0
    sound = read_sound(open_media(moving_clip(tmp_path / "a.mp4", sound=(samples, rate))))
    assert np.argmax(np.abs(sound) > 0.1) / 16_000 == pytest.approx(1, abs=0.01)


def test_a_file_that_is_overwritten_is_read_anew(tmp_path):
    before = open_media(save_picture(tmp_path / "a.png", flat(10)))
    assert open_media(save_picture(tmp_path / "a.png", flat(200))).sha256 != before.sha256


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "png", "jpg"])
def test_a_cut_short_file_is_refused(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    moving_clip(path, 4) if suffix.startswith("m") else save_picture(path, texture(320, 180))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(BadInput, match=r"cut short|damaged"):
        open_media(path)


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"Dear editor,\n" * 40, "not")])
def test_what_is_no_media_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "a.mp4").write_bytes(content)
    with pytest.raises(BadInput, match=rf"a\.mp4.*{cause}"):
        open_media(tmp_path / "a.mp4")


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile real.mp4\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nreal.mp4\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_named_mp4_opens_nothing(tmp_path, playlist):
    moving_clip(tmp_path / "real.mp4", 0.5)
    (tmp_path / "list.mp4").write_text(playlist)
    with pytest.raises(BadInput):
        open_media(tmp_path / "list.mp4")


def test_too_many_pixels_are_refused_from_the_header(tmp_path):
    Image.new("1", (9100, 9100)).save(tmp_path / "a.png")
    with pytest.raises(TooLarge, match="pixels"):
        open_media(tmp_path / "a.png")
