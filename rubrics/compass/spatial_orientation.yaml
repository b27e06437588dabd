id: compass.spatial_orientation
stage: shot
default: false
axis: C
title: Spatial orientation consistency
asks: >-
  Once the camera's own movement is allowed for, does everyone stay where they were, facing as they were? The measured
  camera moves tell a subject who drifts from one whom the frame slides past.
leaves: Whether those moves are the ones asked for belongs to video adherence, and gait to compass.physical_rationality.
needs: [two_frames]
routed: [camera_motion, identity]
bands:
  5: One floor plan explains every frame, and each change of place is walked or is the camera's.
  4: Someone ends up half a step from where the camera's move should have left them.
  3: A distance or a facing changes unexplained, and the viewer must find their bearings again.
  2: People trade sides or turn about without moving, so that it is unclear who faces whom.
  1: No geography can be pieced together.
tags:
  drift:
    meaning: A subject slides against the set by more than the camera explains.
    advice: Place the subject against the same landmark in neighbouring keyframes.
    fix_at: keyframe
  sides:
    meaning: Left and right, or front and behind, are exchanged between two subjects.
    advice: Keep all the keyframes on one side of the line of action.
    fix_at: storyboard
  facing:
    meaning: A body or a vehicle points another way without having turned.
    advice: Write the turn into the prompt, or redraw the later keyframe.
    fix_at: keyframe
  scale:
    meaning: A subject grows or shrinks against its surroundings with no zoom or approach.
    advice: Check heights against a door or a table in each keyframe.
    fix_at: keyframe
checks:
  - id: anchored
    question: Given the measured pans, tilts and zooms, does each subject keep its place against the set unless it moves?
    tag: drift
    core: true
  - id: relations
    question: Within each take, do subjects stay on their side of, and at their depth from, one another?
    tag: sides
    core: true
    severity: major
  - id: across_cuts
    question: Do two people keep their sides of the screen across each cut?
    tag: sides
    measure: {tool: identity, finding: sides_swapped, moderate: 1}
  - id: heading
    question: Is every change of facing a turn that is seen, or the camera going round?
    tag: facing
    core: true
  - id: size
    question: Do subjects keep their size against the things around them?
    tag: scale
