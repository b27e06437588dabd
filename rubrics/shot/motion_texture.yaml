id: shot.motion_texture
axis: Q
title: Motion texture
asks: >-
  Does the picture look filmed while it runs? Something must move, and surfaces must stay themselves as it does: light
  and colour hold from frame to frame, brickwork and hair do not crawl, and a moving hand leaves ordinary motion blur
  and no more. Candlelight, rain and running water change by nature, and are no fault.
leaves: >-
  Stalls, judder and skips in a picture that otherwise moves belong to motion_smoothness. Softness or noise that one
  paused frame already shows belongs to image_quality, and a tremor of the whole frame to camera_movement.
needs: [two_frames]
routed: [optical_flow]
pixel_sensitive: true
bands:
  5: The frame is alive, and every surface keeps its light and grain as it moves. It could have come from a camera.
  4: A faint pulse or shimmer, or a single flash, that shows on a wall or in the sky when one watches for it.
  3: Brightness visibly wavers, or fine detail crawls, for part of the shot; the eye still goes to the actors.
  2: Strobing light or wobbling outlines pull the eye from the scene, or most of the shot is a still picture.
  1: The clip is a photograph with a duration, or it flashes and melts so hard that it is tiring to watch.
tags:
  static:
    meaning: Nothing moves; the clip is one picture, held.
    advice: Give the prompt a verb for each person and something alive in the set, and raise the motion strength.
    fix_at: shot
  flicker:
    meaning: Brightness or colour pulses with no source in the scene.
    advice: Run a deflicker pass, or name one steady light source and generate again.
    fix_at: shot
  boiling:
    meaning: Outlines and textures are drawn anew each frame, so that they crawl or wobble.
    advice: Avoid frame-by-frame restyling or upscaling, and simplify dense patterns in the keyframe.
    fix_at: keyframe
  smear:
    meaning: Moving parts melt, trail or double, beyond what a shutter would blur.
    advice: Slow the gesture or frame it wider, and turn off frame blending in the export.
    fix_at: shot
checks:
  - id: it_moves
    question: Does anything in the picture move, if only a breath or the camera?
    tag: static
    core: true
    measure: {tool: optical_flow, finding: static, moderate: 0.4, major: 0.6, fatal: 0.95}
    excused_by: &meant_still ['\bstill|motionless|freez|frozen|slide ?show', '静止|静帧|静态|不动']
    asked_by: &asked_still
      - 'nothing moves|freeze[- ]frame|still (image|photo|picture|frame|life)|title card|slide ?show'
      - '(perfectly|completely|totally|utterly) (still|motionless)(?! camera)'
      - '定格(?!动画)|静帧|画面(完全|保持)?静止|静止画面|静态(图|画面)'
  - id: moves_enough
    question: Can the movement be seen at normal speed, without comparing the first frame with the last?
    tag: static
    measure: {tool: optical_flow, finding: faint_motion, minor: 0.6}
    excused_by: *meant_still
    asked_by: *asked_still
  - id: steady_light
    question: Do brightness and colour hold steady from one frame to the next?
    tag: flicker
    core: true
    measure: {tool: optical_flow, finding: flicker, minor: 1.5, moderate: 5, major: 12, fatal: 45}
    excused_by: ['flash', '闪']
    asked_by:
      - 'flicker|strob(e|ing)|lightning|flashing|flashbulb|camera flash|firework|muzzle flash|explosion|police lights'
      - '闪烁|频闪|闪电|闪光|闪白|忽明忽暗|烟花|爆炸|警灯'
  - id: steady_detail
    question: Do outlines and textures stay put on the things that they belong to?
    tag: boiling
    core: true
    measure: {tool: optical_flow, finding: boiling, minor: 0.08, moderate: 0.15, major: 0.35}
    asked_by: ['line boil|squiggl|heat haze|underwater|rippl', '热浪|水下|波纹|线条抖动']
  - id: no_smear
    question: Do hands, faces and hair keep their form in their fastest movement?
    tag: smear
