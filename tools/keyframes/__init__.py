"""The parts of `keyframe_match`: KeyFrame-Compass (arXiv 2607.14202)."""
