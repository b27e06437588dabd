id: episode.character_consistency
axis: C
title: Character continuity across the cuts
asks: >-
  At playing speed, does the viewer know everyone again after each cut? Shots are generated apart, so compare the last
  sight of a person before a cut with the first after it, then each return later in the episode. Name the shot that
  is the odd one out. A cut to another character, and new clothes after a lapse of time, are not breaks.
leaves: >-
  Positions and gestures across a cut belong to action_continuity, mood to performance_continuity, and voices to
  speech_continuity.
needs: [two_shots]
routed: [identity, appearance]
bands:
  5: The episode could have been shot with real actors in a day; nobody needs a second look after any cut.
  4: A script supervisor would log a loosened collar or a moved fringe, and a viewer would not.
  3: After one cut the viewer takes a beat to accept a slightly different face or garment, and then carries on.
  2: A lead is recast or re-dressed for a shot in mid-scene, and seems to be a newcomer.
  1: People change at most cuts, and only the dialogue says who is meant.
tags:
  recast:
    meaning: For one shot, or part of one, a character is played by someone else.
    advice: Generate that shot again from a frame of the shot before it, with the sheet as a second reference.
    fix_at: shot
  unlike_sheet:
    meaning: The person playing a character is not the one on that character's sheet.
    advice: Correct the keyframes of the named shots first; retaking the video will keep the wrong face.
    fix_at: keyframe
  costume_break:
    meaning: Clothes change over a cut within continuous action.
    advice: Retake the odd shot with the scene's costume spelled out, or cover it with the listener's reaction.
    fix_at: shot
  state_resets:
    meaning: Wet hair, tears, dirt or a wound vanishes or returns over a cut.
    advice: Carry each person's state forward in the description of every later shot of the scene.
    fix_at: storyboard
  look_alike_cast:
    meaning: Two characters converge until the viewer cannot tell which one a shot shows.
    advice: Give them different hair shapes and costume colours on their sheets.
    fix_at: keyframe
checks:
  - id: same_faces
    question: Is each character played by the same person in every shot?
    tag: recast
    core: true
    severity: major
    measure: {tool: identity, finding: identity_change, moderate: 0.25, major: 0.62}
    excused_by: ['recast|transform|morph|flashback|disguise|as a child', '变身|易容|换人|回忆|童年']
  - id: faces_on_sheets
    question: Is {subject} played by the person on their sheet in every shot?
    each: character
    when: [character_images]
    tag: unlike_sheet
    core: true
    severity: major
    measure: {tool: identity, finding: identity_mismatch, major: 0.5}
  - id: same_clothes
    question: Do the colours of each person's clothes hold over the cuts within a scene?
    tag: costume_break
    core: true
    measure: {tool: appearance, finding: clothes_change, minor: 9, moderate: 18.5, major: 35}
    excused_by: ['coat|clothes|dress|outfit|costume|wardrobe', '衣|换装|变装|服装']
  - id: state_carries
    question: Do wet hair, tears, stains and wounds last from one shot into the next?
    tag: state_resets
    severity: minor
  - id: cast_distinct
    question: Can the characters be told from each other in every shot?
    tag: look_alike_cast
    excused_by: ['twin|clone|double', '双胞胎|替身|分身']
