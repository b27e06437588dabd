"""The six stages of a production, in order."""

from typing import Literal, get_args

Stage = Literal["storyboard", "keyframe", "episode_keyframes", "shot", "episode", "drama"]
STAGES: tuple[Stage, ...] = get_args(Stage)
PICTURE_STAGES: tuple[Stage, ...] = ("keyframe", "episode_keyframes")
VIDEO_STAGES: tuple[Stage, ...] = ("shot", "episode", "drama")
VISUAL_STAGES = PICTURE_STAGES + VIDEO_STAGES
