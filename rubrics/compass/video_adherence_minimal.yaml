id: compass.video_adherence_minimal
stage: shot
default: false
axis: F
title: Video modality adherence, minimal prompt
asks: >-
  With only a synopsis and the keyframes to go by, did the video make the choices that they imply? The prompt sets no
  timings, so any camera work and pacing that serve the story pass.
leaves: Whether the keyframes themselves appear belongs to shot.keyframe_adherence, and sound to compass.audio_adherence.
needs: [prompt]
routed: [camera_motion, keyframe_match]
bands:
  5: It tells the synopsis in the format asked for, dwelling on what matters, from viewpoints that the keyframes suggest.
  4: The story is told, with one camera choice or emphasis that a director would query.
  3: The gist comes across, but the turning point is rushed or a secondary figure is in the wrong place.
  2: The format is the other one, or a main subject is absent from their scene.
  1: It tells some other story.
tags:
  camera_execution:
    meaning: The camera contradicts the prompt, or works against the shot sizes of the keyframes.
    advice: Name the one camera move that matters.
    fix_at: storyboard
  shot_structure:
    meaning: One take came back cut, or a cut sequence came back as one take.
    advice: Open the prompt with "one continuous take" or with the number of shots.
    fix_at: shot
  narrative_pacing:
    meaning: The time goes to the wrong part of the synopsis.
    advice: Say which event is the point, or move to a prompt with timed segments.
    fix_at: storyboard
  subject_scene:
    meaning: Someone whom the synopsis needs is missing, or is in another place.
    advice: Make sure that a keyframe shows each subject in their setting.
    fix_at: keyframe
checks:
  - id: named_move
    question: If the prompt names a camera move, is it made?
    tag: camera_execution
    measure: {tool: camera_motion, finding: wrong_move, minor: 1, moderate: 2, major: 3}
  - id: motivated_camera
    question: Do the shot sizes and the measured camera moves lead naturally from one keyframe's viewpoint to the next?
    tag: camera_execution
    core: true
  - id: format
    question: Is it one take or several shots, as the item asks? The number of shots is free.
    tag: shot_structure
    core: true
    measure: {tool: keyframe_match, finding: wrong_structure, major: 2}
  - id: emphasis
    question: Does the main event of the synopsis get the time and emphasis that it needs?
    tag: narrative_pacing
    core: true
  - id: cast_in_place
    question: Is each subject of the synopsis seen, in the setting that it gives them?
    tag: subject_scene
    core: true
    severity: major
