id: compass.video_adherence_segments
stage: shot
default: false
axis: F
title: Video modality adherence, segment-specific prompt
asks: >-
  Was each segment shot as written? The prompt gives sizes, moves, timings and who is where, segment by segment, and a
  directive that is carried out in the wrong segment is not carried out.
leaves: The likeness of frames to keyframes belongs to shot.keyframe_adherence; requested sounds to compass.audio_adherence.
needs: [prompt]
routed: [camera_motion, keyframe_match]
bands:
  5: The shot list can be ticked off line by line against the video.
  4: One segment is a size too wide, or runs a beat long.
  3: A written move is not made, or two segments are merged, while the rest follow the list.
  2: Several segments ignore their directions, or the take is cut where it had to run on.
  1: The list and the video have little in common but the subject.
tags:
  camera_execution:
    meaning: A segment's shot size or camera move is not the written one.
    advice: Give each segment one move, and draw its keyframe at the written size.
    fix_at: storyboard
  shot_structure:
    meaning: The cuts are not those of the shot list.
    advice: Generate the shots one by one, and join them in the edit.
    fix_at: shot
  narrative_pacing:
    meaning: A segment's event comes outside its stated time, or is squeezed out by another.
    advice: Ask for fewer segments in this duration.
    fix_at: storyboard
  subject_scene:
    meaning: A segment lacks its subject, or borrows another segment's subject or set.
    advice: Repeat the subject's name and the set in every segment's text.
    fix_at: shot
checks:
  - id: moves_made
    question: Is every written camera move made?
    tag: camera_execution
    measure: {tool: camera_motion, finding: wrong_move, minor: 1, moderate: 2, major: 3}
  - id: camera_by_segment
    question: Has each segment its written shot size and angle, and does its measured move fall within it?
    tag: camera_execution
    core: true
  - id: cuts_as_listed
    question: Is it one take, or as many shots as the keyframes plan, as the item asks?
    tag: shot_structure
    core: true
    measure: {tool: keyframe_match, finding: wrong_structure, moderate: 1, major: 2}
  - id: on_schedule
    question: Does each segment's event play within its stated time, with the weight that the prompt gives it?
    tag: narrative_pacing
    core: true
  - id: who_where
    question: Does each segment show the subjects that it names, in the set that it names?
    tag: subject_scene
    core: true
    severity: major
  - id: character_present
    question: Is {subject} in the segments that call for them, and in no other?
    tag: subject_scene
    each: character
