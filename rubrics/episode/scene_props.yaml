id: episode.scene_props
axis: C
title: Sets and props across the cuts
asks: >-
  Do the script supervisor's job: after each cut within a scene, are we in the same room, with things where they were
  left? Use the storyboard to learn which shots share a set. A new scene, a reverse angle, an insert and a close-up are
  no change of set. Name the one shot that disagrees, not the many that agree.
leaves: >-
  People belong to character_consistency, signs to text_consistency and colour to style_consistency. A gesture that
  does not match over a cut belongs to action_continuity.
needs: [two_shots]
routed: [scene_match]
bands:
  5: Each scene plays in one room whose geography a viewer could sketch, and props carry over every cut.
  4: The place is never in doubt, though dressing shifts or the wide shots do not quite fit together.
  3: A viewer notices that the room or a prop is different after a cut, but still takes it for the same scene.
  2: In mid-scene a shot is somewhere else, or the prop that the plot turns on becomes another thing.
  1: Nearly every cut lands in a new place, so that one cannot tell where scenes begin and end.
tags:
  shot_elsewhere:
    meaning: A shot is in another location than the rest of its scene.
    advice: Remake that shot from a keyframe on the scene's set; if the move is meant, give its row its own scene.
    fix_at: shot
  set_drift:
    meaning: The shots of a scene show different versions of one kind of room.
    advice: Derive all the scene's keyframes from one approved set picture, instead of describing the room each time.
    fix_at: keyframe
  set_breaks_in_take:
    meaning: The background is replaced in the middle of a shot.
    advice: Cut out of the shot before the change, or generate it again.
    fix_at: shot
  prop_continuity:
    meaning: Over a cut a prop changes its look, its state, its place or the hand that holds it.
    advice: Write each prop's state at the end of one row into the start of the next.
    fix_at: storyboard
  off_reference:
    meaning: A shot is not on the set in its reference picture.
    advice: Attach the set's picture to that shot's keyframe.
    fix_at: keyframe
checks:
  - id: same_place
    question: Do the shots that share a set all show that place?
    tag: shot_elsewhere
    core: true
    measure: {tool: scene_match, finding: odd_set, minor: 0, moderate: 0.25, major: 0.5}
    excused_by: ['montage|cutaway|intercut|(new|another) (set|place|location)|scene change', '蒙太奇|换景|空镜|转场']
  - id: same_room
    question: Do the wide shots of a scene share their landmarks?
    tag: set_drift
    core: true
    measure: {tool: scene_match, finding: set_drift, minor: 0, moderate: 0.24}
  - id: holds_in_each_take
    question: Does each shot keep its background until the cut?
    tag: set_breaks_in_take
    measure: {tool: scene_match, finding: set_change, major: 0.5}
    excused_by: ['transition|(scene|set|background) change', '转场|穿越']
  - id: on_reference
    question: Is each shot on the set that its reference picture shows?
    tag: off_reference
    when: [scene_images]
    measure: {tool: scene_match, finding: set_mismatch, major: 0.5}
  - id: props_carry_over
    question: After each cut within a scene, are the props the same ones, in the state in which they were left?
    tag: prop_continuity
