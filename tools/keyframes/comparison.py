"""PSNR and SSIM of every keyframe against every frame, in one pass. Cosines, which are dear, come when asked for."""

import io
import weakref
from collections.abc import Iterable
from pathlib import Path
from tempfile import SpooledTemporaryFile

import numpy as np
from numpy.typing import NDArray

from judge.media.frames import Frame
from judge.media.pictures import Pixels, crop
from judge.records.keyframes import Thresholds
from judge.records.place import Box

from ..networks.picture_embedder import PictureEmbedder
from .inputs import Inputs
from .scores import Floats, Luma, Scores, compared, descriptors, patch_grid

_BYTES_IN_MEMORY = 2**26
_BATCH = 32


class View:
    """The keyframes that are held against one part of the frame."""

    def __init__(self, inputs: Inputs, box: Box, embedder: PictureEmbedder, limits: Thresholds, scratch: Path) -> None:
        self.keys = [n for n, reference in enumerate(inputs.references) if reference.view == box]
        self._pictures = [Luma(np.ascontiguousarray(inputs.references[n].pixels)) for n in self.keys]
        self._box, self._embedder, self._grid = box, embedder, patch_grid(self._pictures[0].pixels, limits.patches)
        self._key_vectors = descriptors(embedder, [picture.pixels for picture in self._pictures], self._grid)
        # Frames wait here at the network's size: decoding one again would cost more than embedding it.
        self._shelf = SpooledTemporaryFile(_BYTES_IN_MEMORY, dir=str(scratch))  # noqa: SIM115 - closed with the view
        weakref.finalize(self, self._shelf.close)
        self._places: list[int] = []
        """Of each frame on the shelf. A repeated frame has its first showing's."""
        self._pixel_scores: list[Floats] = []
        self._vectors: dict[int, Floats] = {}
        self._limits, self._best_psnr = limits, [0.0] * len(self.keys)
        self._last: Pixels = np.zeros(0, np.uint8)

    def add(self, pixels: Pixels) -> None:
        frame = Luma(np.ascontiguousarray(crop(pixels, self._box)))
        if np.array_equal(frame.pixels, self._last):
            self._places.append(self._places[-1])
            self._pixel_scores.append(self._pixel_scores[-1])
            return
        self._last = frame.pixels
        self._places.append(self._shelf.seek(0, io.SEEK_END))
        np.save(self._shelf, self._embedder.sized(frame.pixels, self._grid))
        self._pixel_scores.append(np.array([self._against(row, frame) for row in range(len(self.keys))]))

    def vectors(self, frames: Iterable[int]) -> Floats:
        """Embeds those that are not yet embedded."""
        places = [self._places[frame] for frame in frames]
        missing = sorted(set(places) - self._vectors.keys())
        for batch in (missing[first : first + _BATCH] for first in range(0, len(missing), _BATCH)):
            vectors = descriptors(self._embedder, [*map(self._shelved, batch)], self._grid)
            self._vectors.update(zip(batch, vectors, strict=True))
        return np.reshape([self._vectors[place] for place in places], (-1, self._key_vectors.shape[1]))

    def cosines(self, frames: Iterable[int]) -> Floats:
        return np.asarray(np.minimum(1, self._key_vectors @ self.vectors(frames).T))

    def embedded(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.isin(self._places, list(self._vectors)))

    def pixel_scores(self) -> Scores:
        psnr, ssim = np.stack(self._pixel_scores).T
        return Scores(np.full(psnr.shape, np.nan), psnr, ssim)

    def _against(self, row: int, frame: Luma) -> tuple[float, float]:
        """SSIM stays rough if the pair plainly fails, unless it is the closest yet, which a report may quote."""
        key = self._pictures[row]
        if (psnr := key.psnr(frame)) < min(self._limits.psnr, self._best_psnr[row]):
            ssim, error = key.rough_ssim(frame)
            if ssim + error < self._limits.ssim:
                return psnr, ssim
        self._best_psnr[row] = max(psnr, self._best_psnr[row])
        return psnr, key.ssim(frame)

    def _shelved(self, place: int) -> Pixels:
        self._shelf.seek(place)
        return np.asarray(np.load(self._shelf))


def compare(
    frames: Iterable[Frame], inputs: Inputs, embedder: PictureEmbedder, limits: Thresholds, scratch: Path
) -> list[View]:
    boxes = dict.fromkeys(reference.view for reference in inputs.references)
    views = [View(inputs, box, embedder, limits, scratch) for box in boxes]
    for frame in frames:
        pixels = compared(frame, inputs.size)
        for view in views:
            view.add(pixels)
    return views
