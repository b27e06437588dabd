id: compass.dynamic_quality
stage: shot
default: false
axis: Q
title: Dynamic visual quality
asks: >-
  Played at speed, is it a moving picture? KeyFrame-Compass looks for breaks in motion, stutter and repeated frames,
  and flicker, which good single frames do not rule out.
leaves: The look of a paused frame belongs to compass.static_quality, and what moves how to compass.physical_rationality.
needs: [two_frames]
routed: [optical_flow]
pixel_sensitive: true
bands:
  5: The passages between keyframes play like filmed movement, with no trace of where the anchors were.
  4: A single catch or shimmer gives away one join.
  3: The video hesitates at its anchors or pulses in places, but can be watched through.
  2: It lurches or melts from anchor to anchor, or repeats frames for long stretches.
  1: It is a row of stills, or strobes too hard to watch.
tags:
  discontinuity:
    meaning: Things skip, melt or dissolve to their next position instead of travelling there.
    advice: Add a keyframe between two that lie far apart in pose or viewpoint.
    fix_at: keyframe
  repeated_frames:
    meaning: Frames are shown again, as judder, a stall or a still.
    advice: Ask for a duration that the action fills, and export at the generator's frame rate.
    fix_at: shot
  flicker:
    meaning: Brightness or texture pulses from frame to frame.
    advice: Match the keyframes' exposure, or run a deflicker pass.
    fix_at: shot
  stillness:
    meaning: Nothing moves at all, so there is no motion to be good.
    advice: Give the prompt an action for every stretch between two keyframes.
    fix_at: storyboard
checks:
  - id: travels
    question: Within a take, does everything reach its next position without skipping?
    tag: discontinuity
    core: true
    measure: {tool: optical_flow, finding: jump, minor: 0.25, moderate: 1.5, major: 8}
    asked_by: ['jump[- ]?cut|time[- ]?lapse|teleport', '跳切|延时摄影|瞬移']
  - id: no_melting
    question: Between keyframes, do shapes move rather than melt into one another?
    tag: discontinuity
    severity: major
  - id: even_beat
    question: Do new pictures come at an even beat?
    tag: repeated_frames
    core: true
    measure: {tool: optical_flow, finding: stutter, minor: 0.1, moderate: 0.5, major: 2.5, fatal: 8}
    asked_by: ['stop[- ]motion|claymation', '定格动画|抽帧']
  - id: no_stall
    question: Does movement go on without the picture locking?
    tag: repeated_frames
    core: true
    measure: {tool: optical_flow, finding: freeze, minor: 0.2, moderate: 0.3, major: 0.5, fatal: 3}
    asked_by: ['freeze[- ]frame', '定格(?!动画)']
  - id: alive
    question: Does something move for most of the video?
    tag: stillness
    core: true
    measure: {tool: optical_flow, finding: static, moderate: 0.4, major: 0.6, fatal: 0.95}
    asked_by: ['slide ?show|still (image|photo|picture)', '静帧|幻灯']
  - id: no_pulse
    question: Is the brightness steady from frame to frame?
    tag: flicker
    core: true
    measure: {tool: optical_flow, finding: flicker, minor: 1.5, moderate: 5, major: 12, fatal: 45}
    asked_by: ['flicker|strob|lightning|firework|explosion', '闪烁|闪电|烟花|爆炸']
  - id: no_shimmer
    question: Do textures lie still on their surfaces?
    tag: flicker
    core: true
    measure: {tool: optical_flow, finding: boiling, minor: 0.08, moderate: 0.15, major: 0.35}
    asked_by: ['heat haze|underwater|rippl', '热浪|水下|波纹']
