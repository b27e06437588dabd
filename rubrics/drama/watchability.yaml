id: drama.watchability
axis: E
title: Watchability
asks: >-
  Would someone who has not read the script follow this, and tap on the next episode? Watch it cold. Within the first
  moments there should be a person who wants something; at any point one should know who is who and where we are; and
  each episode should give a reason to go on. Flaws count here only as far as they throw the viewer out of the story.
leaves: >-
  Faithfulness to the script belongs to event_completion, shot lengths and joins to pacing_transitions, and drift of
  cast or sets to cross_episode. Single blemishes are charged to their shots.
needs: [two_frames]
routed: [shots, ask]
bands:
  5: It hooks at once, can be retold after one viewing, and ends each episode with a question that one wants answered.
  4: Clear and engaging, with a slow start or one passage in which attention slips.
  3: The story can be followed with some goodwill. A viewer finishes the episode, but feels no pull to the next.
  2: One has to guess who people are or what they want, or is jolted out so often that most would swipe away.
  1: It plays as a reel of unrelated clips, with no story to retell.
tags:
  no_hook:
    meaning: The opening shows no conflict, want or question.
    advice: Open on the confrontation or its result, and bring the background in afterwards.
    fix_at: storyboard
  hard_to_follow:
    meaning: Who, where or why cannot be told from picture, speech and captions alone.
    advice: Establish each new place, and have people named when they first matter.
    fix_at: storyboard
  treading_water:
    meaning: A stretch adds no fact, decision or change of feeling.
    advice: Cut it, or merge it with the scene that makes the same point.
    fix_at: episode
  immersion_broken:
    meaning: Glitches come so thickly, or at such moments, that one watches them instead of the story.
    advice: Generate the worst shots at the turning points again first, and cut around the rest.
    fix_at: shot
  flat_ending:
    meaning: An episode just stops, with neither a payoff nor a pull onwards.
    advice: End one beat after the reveal, before anyone answers it.
    fix_at: storyboard
checks:
  - id: hooks
    question: Do the first ten seconds or so raise a conflict or a question?
    tag: no_hook
    severity: minor
  - id: can_be_retold
    question: From the cut alone, can you say who the lead is, what they want and what stands in the way?
    tag: hard_to_follow
    core: true
    severity: major
  - id: advances
    question: Does every scene change what someone knows, wants or feels?
    tag: treading_water
    core: true
  - id: holds_the_spell
    question: Do the turning points play without a glitch that takes over the viewer's attention?
    tag: immersion_broken
    core: true
  - id: pulls_on
    question: Does each episode end on a payoff or a cliffhanger?
    tag: flat_ending
    severity: minor
