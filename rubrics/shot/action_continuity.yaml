id: shot.action_continuity
axis: C
title: Action continuity
asks: >-
  Does each body get from one pose to the next by moving there? Follow every person through the clip, above all where
  they turn, pass behind something or leave the frame: they should come back where their path was taking them, facing
  the same way, with the same thing in the same hand.
leaves: >-
  Frames that are missing from the whole picture belong to motion_smoothness. A changed face or costume belongs to
  character_appearance, and a prop that changes while nobody holds it to scene_props.
needs: [two_frames]
routed: [optical_flow, shots]
bands:
  5: Every pose grows out of the last, and anyone hidden for a moment reappears where expected.
  4: A hand or head resettles without quite travelling there, away from the centre of attention.
  3: One clear mismatch, such as a cup that changes hands or a gesture that restarts, but the blocking still reads.
  2: Someone is suddenly seated, turned round or across the room, or an unasked cut breaks the action in two.
  1: People pop in, out and about so often that no single action can be traced through the clip.
tags:
  pose_snap:
    meaning: A body arrives in a new pose, or front becomes back, without the movement between.
    advice: Describe the movement between the poses, and avoid full turns in a short clip.
    fix_at: shot
  position_pop:
    meaning: Someone appears, vanishes or changes place without walking there.
    advice: Have everyone in the first keyframe, or write their entrance and the side that it is from.
    fix_at: keyframe
  hand_swap:
    meaning: A held thing changes hands, or leaves the hand, unseen.
    advice: Name the hand, and keep it in view throughout.
    fix_at: shot
  action_replay:
    meaning: A movement restarts, loops or runs backwards.
    advice: Shorten the clip to the length of its action, or add what happens next.
    fix_at: storyboard
  unasked_cut:
    meaning: The generator cuts to another set-up in what should be one take.
    advice: Ask for one continuous take, and remove second locations or shot sizes from the prompt.
    fix_at: shot
checks:
  - id: poses_connect
    question: Is the movement between each pose and the next shown, turns included?
    tag: pose_snap
    core: true
    severity: major
  - id: paths_connect
    question: Does everyone enter, cross and leave by a path that can be followed?
    tag: position_pop
    core: true
    severity: major
    asked_by: ['teleport|vanish|materiali[sz]e', '瞬移|凭空|消失']
  - id: same_hand
    question: Does whatever is held stay in that hand until it is seen to be passed or put down?
    tag: hand_swap
  - id: no_replay
    question: Does each movement run once, and forwards?
    tag: action_replay
    asked_by: ['\bloop|rewind|in reverse', '循环|倒放']
  - id: one_take
    question: Is the clip one take, or are its cuts those that the description asks for?
    tag: unasked_cut
    severity: major
    excused_by: ['\bcuts?\b', '切']
