id: shot.physical_plausibility
axis: P
title: Physical plausibility
asks: >-
  Could this have been staged in front of a lens? Joints bend their own way and fingers keep their number; feet grip
  the floor; solid things stop each other; what is dropped falls, and liquid, cloth, hair and smoke move as they weigh.
  Look hardest at moments of contact. Animation and fantasy are held to the rules that they set up.
leaves: >-
  An event with no cause belongs to causal_plausibility, a pose that is skipped to action_continuity, and trails on
  fast movement to motion_texture. Mismatched light or scale on a person belongs to subject_scene_integration.
needs: [two_frames]
routed: [optical_flow]
bands:
  5: Bodies have weight and things have edges. Stepping through each contact frame by frame shows nothing amiss.
  4: A sleeve grazes through a table, or a finger blurs into its neighbour, for a few frames and off the main action.
  3: A viewer catches feet skating or a pour that behaves like gel, and stays with the scene.
  2: The main action is impossible, with a hand through a door, a third arm or a bowl that hangs in the air.
  1: Bodies fuse, fold or melt for much of the shot; it is grotesque or comic whatever the story.
tags:
  broken_anatomy:
    meaning: Limbs or fingers multiply, stretch, fuse or bend against the joint.
    advice: Frame out intricate handwork, or give it an insert of its own from a clean keyframe.
    fix_at: keyframe
  interpenetration:
    meaning: Solid things pass through or merge with each other.
    advice: Block people clear of furniture, and cut around embraces and hand-overs.
    fix_at: storyboard
  weightless:
    meaning: Something floats, falls at the wrong pace, or is lifted with no effort or grip.
    advice: Say what supports the thing and how heavy it is.
    fix_at: shot
  foot_slide:
    meaning: Steps do not match the ground covered, so that a walker glides.
    advice: Frame from the knees up, or ask for fewer and slower steps.
    fix_at: shot
  wrong_material:
    meaning: Liquid, fire, smoke, cloth or a rigid thing deforms as something else would.
    advice: Name the material and what it should do, or start after the pour or the break.
    fix_at: shot
checks:
  - id: bodies_hold
    question: Do limbs and fingers keep their number, length and joints while they move?
    tag: broken_anatomy
    core: true
    severity: major
    asked_by: ['shape-?shift|transforms? into|morphs?', '变身|变形|化作']
  - id: solids_stop
    question: Where two things touch, do they stop at each other's surface?
    tag: interpenetration
    core: true
    asked_by: ['ghost|hologram', '鬼魂|幽灵|穿墙|全息']
  - id: gravity
    question: Is everything either supported or falling as it should?
    tag: weightless
    core: true
    asked_by: ['levitat|zero[- ]gravity|telekine', '悬浮|失重|御剑|轻功']
  - id: feet_grip
    question: Does a planted foot stay on its spot until it is lifted?
    tag: foot_slide
    severity: minor
  - id: materials
    question: Do liquids, smoke, cloth and rigid things each move in their own way?
    tag: wrong_material
