id: keyframe.technical_quality
aliases: [I-A1]
axis: Q
title: Technical quality
asks: >-
  Is the picture fit to be a video's first frame? Whatever is soft, gritty, blocky, burnt out or lettered here is
  carried into every frame that is made from it. Look at the subject at full size. A melted background behind a sharp
  face, a night scene with its lamps lit, a white backdrop and flat cel colour are choices, not faults.
leaves: >-
  Impossible hands and faces belong to human_anatomy, and the wrong medium to framing_style. A sign that the prompt
  asks for is no stray text.
routed: [image_quality, ocr]
pixel_sensitive: true
bands:
  5: Eyes, hair and fabric hold up at full size; skies and walls are smooth; there is no lettering that was not asked for.
  4: Clean at phone size. A zoom shows slight softness, faint grit, a step in a gradient or a small mark in a corner.
  3: One fault shows at phone size, such as a soft subject, grit in the shadows or a caption, but faces read and a retouch would save it.
  2: Blur, noise, blocks or burnt highlights take the detail out of the faces, or lettering lies across the subject.
  1: The picture is blank, black or so degraded that one cannot say who or what is in it.
tags:
  blur:
    meaning: Nothing in the picture is in focus, or the subject is softer than what surrounds it.
    advice: Generate at the delivery size instead of enlarging, and name the subject as the point of focus.
    fix_at: keyframe
  noise:
    meaning: Speckle or coloured grit lies over surfaces that should be smooth.
    advice: Raise the sampling steps, and take words such as grain or high ISO out of the prompt.
    fix_at: keyframe
  compression:
    meaning: Squares show in detail, or a smooth gradient breaks into bands.
    advice: Keep keyframes as PNG, or as JPEG of quality 90, and do not pass them through a chat application.
    fix_at: keyframe
  exposure:
    meaning: The subject is burnt to white or lost in black, or the picture is empty.
    advice: Name a light source and where it falls on the face; an empty picture often means a safety filter fired.
    fix_at: keyframe
  stray_text:
    meaning: A watermark, caption, panel label or made-up lettering that nobody asked for.
    advice: Keep dialogue and shot numbers out of the image prompt, and paint out what is left before animating.
    fix_at: keyframe
checks:
  - id: in_focus
    question: Is at least the subject in sharp focus?
    tag: blur
    core: true
    measure: {tool: image_quality, finding: blur, minor: 1.2, moderate: 1.6, major: 2.2, fatal: 6}
    excused_by: ['soft focus|out of focus|defocus', '模糊|柔焦']
    asked_by: ['(whole|entire) (image|picture|frame) is (blurr|out of focus)', '画面(整体)?(失焦|模糊)']
  - id: free_of_noise
    question: Are skin, walls and sky free of speckle?
    tag: noise
    core: true
    measure: {tool: image_quality, finding: noise, minor: 2.6, moderate: 4, major: 6.5, fatal: 22}
    excused_by: ['grain', '噪点|颗粒']
    asked_by: ['(heavy|coarse) (film )?grain', '粗颗粒']
  - id: free_of_blocks
    question: Is detail free of compression squares and pixelation?
    tag: compression
    core: true
    measure: {tool: image_quality, finding: blocking, minor: 1.3, moderate: 1.8, major: 2.6}
    asked_by: ['pixel[- ]art|voxel|8-bit', '像素风']
  - id: smooth_gradients
    question: Do gradients run smoothly, without bands?
    tag: compression
    core: true
    measure: {tool: image_quality, finding: banding, minor: 1, moderate: 1.8}
    asked_by: ['posteri[sz]ed|screen print|flat (vector|design)', '扁平']
  - id: highlights_hold
    question: Do the subject's highlights keep their detail?
    tag: exposure
    core: true
    measure: {tool: image_quality, finding: overexposure, minor: 0.1, moderate: 0.17, major: 0.3}
    asked_by: ['over-?exposed|blinding', '过曝|刺眼']
  - id: shadows_read
    question: Is there enough light to make out the subject?
    tag: exposure
    core: true
    measure: {tool: image_quality, finding: underexposure, minor: 1, moderate: 1.3, major: 2.1}
    excused_by: ['dark|night', '暗|夜']
    asked_by: ['pitch[- ](dark|black)|near darkness', '漆黑']
  - id: not_blank
    question: Is there a picture at all?
    tag: exposure
    core: true
    measure: {tool: image_quality, finding: blank, fatal: 1}
    asked_by: ['(black|white) (screen|frame)', '黑屏|黑场']
  - id: no_stray_text
    question: Is the picture free of watermarks, captions and lettering that was not asked for?
    tag: stray_text
    core: true
    measure: {tool: ocr, finding: stray_text, minor: 1, moderate: 2, major: 3}
    excused_by: ['watermark|caption|subtitle', '水印|字幕']
