id: shot.camera_movement
axis: E
title: Camera movement
asks: >-
  Does the camera do what the shot list says, the way an operator would? The move goes in the direction asked, far
  enough to be felt, and starts and lands without a bump; a locked-off shot stays locked. Left and right are the
  camera's own. Where no move is named, any steady one will do.
leaves: >-
  Where the frame starts and ends belongs to framing and composition. A stall or skip of the whole picture belongs to
  motion_smoothness, and a set that warps as the camera passes to scene_props.
needs: [two_frames]
routed: [camera_motion]
bands:
  5: The move is the one called for, as smooth as a dolly or a fluid head, and it takes the eye where the scene wants it.
  4: The right move with a small blemish, such as a locked-off frame that creeps or a slight tremor.
  3: The move is missing or another stands in for it, or the frame wobbles. The shot cuts in, but loses its emphasis.
  2: The camera goes the opposite way, wanders far from a locked frame, or shakes so that faces are hard to read.
  1: The camera lurches about with no operator behind it, and the viewer loses the subject.
tags:
  wrong_move:
    meaning: The camera stays put, makes another move or goes the other way than was asked.
    advice: Put the move first in the prompt, one move to a shot, or fix its end with a last keyframe.
    fix_at: shot
  shake:
    meaning: The whole frame trembles or jolts, and no hand-held look was asked for.
    advice: Ask for a tripod or gimbal, or stabilise the clip and accept the crop.
    fix_at: shot
  uneven_move:
    meaning: The move surges, hesitates or stops with a bump instead of easing.
    advice: Name its speed and extent ("slow, small push-in"), and leave it time to settle before the cut.
    fix_at: shot
  loses_subject:
    meaning: The move carries the speaker or the key action out of frame, or lands on nothing.
    advice: Say what the move starts on and what it ends on.
    fix_at: storyboard
checks:
  - id: as_asked
    question: Does the camera make the move that was asked for, or hold still if that was asked?
    tag: wrong_move
    core: true
    measure: {tool: camera_motion, finding: wrong_move, minor: 1, moderate: 2, major: 3}
  - id: steady
    question: Is the frame free of trembling and jolts?
    tag: shake
    core: true
    measure: {tool: camera_motion, finding: shake, minor: 0.1, moderate: 0.3, major: 0.8, fatal: 3}
    excused_by: ['hand[- ]?held|shak', '手持|晃|抖']
    asked_by: ['earthquake|found footage|body ?cam', '地震']
  - id: eased
    question: Does each move gather and lose speed smoothly?
    tag: uneven_move
    severity: minor
    asked_by: ['whip|crash zoom|snap zoom', '甩|急推|急停']
  - id: keeps_subject
    question: Is the person or thing that the shot is about still in frame when the move ends?
    tag: loses_subject
