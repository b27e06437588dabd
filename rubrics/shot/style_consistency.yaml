id: shot.style_consistency
aliases: [V-C3]
axis: C
title: Style within the shot
asks: >-
  Does the shot end in the look in which it began? Generators slide away from their keyframe: a drawing gains pores, a
  photograph turns to plastic, the whites creep to yellow. Light that changes because a door opens or a cloud passes
  belongs to the scene.
leaves: >-
  Brightness that pulses belongs to motion_texture, lost sharpness to image_quality, and one garment that changes
  colour to character_appearance.
needs: [two_frames]
routed: [style_match]
pixel_sensitive: true
bands:
  5: The first and last frames could be swapped without a change of medium, palette or texture.
  4: Side by side, the ends differ slightly in warmth or saturation; in play it passes.
  3: The colour visibly swings or the rendering hardens during the take, yet it stays one medium.
  2: The shot turns from filmed to drawn, from colour to monochrome or into quite other colours.
  1: The look changes again and again, and no stretch is long enough to use.
tags:
  medium_shift:
    meaning: The picture passes between filmed and drawn, or between colour and monochrome.
    advice: Repeat the keyframe's medium in the video prompt, and check that both keyframes are in it.
    fix_at: shot
  grade_shift:
    meaning: The hue or saturation of the whole picture jumps or creeps.
    advice: Match the last keyframe's colour to the first's, or grade each extension to the part before it.
    fix_at: keyframe
  rendering_drift:
    meaning: Outlines, shading or skin texture change character as the shot runs.
    advice: Make the take shorter; the keyframe's hold weakens with every second.
    fix_at: storyboard
  clashing_element:
    meaning: A person or effect that enters is rendered in another style than the scene.
    advice: Give the newcomer a reference in the production's style, or have them in the first frame.
    fix_at: keyframe
checks:
  - id: medium_holds
    question: Does the picture stay in one medium, and keep or lack its colour throughout?
    tag: medium_shift
    core: true
    measure: {tool: style_match, finding: style_shift, moderate: 0.5, major: 1}
    excused_by: ['flashback|style (shift|change)', '闪回|风格(变|切)']
    asked_by: ['(turns?|fades?|shifts?|transforms?) (in)?to (a |an )?(black|mono|sepia|colou?r|cartoon|anim|drawing|sketch|painting)', '[变转][成为](黑白|彩色|动画|漫画|素描)|褪色']
  - id: grade_holds
    question: Do the same things keep the same colours from start to end?
    tag: grade_shift
    core: true
    measure: {tool: style_match, finding: grade_shift, minor: 7, moderate: 11, major: 24}
    excused_by: ['grade|(colou?r|light\w*) (shift|change)', '调色|色调|变光']
    asked_by: ['time-?lapse|strob|(light|lighting)s? (change|shift|turn|flash)|day (turns )?to night', '延时|(灯光|光线|天色)(渐)?(变|闪)']
  - id: rendering_holds
    question: Are outlines, shading and skin drawn in the same manner at the end as at the start?
    tag: rendering_drift
  - id: newcomers_match
    question: Is everything that enters the frame rendered like what was already there?
    tag: clashing_element
