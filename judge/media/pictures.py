"""Still pictures as displayed, and operations on RGB arrays."""

from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from judge import limits
from judge.errors import BadInput, TooLarge
from judge.records.place import Box

Pixels = NDArray[np.uint8]
"""Height x width x RGB, or height x width for grey."""

pillow_heif.register_heif_opener()

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF")
_JPEG_QUALITY = 90


def open_picture(path: Path) -> Image.Image | None:
    """The picture, with only its header read; None if the file is no still picture."""
    try:
        image = Image.open(path, formats=_FORMATS)
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise TooLarge(f"{path.name} has more than {limits.PICTURE_PIXELS:,} pixels, which is the limit.") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise BadInput(f"{path.name} is cut short or damaged: {error}.") from None
    limits.refuse_over(limits.PICTURE_PIXELS, image.width * image.height, "pixels", path.name)
    return image


def displayed(image: Image.Image, name: str) -> Pixels:
    """Upright, 8-bit RGB, on white where it is transparent."""
    try:
        image = ImageOps.exif_transpose(image)
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BadInput(f"{name} is cut short or damaged: {error}.") from None
    if image.mode.startswith("I"):  # Converting 16-bit grey would clip it to white.
        deep = np.asarray(image)
        grey = np.where(deep == image.info.get("transparency", -1), 255, deep >> 8)
        image = Image.fromarray(grey.astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image.convert("RGB"))


def fitted(width: int, height: int, side: int | None) -> tuple[int, int]:
    """The size whose longer edge is `side`."""
    scale = side / max(width, height) if side else 1
    return max(1, round(width * scale)), max(1, round(height * scale))


def resize(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    if size == (pixels.shape[1], pixels.shape[0]):
        return pixels
    method = cv2.INTER_AREA if size[0] < pixels.shape[1] else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(pixels, size, interpolation=method), np.uint8)


def fit(pixels: Pixels, side: int) -> Pixels:
    """Scaled, up or down, so that the longer edge is `side`."""
    return resize(pixels, fitted(pixels.shape[1], pixels.shape[0], side))


def crop(pixels: Pixels, box: Box) -> Pixels:
    """At least one pixel."""
    height, width = pixels.shape[:2]
    left, top = min(max(0, round(box[0] * width)), width - 1), min(max(0, round(box[1] * height)), height - 1)
    return pixels[top : max(top + 1, round(box[3] * height)), left : max(left + 1, round(box[2] * width))]


def to_jpeg(pixels: Pixels) -> bytes:
    bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def from_jpeg(data: bytes) -> Pixels:
    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB), np.uint8)
