id: episode_keyframes.scene_consistency
aliases: [MI-D3]
axis: C
title: Sets across the keyframes
asks: >-
  When the board returns to a place, is it the same place? Sort the keyframes by the set that the storyboard gives
  them, and within each set hold every picture to the widest one. Rooms drift before faces do, so look at the walls.
  A new scene is free to be anywhere, and a reverse angle or a close-up is still the same room.
leaves: >-
  The cast belongs to character_consistency and the rendering to style_consistency. Whether one picture fits its own
  description belongs to keyframe.scene_layout.
needs: [two_files]
routed: [scene_match]
bands:
  5: Each set could be drawn as one floor plan from its keyframes, with the same fixtures and dressing throughout.
  4: Every set is recognised at once; dressing shifts, or the wide views are hard to fit together.
  3: A set keeps its type and colours but is rebuilt between keyframes, or one picture strays where no move was planned.
  2: A keyframe that should be on an established set is somewhere else, and its shot will break the scene.
  1: No set survives from one keyframe to the next, so the board cannot be read as scenes.
tags:
  keyframe_elsewhere:
    meaning: One keyframe shows another place than the others of its scene.
    advice: Regenerate that keyframe with the scene's best wide picture attached as its set reference.
    fix_at: keyframe
  set_reinvented:
    meaning: Each keyframe has its own version of the room.
    advice: Approve one picture of each set, from two angles, before making any keyframe; words alone will not hold it.
    fix_at: keyframe
  off_reference:
    meaning: A keyframe is not on the set in its reference picture.
    advice: Check which reference the row's scene name picks up.
    fix_at: storyboard
  dressing_changed:
    meaning: Furniture or a story prop differs between keyframes of one scene.
    advice: Repeat the scene's key props, in the same words, in every row that shows them.
    fix_at: storyboard
  hour_jumps:
    meaning: Time of day or weather flips within one scene.
    advice: Add the hour and the weather to the scene heading, and carry them into each prompt.
    fix_at: storyboard
checks:
  - id: same_place
    question: Do the keyframes that share a set all show that place?
    tag: keyframe_elsewhere
    core: true
    measure: {tool: scene_match, finding: odd_set, minor: 0, moderate: 0.25, major: 0.5}
    excused_by: ['montage|cutaway|(new|another) (set|place|location)', '蒙太奇|换景|空镜']
  - id: same_room
    question: Do the wide keyframes of a set share their landmarks?
    tag: set_reinvented
    core: true
    measure: {tool: scene_match, finding: set_drift, minor: 0, moderate: 0.24}
  - id: on_reference
    question: Is each keyframe on the set that its reference picture shows?
    tag: off_reference
    when: [scene_images]
    measure: {tool: scene_match, finding: set_mismatch, major: 0.5}
  - id: dressing_holds
    question: Within a scene, do furniture and story props keep their look and position?
    tag: dressing_changed
  - id: hour_holds
    question: Within a scene, do the windows show one time of day and one weather?
    tag: hour_jumps
