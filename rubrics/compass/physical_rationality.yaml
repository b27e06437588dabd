id: compass.physical_rationality
stage: shot
default: false
axis: P
title: Physical rationality
asks: >-
  Could this happen, in the world that the video sets up? KeyFrame-Compass scores five things apart: interaction,
  anatomy, structural stability, gravity and materials, and the common sense of the scene.
leaves: Judder and flicker belong to compass.dynamic_quality. Magic that the prompt asks for is no fault.
needs: [two_frames]
routed: [optical_flow]
bands:
  5: Weight, touch and bodies convince on all five counts.
  4: One grip is loose or one hem too stiff, away from the centre of attention.
  3: One of the five plainly fails for a moment, such as a hand sinking into a cup.
  2: The main action rests on something impossible, or a body loses its form.
  1: Matter behaves as in a dream throughout.
tags:
  interaction:
    meaning: Contact, grasp, collision or occlusion is wrong.
    advice: Add a keyframe at the moment of contact.
    fix_at: keyframe
  anatomy:
    meaning: A person or animal gains, loses or misbends a part.
    advice: Slow the action, and keep hands and limbs clear of each other in the keyframes.
    fix_at: keyframe
  structure:
    meaning: A rigid object or a building bends, splits or fuses.
    advice: Reduce the change of viewpoint between two keyframes.
    fix_at: keyframe
  gravity_materials:
    meaning: Things fall, flow, burn or drape unlike what they are made of.
    advice: Name the material and its behaviour in the prompt.
    fix_at: shot
  common_sense:
    meaning: An effect has no cause, or a thing is used or placed as nobody would.
    advice: Write the missing step into the storyboard.
    fix_at: storyboard
checks:
  - id: contact
    question: Do hands close on what they hold, do colliding things react, and do near things hide far ones?
    tag: interaction
    core: true
    asked_by: ['ghost|hologram', '鬼魂|穿墙|全息']
  - id: bodies
    question: Does every living thing keep the right limbs, fingers and joints as it moves?
    tag: anatomy
    core: true
    severity: major
    asked_by: ['shape-?shift|transforms? into', '变身|化作']
  - id: rigid
    question: Do solid objects and buildings keep their form?
    tag: structure
    core: true
  - id: weight
    question: Do things rest, fall and swing with their weight, and do cloth, liquid and smoke behave as such?
    tag: gravity_materials
    core: true
    asked_by: ['levitat|zero[- ]gravity', '悬浮|失重|轻功']
  - id: sense
    question: Do shadows, reflections, causes and the use of things make everyday sense?
    tag: common_sense
    core: true
