id: episode_keyframes.style_consistency
axis: C
title: Style across the keyframes
asks: >-
  Pinned up in order, do the keyframes look like one production? The medium and the way faces are rendered should hold
  over the whole board, and the colour within each scene. Night may be blue and a marked flashback may be sepia.
leaves: >-
  A room that changes belongs to scene_consistency, and a face that changes to character_consistency. Whether the
  style is the commissioned one belongs to keyframe.framing_style.
needs: [two_files]
routed: [style_match]
pixel_sensitive: true
bands:
  5: Any two keyframes could share a poster; colour changes only when the place or the hour does.
  4: One look, though a keyframe is glossier or warmer than those of its scene.
  3: A keyframe's colour or rendering would bump at the cut, but it is the same medium and could be matched.
  2: A keyframe is drawn among photographs, or the reverse, or loses its colour for no story reason.
  1: The medium changes again and again, as if the board were gathered from several shows.
tags:
  odd_medium:
    meaning: A keyframe is in another medium than the board, or monochrome among colour.
    advice: Open every prompt with the same style sentence, and attach an approved keyframe as the style reference.
    fix_at: keyframe
  scene_colour_breaks:
    meaning: Keyframes of one scene differ in white balance or saturation.
    advice: Match the stray to the scene's first keyframe now; the video will inherit whatever it is given.
    fix_at: keyframe
  realism_slides:
    meaning: Faces move between natural, retouched and doll-like, or between drawing styles.
    advice: Make the whole episode with one model and one set of style weights.
    fix_at: keyframe
  lens_character:
    meaning: Grain, bloom, vignette or borders come and go.
    advice: Leave film effects out of the keyframes and add them once, to the finished cut.
    fix_at: storyboard
checks:
  - id: one_medium
    question: Is every keyframe in the medium of the rest, and in colour if they are?
    tag: odd_medium
    core: true
    measure: {tool: style_match, finding: odd_style, major: 1}
    excused_by: ['flashback|dream|mixed media', '回忆|闪回|梦境']
  - id: scene_colour
    question: Do the keyframes of one scene agree in colour?
    tag: scene_colour_breaks
    core: true
    measure: {tool: style_match, finding: odd_grade, minor: 11, moderate: 14, major: 30}
    excused_by: ['flashback|grade|colou?r (shift|change)', '回忆|调色|色调']
  - id: faces_rendered_alike
    question: Are skin, eyes and hair rendered with the same degree of realism in all keyframes?
    tag: realism_slides
  - id: one_lens
    question: Are grain, glow and borders the same from picture to picture?
    tag: lens_character
    severity: minor
