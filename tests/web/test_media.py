"""Whatever the format, the browser shows what the judge saw, with the box on the same spot."""

from io import BytesIO

import av
import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from playwright.sync_api import expect

from judge.hashing import file_digest
from judge.media.writing import write_video
from judge.records.verdict import Defect
from tests.web.made_up import record

BOX = (0.5, 0.125, 0.875, 0.375)


def shown(is_marked=True):
    """Upright and grey, with a green patch at BOX."""
    pixels = np.full((256, 128, 3), 128, np.uint8)
    if is_marked:
        pixels[32:96, 64:112] = (0, 255, 0)
    return pixels


FRAMES = [(index / 25, shown(is_marked=index == 25)) for index in range(50)]


def encoded(path, codec, first_pts=0, **metadata):
    with av.open(str(path), "w") as container:
        container.metadata.update(metadata)
        stream = container.add_stream(codec, 25, width=128, height=256)
        for index, (_, pixels) in enumerate(FRAMES):
            frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
            frame.pts = first_pts + index
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))


def gif(path):
    first, *rest = (Image.fromarray(pixels) for _, pixels in FRAMES)
    first.save(path, save_all=True, append_images=rest, duration=40)


def turned_jpeg(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(shown())).save(path, exif=exif)


def green_pixels(page, clip):
    """The browser paints a frame a moment after it reports the seek as done."""
    for _ in range(30):
        pixels = np.asarray(Image.open(BytesIO(page.screenshot(clip=clip))).convert("RGB"), int)
        if (is_green := pixels[..., 1] - pixels[..., 0] > 100).any():
            break
        page.wait_for_timeout(100)
    return np.nonzero(is_green)


WRITERS = {
    "turned.mp4": lambda path: write_video(path, [(t, np.rot90(p, -1)) for t, p in FRAMES], rotation=90),
    "late.mp4": lambda path: encoded(path, "libx264", first_pts=75),
    "old.mpg": lambda path: encoded(path, "mpeg1video"),
    "loop.gif": gif,
    "phone.heic": lambda path: Image.fromarray(shown()).save(path),
    "turned.jpg": turned_jpeg,
}


def test_the_box_lies_on_the_defect_in_every_format(page, site, own, tmp_path):
    for name, write in WRITERS.items():
        write(tmp_path / name)
        is_video = not name.endswith((".heic", ".jpg"))
        defect = Defect(tag="freeze", reason="Green.", box=BOX, start=1.0 if is_video else None)
        verdict = record(own, {"artefact": tmp_path / name}, defects=[defect])
        page.goto(f"{site.base_url}/verdicts/{verdict.id}")
        page.locator(".defect").click()
        state = {"readyState": 4, "seeking": False} if is_video else {"complete": True}
        for part, value in state.items():
            expect(page.locator(".frame > :first-child")).to_have_js_property(part, value)
        frame, box = (page.locator(part).bounding_box() for part in (".frame", ".box"))
        page.get_by_role("button", name="Boxes").click()
        rows, columns = green_pixels(page, frame)
        assert rows.size, name
        patch = columns.min(), rows.min(), np.ptp(columns), np.ptp(rows)
        drawn = box["x"] - frame["x"], box["y"] - frame["y"], box["width"], box["height"]
        assert patch == pytest.approx(drawn, abs=5), name
        assert frame["height"] == pytest.approx(2 * frame["width"], abs=1), name


def test_copies_take_ranges_and_do_not_name_the_generator(site, own, tmp_path):
    encoded(video := tmp_path / "signed.mp4", "libx264", comment="made by secretgen")
    signature = PngImagePlugin.PngInfo()
    signature.add_text("parameters", "made by secretgen")
    Image.fromarray(shown()).save(picture := tmp_path / "signed.png", pnginfo=signature)
    for path, kind in ((video, "video"), (picture, "still")):
        record(own, {"artefact": path})
        address = f"/media/{file_digest(path)}/{kind}"
        whole = site.get(address)
        part = site.get(address, headers={"Range": "bytes=100-199", "If-Range": whole.headers["etag"]})
        assert (part.status_code, part.content) == (206, whole.content[100:200])
        assert b"secretgen" in path.read_bytes()
        assert b"secretgen" not in whole.content
    assert site.get(f"/media/{file_digest(picture)}/video").status_code == 422


def test_a_verdict_stays_readable_without_its_file(site, own, clip):
    verdict = record(own, {"artefact": clip}, reason="It stops.", defects=[Defect(tag="freeze", reason="At once.")])
    own.files.path(file_digest(clip)).unlink()
    for address in (f"/verdicts/{verdict.id}", f"/verdicts/{verdict.id}/download"):
        assert all(words in site.get(address).text for words in ("cannot be shown", "It stops.", "At once."))
    assert site.get(f"/items/{verdict.item}/thumbnail").headers["content-type"].startswith("image/svg")
