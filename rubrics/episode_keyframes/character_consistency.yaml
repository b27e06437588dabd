id: episode_keyframes.character_consistency
aliases: [MI-D1]
axis: C
title: One cast across the keyframes
asks: >-
  Pinned up in order, do the keyframes show one cast? Each picture may be good alone and still disagree with its
  neighbour, so compare them, and name the one that departs from the majority. A difference between adjacent shots
  weighs more than one between distant scenes, where a change of clothes may only mean another day.
leaves: >-
  The rooms belong to scene_consistency, the rendering to style_consistency, and a pose copied from picture to picture
  to subject_scene_integration.
needs: [two_files]
routed: [identity, appearance]
bands:
  5: A stranger could sort all the pictures by character without a mistake, and each scene has one costume a person.
  4: Small differences of hair or trim, or a new outfit between scenes that the story does not quite account for.
  3: One keyframe shows a near likeness or a variant costume; the context still says who it is.
  2: A lead is someone else, or dressed as someone else, in a keyframe next to ones where they are right.
  1: The leads are redrawn so often that there is no majority to call correct.
tags:
  recast:
    meaning: In one keyframe a character has another person's face.
    advice: Generate that keyframe again from the sheet together with its nearest good neighbour, before any video is made.
    fix_at: keyframe
  unlike_sheet:
    meaning: A face differs from the character's sheet, whether or not the keyframes agree among themselves.
    advice: Check that the right sheet is attached to this character in every shot's references.
    fix_at: keyframe
  costume_break:
    meaning: Clothes change between keyframes of one scene.
    advice: Keep one costume line for each character and scene, and paste it into every shot unchanged.
    fix_at: storyboard
  grooming_break:
    meaning: Hair, beard, make-up or a wound is not carried from one keyframe to the next.
    advice: Make a new sheet for each state of the character, and say from which shot it applies.
    fix_at: storyboard
  cumulative_drift:
    meaning: Each keyframe resembles the last, but the final one no longer resembles the first.
    advice: Refer every keyframe to the sheet, not only to the picture before it.
    fix_at: keyframe
checks:
  - id: same_faces
    question: Is each character the same person in every keyframe that shows them?
    tag: recast
    core: true
    severity: major
    measure: {tool: identity, finding: identity_change, moderate: 0.25, major: 0.62}
    excused_by: ['recast|transform|flashback|disguise|as a child', '变身|易容|换人|回忆|童年']
  - id: faces_on_sheets
    question: Is the face of {subject} the one on their sheet throughout?
    each: character
    when: [character_images]
    tag: unlike_sheet
    core: true
    severity: major
    measure: {tool: identity, finding: identity_mismatch, major: 0.5}
  - id: same_clothes
    question: Does each character keep the same colours of clothing from keyframe to keyframe within a scene?
    tag: costume_break
    core: true
    measure: {tool: appearance, finding: clothes_change, minor: 9, moderate: 18.5, major: 35}
    excused_by: ['coat|clothes|dress|outfit|costume|wardrobe', '衣|换装|变装|服装']
  - id: same_grooming
    question: Do hair, make-up and injuries carry over between neighbouring keyframes?
    tag: grooming_break
  - id: no_drift
    question: Does each lead in their last keyframe still look as they did in their first?
    tag: cumulative_drift
