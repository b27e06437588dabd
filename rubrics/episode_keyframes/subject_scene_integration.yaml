id: episode_keyframes.subject_scene_integration
axis: C
title: People within each scene's keyframes
asks: >-
  As the board moves from set to set, do the people move into each one? Follow one character along the row. Their light
  should change when the room's does, their pose should answer the furniture, and no keyframe should be an earlier
  figure with a new backdrop slid behind it.
leaves: >-
  Whether it is the same person belongs to character_consistency, and the same room to scene_consistency. A fault of
  anatomy in one picture belongs to keyframe.human_anatomy.
needs: [two_files]
routed: [detect]
bands:
  5: In each keyframe the cast is lit by that set, uses its furniture and is posed for that moment.
  4: Everyone belongs, though a pose or head angle recurs often enough to be noticed on the wall.
  3: A keyframe or two look like a portrait in front of a backdrop, with light or scale that the set does not explain.
  2: A character carries one pose and one light through several sets, or plainly hovers in them.
  1: The board is the character sheets, pasted over a series of locations.
tags:
  repeated_pose:
    meaning: The same stance, crop and expression recur in keyframes of different moments.
    advice: Give each row its own verb and facing, and use a sheet with several views.
    fix_at: storyboard
  light_travels:
    meaning: A character keeps one lighting while the sets go from day to night or from indoors to out.
    advice: Describe the light on the face in each row, not only the light of the place.
    fix_at: keyframe
  size_wanders:
    meaning: A character's height against the same door, table or partner differs between keyframes.
    advice: Put heights on the character sheets and a figure in the set's reference.
    fix_at: keyframe
  backdrop_staging:
    meaning: People stand before the set facing the lens, and never sit in it, touch it or pass behind it.
    advice: Block each shot around a piece of furniture, with something in the foreground.
    fix_at: storyboard
checks:
  - id: fresh_poses
    question: Is each character posed anew for each keyframe, rather than copied from another or from the sheet?
    tag: repeated_pose
    core: true
    severity: major
  - id: relit
    question: When the set or the hour changes, does the light on the people change with it?
    tag: light_travels
    core: true
  - id: steady_height
    question: Does each character keep one height against the set and the other characters?
    tag: size_wanders
    core: true
  - id: inhabits_the_set
    question: Do people sit on, hold or stand behind parts of the set where the action calls for it?
    tag: backdrop_staging
    severity: minor
