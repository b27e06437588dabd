id: episode.style_consistency
axis: C
title: Style across the cuts
asks: >-
  Has the episode been shot on one camera and graded by one hand? Watch the cuts inside each scene for a bump in skin
  tone, black level or texture, and the whole for a shot in another medium. Dawn after night, and a flashback or dream
  that the storyboard marks, may look different.
leaves: >-
  A different room belongs to scene_props. Whether this is the style that was ordered belongs to drama.style, and a
  shot that is merely soft or noisy to shot.image_quality.
needs: [two_shots]
routed: [style_match]
pixel_sensitive: true
bands:
  5: No cut draws the eye by its look; skin is one colour in a scene, and the medium never wavers.
  4: A cut or two bump slightly in warmth or contrast, as before a final grading pass.
  3: A shot is plainly cooler, hotter or glossier than its scene, and needs grading or remaking.
  2: A shot seems to come from another show, drawn among filmed or monochrome among colour.
  1: The look changes at most cuts, and the episode plays as a reel of different generators.
tags:
  foreign_shot:
    meaning: A shot is in another medium than the episode, or loses its colour with no cue.
    advice: Remake it from a keyframe in the episode's style; if it is a flashback, say so in its row.
    fix_at: shot
  grade_bump:
    meaning: White balance or saturation jumps at a cut inside a scene.
    advice: Match the shot to its scene's master by the skin tones.
    fix_at: episode
  look_breaks_in_take:
    meaning: The medium changes in the middle of a shot.
    advice: Trim the shot before it turns, or generate it again.
    fix_at: shot
  texture_bump:
    meaning: Sharpness, grain or the realism of faces differs from shot to shot.
    advice: Use one generator and one upscaler for a scene, and lay one grain over the finished cut.
    fix_at: episode
checks:
  - id: one_medium
    question: Is every shot in the medium of the rest, and in colour if they are?
    tag: foreign_shot
    core: true
    measure: {tool: style_match, finding: odd_style, major: 1}
    excused_by: ['flashback|dream|mixed media|style (shift|change)', '回忆|闪回|梦境']
  - id: cuts_match_in_colour
    question: Within a scene, do the same things keep their colours over each cut?
    tag: grade_bump
    core: true
    measure: {tool: style_match, finding: odd_grade, minor: 11, moderate: 14, major: 30}
    excused_by: ['flashback|grade|colou?r (shift|change)', '回忆|调色|色调']
  - id: holds_in_each_take
    question: Does each shot keep its medium until the cut?
    tag: look_breaks_in_take
    measure: {tool: style_match, finding: style_shift, major: 1}
    excused_by: ['flashback|dream|style (shift|change)', '回忆|闪回|梦境']
  - id: one_texture
    question: Do neighbouring shots have the same sharpness, grain and realism of faces?
    tag: texture_bump
    severity: minor
