id: episode.action_continuity
axis: C
title: Action across cuts
asks: >-
  Would the script supervisor pass each cut? Within a scene, set the last frame of one shot beside the first of the
  next: the same people sit or stand in the same places, a movement picks up where it left off, and whoever looked or
  walked to the right still does. A cut to another time or place owes none of this.
leaves: >-
  Breaks inside one take belong to shot.action_continuity. Faces and clothes belong to character_consistency, the
  dressing of the set to scene_props, and mood to performance_continuity.
needs: [two_shots]
routed: [shots, detect]
bands:
  5: The cuts go unseen, for movement carries the eye over each one and the geography is never in doubt.
  4: A hand or a head angle mismatches at one cut, and shows only with the two frames side by side.
  3: One cut bumps, with a gesture played twice or a prop in the other hand, but who is where stays clear.
  2: People swap sides, or go from seated to standing, across cuts in one conversation; the viewer has to find them again.
  1: Each shot starts from its own pose and blocking, like takes from different rehearsals.
tags:
  pose_mismatch:
    meaning: A posture, a position or a held thing differs on the two sides of a cut.
    advice: Draw the next shot's keyframe from this shot's last frame.
    fix_at: episode_keyframes
  action_repeated:
    meaning: The incoming shot plays again what the outgoing one finished.
    advice: Trim the overlap, and cut in the middle of the movement.
    fix_at: episode
  action_skipped:
    meaning: A step that the eye expects is lost in the cut, though no time passes.
    advice: Add the linking movement, or cover the gap with a reaction or an insert.
    fix_at: storyboard
  crossed_line:
    meaning: Screen direction or eyelines flip, as the camera has crossed the line of action.
    advice: State each person's side of the frame in every row of the scene, or bridge with a head-on shot.
    fix_at: storyboard
checks:
  - id: poses_match
    question: At each cut within a scene, do people keep their posture, their place and what they hold?
    tag: pose_mismatch
    core: true
  - id: played_once
    question: Is a movement that spans a cut played only once?
    tag: action_repeated
    core: true
    asked_by: ['replay|from (several|three) angles', '重复剪辑|回放']
  - id: nothing_skipped
    question: Where time runs on, is every step of an action shown or covered by a cutaway?
    tag: action_skipped
    asked_by: ['jump[- ]?cut|montage', '跳切|蒙太奇']
  - id: direction_holds
    question: Do looks and travel keep their screen direction from shot to shot?
    tag: crossed_line
    core: true
    excused_by: ['180|越轴']
