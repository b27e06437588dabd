id: keyframe.action_interaction
aliases: [I-B2]
axis: F
title: Action and interaction
asks: >-
  A keyframe is one instant of an action. Could a stranger say what each person is doing, and would they say what the
  prompt says? Hands must reach what they hold, eyes go to whom they address, and the doer and the receiver must not
  have changed places. Of a prompt with several steps, any one instant will do.
leaves: >-
  Who the people are and what they wear belongs to subject_attributes. An impossible hand belongs to human_anatomy, and
  an object that floats for no reason to physical_plausibility.
needs: [prompt]
routed: [detect]
bands:
  5: The action reads at a glance. Weight, hands and eyes all serve it, and every contact is really made.
  4: The right action, with one slack detail, such as a glance that just misses or a grip that looks loose.
  3: The action can be guessed, but it is posed instead of done, or a secondary person ignores what happens.
  2: The key gesture or contact is absent, or the wrong person performs it. A video started from here would tell another story.
  1: People stand as for a portrait, or do something that contradicts the prompt.
tags:
  action_absent:
    meaning: The described action is not being done.
    advice: Describe the instant itself (where the hands are, what they touch), not the whole event.
    fix_at: storyboard
  contact_missed:
    meaning: A hand, embrace or blow stops short of what it should touch.
    advice: Frame closer on the contact, or supply a pose reference.
    fix_at: keyframe
  roles_reversed:
    meaning: The one who should act is acted on.
    advice: Tie each verb to a side of the frame, such as "the woman on the left hands over".
    fix_at: keyframe
  gaze_astray:
    meaning: Someone looks at the lens or into space instead of at their partner or task.
    advice: Write the eyeline into the prompt.
    fix_at: keyframe
checks:
  - id: action_shown
    each: action
    question: 'Unless it is another instant than the one shown, is this being done: {subject}?'
    tag: action_absent
    core: true
    look:
      kind: action
      ask: ['Does this picture show "{subject}"?']
      up_to: major
  - id: other_actions
    question: Is any other pose or deed that the prompt fixes for this instant there as well?
    tag: action_absent
  - id: contact_made
    question: Wherever the prompt has people touch or hold something, is the contact really made?
    tag: contact_missed
  - id: right_way_round
    question: Is each action done by the person that the prompt names, to the one that it names?
    tag: roles_reversed
    severity: major
  - id: eyes_engaged
    question: Do people look at the partner or task that the action implies?
    tag: gaze_astray
    severity: minor
