"""Drawn characters. A face network sees one face in all of a cartoon's, so they go by their whole appearance."""

import cv2
import numpy as np

from judge.evidence.bench import Bench
from judge.media.pictures import Pixels, crop
from judge.records.place import Place, area, within

from ..feeds.portraits import face_of, head_picture
from ..networks.detector import detector
from ..networks.picture_embedder import picture_embedder, unit
from .likeness import Vectors
from .pose import SURE_FACE
from .sightings import Reel, Sighting

# Line strength over shading, in a face. Chosen by eye, between one cartoon and the filmed tuning clips.
_INKED = 32
_FACES_TRIED = 12
_GRID = (8, 8)
_CHUNK = 64
_CHARACTERS = {"person", "teddy bear", "cat", "dog", "bird", "bear", "horse", "sheep", "cow", "elephant"}
_SURE_CHARACTER, _LEAST_AREA = 0.8, 0.03


def looks_drawn(reels: list[Reel]) -> bool:
    """Flat colour inside hard lines, in most of the large faces."""
    faces = [
        (reel, row)
        for reel in reels
        for row in np.flatnonzero(
            (reel.print_of >= 0) & (reel.pixels >= 60) & (np.abs(reel.turn) < 0.2) & (reel.confidence >= SURE_FACE)
        )
    ]
    tried = faces[:: max(1, len(faces) // _FACES_TRIED)]
    inked = [_ink(head_picture(reel.portraits, reel.print_of[row])) for reel, row in tried]
    return bool(inked) and float(np.median(inked)) >= _INKED


def _ink(head: Pixels) -> float:
    grey = cv2.cvtColor(face_of(head), cv2.COLOR_RGB2GRAY)[38:100, 28:84]
    slope = np.hypot(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
    return float(np.percentile(slope, 95) / (np.percentile(slope, 30) + 2))


def go_by_heads(bench: Bench, reel: Reel) -> None:
    """Replaces the reel's face embeddings by those of the heads, hair and all."""
    count, reel.drawn = len(reel.prints), True
    chunks = [range(first, min(first + _CHUNK, count)) for first in range(0, count, _CHUNK)]
    heads = ([head_picture(reel.portraits, n)[6:166, 18:158] for n in chunk] for chunk in chunks)
    if count:
        reel.prints = np.concatenate([_embedded(bench, pictures) for pictures in heads])


def faceless_figure(bench: Bench, reel: Reel, take: Place, number: int) -> list[Sighting]:
    """The largest person or animal in the middle of a take in which no face was found."""
    frame = take.box or reel.media.area
    pixels = crop(reel.media.frame_at(((take.start or 0) + (take.end or 0)) / 2).rgb(1024), frame)
    things = bench.load(detector).find(pixels)
    boxes = [thing.box for thing in things if thing.label in _CHARACTERS and thing.confidence >= _SURE_CHARACTER]
    if not boxes or area(box := max(boxes, key=area)) < _LEAST_AREA:
        return []
    place = take.model_copy(update={"box": within(frame, box)})
    return [Sighting(reel, np.zeros(0, int), place, number, figure_print=_embedded(bench, [crop(pixels, box)])[0])]


def _embedded(bench: Bench, pictures: list[Pixels]) -> Vectors:
    return unit(bench.load(picture_embedder).tokens(pictures, _GRID)[0])
