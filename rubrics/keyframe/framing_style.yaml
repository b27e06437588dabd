id: keyframe.framing_style
axis: F
title: Framing and style as described
asks: >-
  Was the picture taken from where the description puts the camera, and made in the medium that it names? A keyframe
  fixes the size, the angle and the look of all the video that grows from it, so an error here cannot be mended later.
leaves: >-
  Who and what is in the frame belongs to subject_attributes and scene_layout, and a style that varies from panel to
  panel to panel_style.
needs: [framing or prompt or style]
routed: [detect, style_match]
bands:
  5: Distance, camera height, lens and medium all match; the description could have been written from this picture.
  4: A little looser or tighter than written, or the light is less marked than asked. It needs a crop at most.
  3: One size off or a neutral angle in place of a strong one; the medium is right and the story point survives.
  2: The wrong kind of shot, or the wrong medium, such as an illustration in a live-action drama.
  1: The camera directions were ignored outright, as with a landscape where a face was to fill the frame.
tags:
  wrong_shot_size:
    meaning: The frame cuts the figure at quite another place than the named size does.
    advice: Open the prompt with the size and where it cuts the body, and remove details that lie outside that frame.
    fix_at: keyframe
  wrong_angle:
    meaning: The view is level where a high, low, overhead or over-the-shoulder one was described, or the reverse.
    advice: Describe what the camera would see from there, or give a rough layout sketch as a reference.
    fix_at: keyframe
  wrong_medium:
    meaning: Drawn where photographic was commissioned, or the other way about.
    advice: Use character sheets in the commissioned medium; references outweigh style words.
    fix_at: keyframe
  wrong_look:
    meaning: The described light, palette, lens or period look is absent.
    advice: Name the light's source, direction and colour instead of a mood.
    fix_at: keyframe
checks:
  - id: size_as_described
    question: Are the shot size and any stated camera angle as described?
    tag: wrong_shot_size
    core: true
    measure: {tool: detect, finding: wrong_framing, minor: 0.5, moderate: 0.9, major: 1.7, fatal: 3.5}
  - id: medium_as_commissioned
    question: Is the picture in the commissioned medium, photographic or drawn?
    when: [style]
    tag: wrong_medium
    core: true
    severity: major
    measure: {tool: style_match, finding: style_mismatch, major: 0}
  - id: angle_as_described
    question: Does the camera look from the described height and side?
    tag: wrong_angle
  - id: look_as_described
    question: Are the light, colour and depth of field those that the description names?
    when: [prompt]
    tag: wrong_look
    severity: minor
