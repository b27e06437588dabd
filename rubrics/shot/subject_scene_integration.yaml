id: shot.subject_scene_integration
axis: C
title: People within the set
asks: >-
  Are the actors in the room, or in front of a green screen? Movement gives it away: a shadow should travel with its
  owner, a face should darken as it leaves the window, feet should grip the floor, and when the camera moves, figure
  and set should shift as one space.
leaves: >-
  Limbs that bend wrongly and objects that defy gravity belong to physical_plausibility. A set that changes belongs
  to scene_props, and an ill-chosen position in the frame to composition.
routed: [detect]
bands:
  5: Light, shadow, reflections and weather all act on the people, and they pass behind and between things.
  4: They belong; on a second look a shadow is faint, or rain leaves a coat dry.
  3: A figure is lit or focused unlike the set, or slips a little on the floor, like a fair composite.
  2: People glide, wear a halo or stay fixed to the screen while the room moves; it reads as a bad key.
  1: Figures and backdrop are unrelated layers, in different scales and perspectives.
tags:
  foreign_light:
    meaning: The direction, colour or hardness of the light on a person is not the set's.
    advice: Relight the figure in the keyframe; the generator keeps whatever light it is handed.
    fix_at: keyframe
  missing_shadow:
    meaning: A person casts no shadow or reflection where the furniture does, or leaves it behind.
    advice: Use a keyframe in which the contact shadow is already drawn.
    fix_at: keyframe
  sliding_feet:
    meaning: Steps do not match the ground covered, or a body hovers over its floor or seat.
    advice: Slow the walk, and do not combine it with a fast camera move.
    fix_at: shot
  layer_mismatch:
    meaning: A person's size, perspective or parallax does not follow the set's.
    advice: Generate from one whole keyframe, not from separate character and set references.
    fix_at: keyframe
  matte_edge:
    meaning: A halo or a rim of warped background travels with the figure.
    advice: Clean the keyframe's outline, and choose a calmer background behind the hair.
    fix_at: keyframe
checks:
  - id: shares_the_light
    question: Does the light on each person match the set's, and change as they move through it?
    tag: foreign_light
    core: true
  - id: grips_the_floor
    question: Do feet and bodies stay planted on whatever bears them?
    tag: sliding_feet
    core: true
    asked_by: ['float|hover|levitat|\bfl(y|ies)\b', '漂浮|悬浮|御剑|飞']
  - id: one_space
    question: Do people keep the set's scale and perspective as they or the camera move?
    tag: layer_mismatch
    core: true
    severity: major
  - id: shadow_follows
    question: Do shadows and reflections go with their owners?
    tag: missing_shadow
    severity: minor
  - id: no_halo
    question: Is the background undisturbed right up to each moving outline?
    tag: matte_edge
