id: keyframe.panel_style
axis: C
title: One style across the panels
asks: >-
  Do the panels look like frames of one film? Squint at the whole grid for a cell that jumps out by its colour or
  contrast, then compare how skin, hair and outlines are rendered in each. A close-up may be softer behind than a wide.
leaves: >-
  Whether that style is the one asked for belongs to framing_style. A soft or noisy panel belongs to
  technical_quality, and a different room to panel_scene.
needs: [grid]
routed: [panels, style_match]
pixel_sensitive: true
bands:
  5: One medium, one palette and one finish; the panels could be shuffled and no one would stand out.
  4: One medium, with a panel a little warmer, flatter or more detailed than its neighbours.
  3: A panel has a clearly different cast or line weight; a colourist could still match it.
  2: A panel is in another medium, such as a drawing among photographs or monochrome among colour.
  1: The grid is a sampler of styles, with no look that most panels share.
tags:
  mixed_media:
    meaning: Photographic, drawn or monochrome panels sit side by side.
    advice: Put the style in one sentence ahead of the panels, and remove words such as storyboard or sketch.
    fix_at: keyframe
  colour_cast:
    meaning: One panel's white balance or saturation departs from the others'.
    advice: Match the panel to its neighbours before animating, and keep mood colours out of single panels' text.
    fix_at: keyframe
  rendering_differs:
    meaning: Line weight, shading or the realism of skin changes from panel to panel.
    advice: Use character sheets that are all in one style, since each pulls its panels towards its own.
    fix_at: keyframe
  uneven_finish:
    meaning: Some panels are fully worked, and others are left rough or empty.
    advice: Ask for fewer panels or a larger sheet, so that each gets enough pixels.
    fix_at: keyframe
checks:
  - id: one_medium
    question: Are all panels in one medium, and all in colour or all monochrome?
    tag: mixed_media
    core: true
    measure: {tool: style_match, finding: odd_style, major: 1}
    excused_by: ['flashback|mixed media', '回忆|闪回']
  - id: one_grade
    question: Do the same things have the same colours in every panel?
    tag: colour_cast
    core: true
    measure: {tool: style_match, finding: odd_grade, minor: 11, moderate: 14, major: 30}
    excused_by: ['grade|colou?r (shift|change)', '调色|色调']
  - id: one_hand
    question: Are outlines, shading and skin rendered in the same way throughout?
    tag: rendering_differs
  - id: evenly_finished
    question: Is every panel worked up to the same level of detail?
    tag: uneven_finish
    severity: minor
