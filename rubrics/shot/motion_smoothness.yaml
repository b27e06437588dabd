id: shot.motion_smoothness
axis: Q
title: Motion smoothness
asks: >-
  Does time run evenly through the shot? Whatever moves should travel from one frame to the next without stopping
  dead, hitching or skipping ahead. Animation drawn on twos, a held pose in a living frame and a clean cut are even.
leaves: >-
  Flicker, smear and a clip that never moves at all belong to motion_texture. A body that arrives in another pose
  belongs to action_continuity, and an unsteady camera to camera_movement.
needs: [two_frames]
routed: [optical_flow, shots]
pixel_sensitive: true
bands:
  5: Motion flows from the first frame to the last; nothing makes the viewer aware of frames.
  4: One brief hitch that a viewer sees only when looking for it, and that interrupts no action.
  3: A stall of under half a second, a short run of judder or a small skip. It is noticed, but the action still reads.
  2: The picture locks for half a second or more, or people visibly teleport. A viewer thinks that playback broke.
  1: Stalls or skips fill much of the shot, so that it plays as a row of stills and the action cannot be followed.
tags:
  freeze:
    meaning: A moving picture stops dead, then carries on or stays stopped.
    advice: Generate again with a shorter duration, or give the prompt enough action to fill the whole shot.
    fix_at: shot
  stutter:
    meaning: Frames repeat or drop at an uneven pace, so that steady movement judders.
    advice: Export at the generator's own frame rate, or interpolate instead of repeating frames.
    fix_at: shot
  jump:
    meaning: Within one take, people or the camera skip ahead as if frames were cut out.
    advice: Bring the first and last keyframes closer in pose, or split the action over two shots.
    fix_at: keyframe
  speed_lurch:
    meaning: An action abruptly speeds up or slows down for no dramatic reason.
    advice: Fit the shot's duration to its action, so that the generator need not rush the ending.
    fix_at: storyboard
checks:
  - id: no_freeze
    question: Does the picture keep running, without stopping dead in mid-movement?
    tag: freeze
    core: true
    measure: {tool: optical_flow, finding: freeze, minor: 0.2, moderate: 0.3, major: 0.5, fatal: 3}
    excused_by: ['freez|frozen', '\bhold', '静止|静帧']
    asked_by: ['freeze[- ]frame', '定格(?!动画)']
  - id: no_stutter
    question: Does steady movement advance at a steady beat, without judder?
    tag: stutter
    core: true
    measure: {tool: optical_flow, finding: stutter, minor: 0.1, moderate: 0.5, major: 2.5, fatal: 8}
    excused_by: ['judder|choppy|low frame', '卡顿']
    asked_by: ['stop[- ]motion|step[- ]print|time[- ]?lapse|claymation', '定格动画|抽帧|延时摄影']
  - id: no_jump
    question: Within each take, does every frame follow from the one before, with nothing skipped?
    tag: jump
    core: true
    measure: {tool: optical_flow, finding: jump, minor: 0.05, moderate: 1.5, major: 8}
    asked_by: ['jump[- ]?cut|time[- ]?lapse|teleport|snap zoom|crash zoom', '跳切|跳剪|延时摄影|瞬移']
  - id: even_speed
    question: Does each action keep a believable pace, without lurching faster or slower?
    tag: speed_lurch
    severity: minor
