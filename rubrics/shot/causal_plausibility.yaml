id: shot.causal_plausibility
axis: P
title: Causal plausibility
asks: >-
  Within the clip, does one thing lead to the next? Take each change of state and look just before it for its cause;
  take each push, pour or blow and look just after it for its effect. A door opens because it was pushed, a glass
  empties as it is drunk, and a head turns after the knock. A cause that is plainly off screen counts.
leaves: >-
  How a movement looks while it happens belongs to physical_plausibility, and whether it was the scripted one to
  action_completion. Logic from one shot to the next belongs to episode.causal_continuity.
needs: [two_frames]
routed: [shots]
bands:
  5: Every change has its cause just before it, and what has been done stays done.
  4: A background detail is off, such as a level that does not drop after a sip.
  3: One visible link is loose, with a reaction a beat early or a door ahead of the hand, but the intent is clear.
  2: The shot's key event has no cause or no effect. A blow misses and he falls, or she pours and the cup stays dry.
  1: Things happen in no order and for no reason, and the viewer cannot say what took place.
tags:
  uncaused:
    meaning: Something opens, breaks, lights up or moves with nothing to make it.
    advice: Write the cause into the prompt as its own visible action, before the result.
    fix_at: shot
  no_effect:
    meaning: An act that must change something leaves it as it was.
    advice: Describe the state afterwards, or supply it as the last keyframe.
    fix_at: keyframe
  effect_first:
    meaning: The result or the reaction comes before what provokes it.
    advice: Split cause and reaction into two shots.
    fix_at: storyboard
  undone:
    meaning: A change reverts unaided, as when a spill dries or a torn page mends.
    advice: End the clip sooner, and do not reuse the first keyframe as the last.
    fix_at: keyframe
checks:
  - id: has_cause
    question: Does each change of state have a cause that is seen, heard or plainly implied?
    tag: uncaused
    core: true
    asked_by: ['magic|haunt|by itself|telekine', '魔法|法术|灵异|自动']
  - id: has_effect
    question: Does each push, pour, cut or blow leave its mark on what it acts on?
    tag: no_effect
    core: true
  - id: cause_first
    question: Do results and reactions come after what provokes them?
    tag: effect_first
    core: true
    asked_by: ['rewind|in reverse', '倒放|时光倒流']
  - id: stays_done
    question: Does what has been opened, spilt, eaten or broken stay so?
    tag: undone
