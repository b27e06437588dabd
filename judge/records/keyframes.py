"""KeyFrame-Compass: our thresholds, and the report on one video."""

from typing import Literal

from pydantic import ConfigDict, Field

from judge.records.place import Record, Rounded
from judge.records.result import Finding
from judge.records.verdict import Usage

METRICS = {
    "HR": "hit rate",
    "KFS": "keyframe similarity",
    "KPA": "position accuracy",
    "KOC": "order consistency",
    "PAK": "persistence",
    "RU": "response uniqueness",
}


class Thresholds(Record):
    """What the paper leaves open. These are ours: docs/keyframes.md says where each came from."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    cosine: float = Field(0.85, ge=-1, le=1)
    """True keyframes of the tuning videos gave 0.97 or more, and another shot of the same story 0.62."""
    psnr: float = Field(18.0, ge=0, le=100)
    """In dB. True keyframes gave 21 or more, and those of other videos under 12."""
    ssim: float = Field(0.65, ge=-1, le=1)
    """True keyframes gave 0.70 or more, and those of other videos under 0.35."""
    side: int = Field(640, ge=64, le=4096)
    """The longer edge at which pixels are compared, so that a video scores alike from 360p up."""
    patches: int = Field(144, ge=16, le=1369)
    """About so many DINO patches cover a picture: 16 by 9 for a wide one."""
    worst_psnr: float = Field(10.0, ge=0, lt=25)
    """Counts as 0 in KFS: unrelated pictures give about this."""
    best_psnr: float = Field(40.0, gt=25, le=100)
    """Counts as 1: a good encoding of the keyframe itself gives about this."""
    flash_seconds: float = Field(0.5, gt=0, le=10)
    """A response of this length is no flash: editors seldom cut a readable shot shorter."""
    lingering_cosine: float = Field(0.7, ge=-1, le=1)
    """Frames this alike carry a short response on, so that fast movement is no flash."""
    hold_seconds: float = Field(0.3, gt=0, le=10)
    """A picture that stands this long is held. Animation on threes stands for 0.125 s."""
    still_levels: float = Field(2.0, ge=0, le=255)
    """Grey levels by which a held picture's thumbnail changes where it changes most. Encoded stills keep under it."""
    gap_floor: float = Field(0.3, ge=0)
    """Seconds. Matches this close are always one cluster."""
    gap_ratio: float = Field(0.25, ge=0)
    """Of each keyframe's share of the duration: a longer gap parts two clusters."""
    audio_weight: float = Field(0.8, ge=0, le=1)
    """The checklist's share of audio adherence. CLAP, which hears no timing, has the rest."""


class Closeness(Record):
    """A keyframe against one frame."""

    time: Rounded
    cosine: float
    psnr: float
    ssim: float


class KeyframeResponse(Record):
    keyframe: int
    """From 1, in the item's order; a grid's panels count one each."""
    matched: bool
    time: Rounded | None = None
    """Of the match in its window."""
    role: str | None = None
    segment: int | None = None
    window: tuple[Rounded, Rounded] | None = None
    """Null when the video has no shot for it."""
    target: Rounded | None = None
    best_time: Rounded | None = None
    """Of its best valid frame in the whole video, which KOC goes by."""
    closest: Closeness
    """The match; else the best valid frame; else the frame with the highest PSNR."""
    fit: str
    """How it was brought to the video's shape: same, cropped, stretched or extended."""
    similarity: Rounded | None = None
    position: Rounded | None = None
    response: tuple[Rounded, Rounded] | None = None
    flash: Rounded | None = None
    freeze: Rounded | None = None
    uniqueness: Rounded | None = None


class QualityScore(Record):
    score: Rounded | None = None
    """From 0 to 1. Null unless the status is `scored`."""
    status: Literal["scored", "not_applicable", "inconclusive", "unavailable", "error"] = "scored"
    reason: str = ""
    parts: dict[str, QualityScore] = {}
    verdict_id: str | None = None


class Fit(Record):
    """Thresholds fitted to labelled pairs. Accuracies are the mean over matching and other pairs."""

    thresholds: Thresholds
    matching_pairs: int
    other_pairs: int
    accuracy_before: Rounded
    accuracy: Rounded
    cross_validated: Rounded
    """On pairs that were left out of the fit: what to expect on new ones."""


class KeyframeReport(Record):
    item_id: str
    HR: float | None = None
    KFS: float | None = None
    KPA: float | None = None
    KOC: float | None = None
    PAK: float | None = None
    RU: float | None = None
    reasons: dict[str, str] = {}
    """Why each null metric is undefined."""
    keyframes: list[KeyframeResponse] = []
    segments: list[tuple[Rounded, Rounded]] = []
    mapped_by: str | None = None
    """How keyframes got their segments: whole_video, count, similarity or model."""
    summary: str
    findings: list[Finding] = []
    quality: dict[str, QualityScore] | None = None
    plot: str | None = None
    """SHA-256 of the timeline picture, a stored JPEG."""
    thresholds: Thresholds
    labels: dict[str, str] = {}
    usage: Usage = Field(default_factory=Usage)
