id: shot.action_completion
axis: F
title: Action completion
asks: >-
  Is each action in the description played, by the right person, through to its result? "She puts down the cup" is
  done when the cup stands on the table and her hand has left it. Count the verbs, then find the start and the finish
  of each. A camera gliding over a motionless picture performs none of them.
leaves: >-
  Who and what is in the frame belongs to subject_attributes, the camera's own move to camera_movement, and spoken
  words to speech_quality. Whether a body could do it so belongs to physical_plausibility.
needs: [prompt]
routed: [optical_flow]
bands:
  5: Every described action is played in order and reaches its result, with a moment left to cut on.
  4: The main action is complete. A small piece of business, such as a nod or a glance, is dropped or slurred.
  3: The main action is recognisable but the clip ends before its result, or a secondary one is missing.
  2: The main action is only hinted at, is done by the wrong person, or is replaced by another.
  1: None of it happens. People stand about, or the picture is still.
tags:
  no_action:
    meaning: Nobody and nothing moves, though the shot describes an action.
    advice: Lead the prompt with the verb, and start from a keyframe posed just before the action, not after it.
    fix_at: keyframe
  action_missing:
    meaning: A described action never starts, or a different one is played.
    advice: Keep one main action to a shot, and describe it as a movement of the body.
    fix_at: storyboard
  action_unfinished:
    meaning: An action starts but the clip ends, or the actor gives up, before its result.
    advice: Lengthen the shot, or supply a last keyframe that shows the result.
    fix_at: keyframe
  wrong_actor:
    meaning: The action is done by, or to, someone other than described.
    advice: Tie each verb to a visible trait ("the woman in grey"), not to a name or pronoun.
    fix_at: shot
  wrong_order:
    meaning: The actions come in another order than described.
    advice: Give each action its seconds in the prompt, or split the shot.
    fix_at: storyboard
checks:
  - id: someone_moves
    question: Does a person or thing move, apart from the camera?
    tag: no_action
    core: true
    measure: {tool: optical_flow, finding: no_action, major: 0.6, fatal: 0.95}
    excused_by: ['\bstill|static|motionless|freez|frozen|slide ?show', '静止|静帧|静态|不动']
    asked_by:
      - 'nothing moves|freeze[- ]frame|still (image|photo|picture|frame|life)|title card|slide ?show|motionless'
      - '(stands?|sits?|lies|stays?|remains?|perfectly|completely) still|establishing shot|\b(empty|deserted) \w+'
      - '定格(?!动画)|静帧|画面(完全|保持)?静止|静止画面|静态(图|画面)|空镜|静物'
  - id: played
    question: Is every described action at least begun on screen?
    tag: action_missing
    core: true
    severity: major
  - id: finished
    question: Does the main action reach its result before the last frame?
    tag: action_unfinished
    core: true
  - id: right_actor
    question: Is each action done by the person, and to the thing, that the description names?
    tag: wrong_actor
    core: true
    severity: major
  - id: in_order
    question: Do the actions come in the described order?
    tag: wrong_order
    severity: minor
