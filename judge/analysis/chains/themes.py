"""What a dimension is about, so that one defect is known again at a stage whose rubric has other words for it."""

_DIMENSIONS = {
    "story": """storyboard.event_coverage storyboard.restraint storyboard.narrative_flow shot.causal_plausibility
        episode.causal_continuity drama.event_completion drama.cross_episode drama.watchability""",
    "action": """storyboard.executability keyframe.action_interaction keyframe.panel_orientation shot.action_completion
        shot.action_continuity episode.action_continuity""",
    "dialogue": "storyboard.dialogue_fidelity shot.speech_quality episode.speech_continuity",
    "pacing": "storyboard.shooting_rhythm drama.pacing_transitions",
    "performance": "storyboard.emotional_expression shot.performance episode.performance_continuity",
    "character": """keyframe.subject_attributes keyframe.face_identity keyframe.appearance_costume
        keyframe.panel_character episode_keyframes.character_consistency shot.subject_attributes
        shot.character_appearance episode.character_consistency""",
    "scene": """keyframe.scene_layout keyframe.scene_reference keyframe.panel_scene episode_keyframes.scene_consistency
        shot.scene_props episode.scene_props""",
    "style": """storyboard.audiovisual_style keyframe.panel_style
        episode_keyframes.style_consistency shot.style_consistency episode.style_consistency drama.style""",
    "framing": "keyframe.framing_style shot.framing shot.composition",
    "picture": "keyframe.technical_quality shot.image_quality",
    "text": "shot.text_consistency episode.text_consistency",
    "physics": "keyframe.human_anatomy keyframe.physical_plausibility shot.physical_plausibility",
    "integration": """keyframe.panel_integration episode_keyframes.subject_scene_integration
        shot.subject_scene_integration episode.subject_scene_integration""",
    "motion": "shot.motion_texture shot.motion_smoothness",
    "sound": "shot.sound_music episode.sound_continuity",
}
THEMES = {name: theme for theme, names in _DIMENSIONS.items() for name in names.split()}

# Where a dimension spans themes, these tags belong to another than its own.
_BY_TAG = {
    "storyboard.executability": {"dialogue_overload": "dialogue"},
    "storyboard.shooting_rhythm": {"lines_overrun": "dialogue"},
    "keyframe.technical_quality": {"stray_text": "text"},
    "keyframe.framing_style": {"wrong_medium": "style", "wrong_look": "style"},
    "drama.cross_episode": {"lead_recast": "character", "standing_set_changed": "scene"},
}


def theme_shown(dimension: str, tag: str) -> str:
    """A dimension that is not listed goes with those that have its name at other stages."""
    return _BY_TAG.get(dimension, {}).get(tag) or THEMES.get(dimension) or dimension.rpartition(".")[2]


def themes_of(dimension: str) -> set[str]:
    return {theme_shown(dimension, tag) for tag in ("", *_BY_TAG.get(dimension, ()))}
