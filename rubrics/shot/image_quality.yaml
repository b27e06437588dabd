id: shot.image_quality
aliases: [V-A1]
axis: Q
title: Image quality
asks: >-
  Pause anywhere: would the frame pass a broadcaster's check? The subject should be sharp, the tones smooth and both
  ends of the exposure held, and skin, cloth and metal should look like what they are. Shallow focus, the streak of a
  fast move, a lamp-lit night, a fade and flat animation are photography, not faults.
leaves: >-
  Flicker, boiling and smear from frame to frame belong to motion_texture, a change of grade to style_consistency,
  and lettering to text_consistency.
routed: [image_quality]
pixel_sensitive: true
bands:
  5: Any frame would serve as a still; pores, weave and reflections are there and the shadows are clean.
  4: Clean in play. Paused, it is slightly soft, grainy or waxy, or a sky shows faint steps.
  3: Softness, grit, blocks or lost highlights are seen in play on a phone, but expressions still read.
  2: For a second or more the faces are lost to blur, noise, blocks or exposure; it looks like a bad stream.
  1: The picture is blank or so broken that the action cannot be made out.
tags:
  blur:
    meaning: The whole picture is soft, or focus leaves the subject for no reason.
    advice: Start from a sharper keyframe, render at the delivery size, and trim an ending that goes soft.
    fix_at: shot
  noise:
    meaning: Grit crawls over surfaces that should be smooth.
    advice: Denoise the keyframe before animating, since the generator amplifies its grain.
    fix_at: keyframe
  compression:
    meaning: Detail collapses into squares, or gradients into bands.
    advice: Download the original instead of the preview, and export once, at a higher bit rate.
    fix_at: shot
  exposure:
    meaning: The subject is burnt out or sunk in black, or there is no picture.
    advice: Correct the keyframe's levels, and give a night scene a lamp that reaches the face.
    fix_at: keyframe
  false_materials:
    meaning: Skin looks like wax, hair like a helmet, or cloth, food and metal like plastic.
    advice: Drop beauty and ultra-smooth wording, and switch off face restoration in the upscaler.
    fix_at: shot
checks:
  - id: sharp
    question: Does the subject stay in focus?
    tag: blur
    core: true
    measure: {tool: image_quality, finding: blur, minor: 1.2, moderate: 1.6, major: 1.9, fatal: 6}
    excused_by: ['focus', '模糊|虚焦|柔焦']
    asked_by: ['(into|out of) focus(?! (background|behind))(?<!background out of focus)$|vision blurs', '(画面|视线)(逐渐)?(模糊|失焦)|由虚[变到转]实']
  - id: quiet
    question: Are smooth surfaces free of crawling noise?
    tag: noise
    core: true
    measure: {tool: image_quality, finding: noise, minor: 2.6, moderate: 4, major: 5.5, fatal: 22}
    excused_by: ['grain', '噪点|颗粒']
    asked_by: ['(heavy|coarse) (film )?grain|\bvhs\b|cctv footage', '粗颗粒|监控画面']
  - id: unbroken
    question: Does detail hold together, without blocks or pixelation?
    tag: compression
    core: true
    measure: {tool: image_quality, finding: blocking, minor: 1.3, moderate: 1.8, major: 2.6}
    asked_by: ['pixel[- ]art|voxel|glitch', '像素风|故障风']
  - id: smooth_tones
    question: Do skies, walls and shadows shade smoothly, without bands?
    tag: compression
    core: true
    measure: {tool: image_quality, finding: banding, minor: 1, moderate: 1.8}
    asked_by: ['posteri[sz]ed|flat (vector|design)', '扁平']
  - id: not_burnt
    question: Do faces and set keep their detail in the highlights?
    tag: exposure
    core: true
    measure: {tool: image_quality, finding: overexposure, minor: 0.1, moderate: 0.17, major: 0.3}
    asked_by: ['over-?exposed|blinding|to white', '过曝|刺眼|白光']
  - id: not_murky
    question: Is there enough light to follow the action?
    tag: exposure
    core: true
    measure: {tool: image_quality, finding: underexposure, minor: 1, moderate: 1.3, major: 2.1}
    excused_by: ['dark|night', '暗|夜']
    asked_by: ['pitch[- ](dark|black)|lights go out|to black', '漆黑|[熄关]灯|渐黑']
  - id: has_picture
    question: Is there a picture throughout, apart from a fade?
    tag: exposure
    core: true
    measure: {tool: image_quality, finding: blank, major: 0.05, fatal: 0.6}
    asked_by: ['to (black|white)|black screen', '黑屏|黑场|渐黑']
  - id: true_materials
    question: Do skin, hair, cloth and metal look like those materials, as this style would render them?
    tag: false_materials
    severity: minor
