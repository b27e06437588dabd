id: drama.event_completion
axis: F
title: Event completion
asks: >-
  After every stage has had its losses, does the finished drama still play the script's key events? Each scene must
  be there, and each confrontation, disclosure and decision must run through to its result.
leaves: >-
  A slurred word belongs to shot.speech_quality and a clipped line to episode.speech_continuity. Whether what is there
  holds a viewer belongs to watchability.
needs: [script]
routed: [transcribe, beat_coverage]
bands:
  5: Someone who watched it could retell the script, scene for scene.
  4: A passing remark or bit of business is gone. Every event still has its cause and its result.
  3: One exchange or small scene is gone, and the viewer infers it from what follows.
  2: A quarter of the story, or its central reversal, is never played. People react to things that nobody saw.
  1: Less than half of the script reaches the screen, or the drama stops before its story has turned.
tags:
  event_missing:
    meaning: A scene or an exchange in the script is not in the drama.
    advice: Find whether its shots were never planned, failed to generate or were cut, and restore them.
    fix_at: episode
  action_unplayed:
    meaning: The lines are spoken, but the deed that they go with is never seen.
    advice: Generate the action again as a short shot of its own, without dialogue.
    fix_at: shot
  outcome_changed:
    meaning: An event ends otherwise than in the script, or falls to another character.
    advice: Give the shot a last keyframe that shows the scripted result.
    fix_at: keyframe
  ending_cut_short:
    meaning: An episode stops before its scripted payoff or cliffhanger.
    advice: Win back the seconds earlier in the episode, and end on the script's last beat.
    fix_at: episode
checks:
  - id: scenes_played
    question: Is each of the script's scenes and exchanges played?
    tag: event_missing
    core: true
    measure: {tool: beat_coverage, finding: missing_event, minor: 0.5, moderate: 1, major: 2.5, fatal: 4.1}
  - id: beat_seen
    question: 'Is this seen to happen: {subject}'
    tag: action_unplayed
    each: beat
  - id: outcomes_hold
    question: Does each key event end as the script has it, for the same people?
    tag: outcome_changed
    severity: major
  - id: endings_reached
    question: Does each episode reach its scripted last beat?
    tag: ending_cut_short
