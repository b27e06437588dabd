id: shot.scene_props
axis: C
title: Set and props within the shot
asks: >-
  Does the world hold still behind the actors? Compare the first frame with the last, and whatever a person has just
  uncovered with what was there before they passed. A camera move may reveal more of the place, and a hand may move a
  cup; nothing else may change it.
leaves: >-
  People and their clothes belong to character_appearance, signs to text_consistency and a change of colour over the
  whole picture to style_consistency. An object that falls or bends wrongly belongs to physical_plausibility.
needs: [two_frames]
routed: [scene_match, detect]
bands:
  5: Walls, furniture and props are the same at the end as at the start, and whatever moved was moved by someone.
  4: A small thing far from the action changes or pops; it is found only on a second viewing.
  3: A prop or a part of the set visibly appears, vanishes or turns into another, but the place is still the place.
  2: The background is replaced around the actors, or the prop that the scene is about changes in their hands.
  1: The surroundings keep dissolving into others, so that the shot has no location.
tags:
  set_replaced:
    meaning: The background becomes another place during the take.
    advice: Use first and last keyframes from one set, and name only one location in the prompt.
    fix_at: keyframe
  prop_pops:
    meaning: An object appears or vanishes with nobody bringing or taking it.
    advice: Put every prop that the action needs into the first keyframe.
    fix_at: keyframe
  prop_morphs:
    meaning: An object changes its shape, colour or number while it is in view or in hand.
    advice: Shorten the shot, and describe the prop once, by its colour and material.
    fix_at: shot
  set_warps:
    meaning: Walls, doors or furniture slide, stretch or come back different after being hidden.
    advice: Reduce the camera's travel, or split the move into two shots with their own keyframes.
    fix_at: storyboard
  off_reference:
    meaning: The take is not on the set in its reference picture.
    advice: Start from a keyframe that was made on that set.
    fix_at: keyframe
checks:
  - id: set_stays
    question: Does the background stay the same place from the first frame to the last?
    tag: set_replaced
    core: true
    measure: {tool: scene_match, finding: set_change, moderate: 0.25, major: 0.5}
    excused_by: ['\bcuts?\b|transition|(scene|set|background) change', '转场|切换|换景']
    asked_by: ['\bcuts? to\b|montage|teleport|(scene|background|world) (changes|transforms|shifts|dissolves)', '转场|切到|切至|穿越|(场景|背景|画面)(切换|变)']
  - id: nothing_pops
    question: Does every object stay in the picture, unless someone or something takes it away?
    tag: prop_pops
    core: true
    measure: {tool: scene_match, finding: prop_change, minor: 0, moderate: 0.015}
    asked_by: ['vanish|disappear|materiali[sz]e|pops? (up|in)|lights? up|(switch|turn)(es|s)? (on|off)', '消失|凭空|亮起|熄灭|[开关]灯']
  - id: on_reference
    question: Is the take on the set that the reference picture shows?
    tag: off_reference
    when: [scene_images]
    measure: {tool: scene_match, finding: set_mismatch, major: 0.5}
  - id: prop_keeps_its_form
    question: Does {subject} keep its shape, colour and number while it is handled?
    each: prop
    tag: prop_morphs
  - id: architecture_is_rigid
    question: Do walls, doors and furniture keep their shape as the camera and people pass them?
    tag: set_warps
