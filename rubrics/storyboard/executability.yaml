id: storyboard.executability
aliases: [S-B1]
axis: P
title: Executability
asks: >-
  Handed to a video generator as it stands, would each shot come back usable? A shot that works has one piece of
  business, at most a question and its answer, and says who stands where.
leaves: >-
  Whether the seconds suit the words and the viewer belongs to shooting_rhythm. What the shots leave out of the script
  belongs to event_coverage and dialogue_fidelity.
routed: [shot_budget]
bands:
  5: Every shot is one clear picture with one main action, and could be sent off unchanged.
  4: A shot asks for a step too many. The generator will drop a gesture that nobody will miss.
  3: A shot holds three turns or speakers, or a long chain of business, and will take several tries or a split.
  2: A shot is really a scene, with four turns or a pile of actions. Voices will land on the wrong faces.
  1: Whole scenes are packed into single shots as a rule. The storyboard must be cut again before anything is rendered.
tags:
  dialogue_overload:
    meaning: One shot holds more turns or speakers than a generator keeps apart.
    advice: Cut at each change of speaker, or after each question and answer.
    fix_at: storyboard
  action_overload:
    meaning: Several separate actions are asked of one shot.
    advice: Keep the action that the story needs, and give the next one a shot of its own.
    fix_at: storyboard
  unclear_blocking:
    meaning: The shot does not say what is seen, who is where, or who moves.
    advice: Name each person in the frame, their side of it and what they face.
    fix_at: storyboard
  unfilmable:
    meaning: The shot describes thought, backstory or a lapse of time, which no camera sees.
    advice: Replace it with a thing or a gesture that shows it.
    fix_at: storyboard
  overlong_shot:
    meaning: The shot runs longer than a generator makes in one go.
    advice: Split it at a movement or a change of speaker, into parts of at most 15 s.
    fix_at: storyboard
checks:
  - id: few_turns
    question: Does each shot hold at most two turns of dialogue?
    tag: dialogue_overload
    core: true
    measure: {tool: shot_budget, finding: too_many_turns, moderate: 3, major: 4, fatal: 5}
  - id: few_speakers
    question: Do at most two people speak in each shot?
    tag: dialogue_overload
    core: true
    measure: {tool: shot_budget, finding: too_many_speakers, moderate: 3, major: 4}
  - id: one_action
    question: Does each shot keep to one main piece of business?
    tag: action_overload
    core: true
    measure: {tool: shot_budget, finding: too_many_actions, minor: 1.3, moderate: 1.7, major: 2.3}
  - id: has_picture
    question: Does every shot say what is seen?
    tag: unclear_blocking
    core: true
    measure: {tool: shot_budget, finding: no_picture, moderate: 1}
  - id: renderable_length
    question: Can each shot be generated in one go?
    tag: overlong_shot
    measure: {tool: shot_budget, finding: too_long_to_render, minor: 16, moderate: 21}
    excused_by: ['long take|oner', '长镜头|一镜到底']
  - id: blocking_clear
    question: Where two or more people share a frame, is it clear who is where and who moves?
    tag: unclear_blocking
  - id: visible
    question: Is all that the shots describe something that can be seen or heard?
    tag: unfilmable
