id: shot.keyframe_adherence
axis: F
title: Keyframe adherence
asks: >-
  Did the video follow the keyframes that it was given? Each approved picture should be on screen as drawn, at its
  moment and in its turn, and the shot should play through it rather than flash it up or park on it.
leaves: >-
  How the action gets from one keyframe to the next belongs to action_continuity, and a stall away from any keyframe
  to motion_smoothness. A fault that the keyframe itself has belongs to the keyframe stage.
needs: [keyframes]
routed: [keyframe_match]
pixel_sensitive: true
bands:
  5: Every keyframe is there as approved, on its mark, and the action runs through it. It cuts with its neighbours.
  4: All are there, but one lands a few frames off its mark, is a little repainted, or turns up a second time.
  3: All can be recognised, but one comes clearly early or late, is hurried past, or sits as a still for a while.
  2: A keyframe is dropped, restaged, out of turn or a mere flash; or the video is a slide show of its keyframes.
  1: Most of the keyframes never appear, they run backwards, or the storyboard sheet itself is what is shown.
tags:
  keyframe_missing:
    meaning: An input keyframe is in no frame of the video, or only as a restaged likeness.
    advice: Generate again in a mode that pins the keyframes, or give fewer of them for this duration.
    fix_at: shot
  keyframe_misplaced:
    meaning: A keyframe appears early, late, in another shot, out of turn, or again where it was not asked for.
    advice: State each keyframe's time or shot in the prompt, and check the order in which they were uploaded.
    fix_at: shot
  keyframe_altered:
    meaning: The keyframe is recognisable, but its detail, colour or framing has been redrawn.
    advice: Supply keyframes at the video's own aspect and size, and raise the strength of the image condition.
    fix_at: keyframe
  keyframe_flash:
    meaning: The keyframe is pasted in for an instant, and the shot around it shows something else.
    advice: Bring the prompt in line with what the keyframe shows, or add a keyframe to bridge the gap.
    fix_at: keyframe
  slideshow:
    meaning: The keyframe stands as a still, where the scene should play.
    advice: Describe the action that leads into and out of each keyframe, or shorten the video.
    fix_at: storyboard
  grid_shown:
    meaning: The video shows the whole storyboard grid instead of its panels one after another.
    advice: Cut the grid into separate keyframes; this generator does not read grids.
    fix_at: keyframe
checks:
  - id: appears
    question: Is {subject} somewhere in the video, as that very picture?
    tag: keyframe_missing
    each: keyframe
    core: true
    severity: major
    measure: {tool: keyframe_match, finding: keyframe_missing, major: 0, fatal: 0.6}
    excused_by: ['restag|loose reference|style reference', '仅作参考|风格参考']
  - id: in_turn
    question: Do the keyframes come in the order that was given?
    tag: keyframe_misplaced
    core: true
    severity: major
    measure: {tool: keyframe_match, finding: keyframe_order, major: 0, fatal: 0.9}
    excused_by: ['any order|reorder', '顺序不限|乱序']
  - id: on_its_mark
    question: Does each keyframe fall at the time, or in the shot, that it was given?
    tag: keyframe_misplaced
    core: true
    measure: {tool: keyframe_match, finding: keyframe_mistimed, minor: 0.2, moderate: 0.6, major: 1.5}
  - id: as_drawn
    question: Where a keyframe appears, does it keep its detail, colour and framing?
    tag: keyframe_altered
    core: true
    measure: {tool: keyframe_match, finding: keyframe_altered, minor: 0.24, moderate: 0.3}
  - id: no_flash
    question: Does each keyframe stay long enough to be seen as part of the shot?
    tag: keyframe_flash
    core: true
    measure: {tool: keyframe_match, finding: keyframe_flash, minor: 0.3, moderate: 0.5, major: 0.65}
    excused_by: ['flash|subliminal', '闪回|快闪']
    asked_by: ['flash (cut|frame)|subliminal|rapid montage', '快闪|快速剪辑']
  - id: plays_through
    question: Does the scene keep moving around each keyframe?
    tag: slideshow
    core: true
    measure: {tool: keyframe_match, finding: keyframe_freeze, minor: 0.25, moderate: 0.5, major: 0.8}
    excused_by: ['\bstill|\bhold|freez|frozen|slide ?show', '静止|静帧|定格|幻灯']
    asked_by: ['freeze[- ]frame|slide ?show|title card|still (image|photo|picture)', '定格(?!动画)|静帧|幻灯']
  - id: panels_played
    question: If the keyframes came as a grid, does the video show its panels and not the sheet?
    tag: grid_shown
    measure: {tool: keyframe_match, finding: grid_shown, moderate: 0, major: 0.1, fatal: 0.6}
    asked_by: ['split[- ]screen', '分屏']
  - id: only_once
    question: Once the video has left a keyframe, does it stay away from it?
    tag: keyframe_misplaced
    severity: minor
    measure: {tool: keyframe_match, finding: keyframe_return, minor: 0}
    excused_by: ['loop|return|comes? back|repeat', '循环|回到|重复']
    asked_by: ['\bloop|cuts? back|returns? to|reverse shot', '循环|切回|回到|正反打']
