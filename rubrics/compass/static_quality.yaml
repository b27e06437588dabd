id: compass.static_quality
stage: shot
default: false
axis: Q
title: Static visual quality
asks: >-
  Paused anywhere, is it a well-made picture, and the same kind of picture as a moment before? KeyFrame-Compass looks
  at clarity, rendering artefacts, colour and light, and style from frame to frame.
leaves: All that shows only in playback belongs to compass.dynamic_quality, and bodies to compass.physical_rationality.
routed: [image_quality, style_match]
pixel_sensitive: true
bands:
  5: Any frame could be printed as a production still, and all of them look shot on one stock.
  4: Pausing finds a soft patch or a slight cast that playback hides.
  3: Softness, grain or a wandering grade can be seen at normal speed, though faces and props still read.
  2: Detail is smeared or broken up over much of the frame, or the look changes under the viewer's eyes.
  1: Few frames hold a picture that can be made out.
tags:
  clarity:
    meaning: Detail that should be in focus is lost.
    advice: Render at the delivery size, and start from sharper keyframes.
    fix_at: shot
  artefacts:
    meaning: Noise, blocks, bands or stair-stepped edges lie over the picture.
    advice: Raise the bit rate or the number of sampling steps.
    fix_at: shot
  colour_light:
    meaning: The picture is burnt out or murky, or its grade moves within a take.
    advice: Grade the keyframes to one look before generating between them.
    fix_at: keyframe
  style:
    meaning: The rendering passes from one medium to another.
    advice: Make every keyframe with the same model and style words.
    fix_at: keyframe
checks:
  - id: detail
    question: Is fine detail kept wherever the lens is focused?
    tag: clarity
    core: true
    measure: {tool: image_quality, finding: blur, minor: 1.2, moderate: 1.6, major: 2.2, fatal: 6}
    excused_by: ['focus', '模糊|虚焦|柔焦']
  - id: something_there
    question: Does every stretch of the video hold a picture?
    tag: clarity
    core: true
    measure: {tool: image_quality, finding: blank, major: 0.05, fatal: 0.6}
    asked_by: ['to (black|white)|black screen', '黑屏|黑场|渐黑']
  - id: noise
    question: Are flat areas free of noise?
    tag: artefacts
    core: true
    measure: {tool: image_quality, finding: noise, minor: 2.6, moderate: 4, major: 6.5, fatal: 22}
    excused_by: ['grain', '噪点|颗粒']
  - id: blocks
    question: Is the picture free of compression blocks?
    tag: artefacts
    core: true
    measure: {tool: image_quality, finding: blocking, minor: 1.3, moderate: 1.8, major: 2.6}
  - id: bands
    question: Do skies and walls shade without steps?
    tag: artefacts
    core: true
    measure: {tool: image_quality, finding: banding, minor: 1, moderate: 1.8}
  - id: edges
    question: Are diagonals and hair free of jagged edges?
    tag: artefacts
    severity: minor
  - id: highlights
    question: Do the highlights keep their detail?
    tag: colour_light
    core: true
    measure: {tool: image_quality, finding: overexposure, minor: 0.1, moderate: 0.17, major: 0.3}
  - id: shadows
    question: Can the subject be made out in the dark parts?
    tag: colour_light
    core: true
    measure: {tool: image_quality, finding: underexposure, minor: 1, moderate: 1.3, major: 2.1}
    excused_by: ['dark|night', '暗|夜']
  - id: grade
    question: Do colour and light hold through each take?
    tag: colour_light
    core: true
    measure: {tool: style_match, finding: grade_shift, minor: 7, moderate: 11, major: 24}
    asked_by: ['time-?lapse|day (turns )?to night', '延时']
  - id: medium
    question: Does each take stay in the medium that it began in?
    tag: style
    core: true
    measure: {tool: style_match, finding: style_shift, moderate: 0.5, major: 1}
    excused_by: ['flashback|style (shift|change)', '闪回|风格(变|切)']
