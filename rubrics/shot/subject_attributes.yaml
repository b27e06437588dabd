id: shot.subject_attributes
axis: F
title: Subjects and attributes
asks: >-
  Does the take deliver the cast and objects that were ordered? Each must be on screen at some point, long enough to be
  recognised, in the stated number and with the stated look. Someone who is written to enter late or leave early need
  not be there throughout, and a voice off screen is not a missing person.
leaves: >-
  A person who starts right and then changes belongs to character_appearance, and a prop that vanishes to scene_props.
  Whether they do what was asked belongs to action_completion.
needs: [prompt]
routed: [detect]
bands:
  5: Everyone and everything in the prompt turns up, looking as written.
  4: The cast is complete; a stated detail is wrong or never comes into view, and no line refers to it.
  3: The lead is right, but wears or carries the wrong thing, or a bit player never appears or is one too many.
  2: Somebody whom the scene needs never enters, is played by the wrong sort of person, or appears twice at once.
  1: The take shows other people and things than were ordered; it could be from another production.
tags:
  off_prompt:
    meaning: The take as a whole shows something else than was described.
    advice: Start from a keyframe that already holds the cast, instead of from text alone.
    fix_at: keyframe
  never_appears:
    meaning: A described subject is in no frame, or never looks as described.
    advice: Put the subject in the first keyframe, or give its entrance a shot of its own.
    fix_at: storyboard
  headcount_off:
    meaning: The number of people or objects differs from the prompt's.
    advice: Keep to three named figures a shot, and call the rest a crowd.
    fix_at: storyboard
  double:
    meaning: One character is on screen twice at the same time.
    advice: Use one reference picture per character, without turnaround views, and generate again.
    fix_at: shot
  walk_in:
    meaning: A figure that nobody asked for enters and takes attention.
    advice: Say that nobody else enters, or trim the take before the entrance.
    fix_at: shot
checks:
  - id: as_described
    question: Is this, at some point, the scene that the prompt describes?
    tag: off_prompt
    core: true
    look:
      kind: shot_description
      ask: ['Does this picture show "{prompt}"?', 'Is there {prompt} in the image?']
      up_to: fatal
  - id: subject_appears
    each: subject
    question: 'Does this subject appear, with the stated number and attributes: {subject}?'
    tag: never_appears
    core: true
    look:
      kind: subject
      ask: ['Does this picture show "{subject}"?', 'Is there {subject} in the image?']
  - id: cast_appears
    each: character
    question: If the prompt puts {subject} on screen, do they appear as described?
    tag: never_appears
    severity: major
  - id: headcount
    question: When all have entered, are there as many as the prompt says?
    tag: headcount_off
  - id: no_double
    question: Is each character on screen only once at a time, mirrors and photographs aside?
    tag: double
    severity: major
  - id: no_walk_in
    question: Does the take stay free of unrequested figures that draw the eye?
    tag: walk_in
    severity: minor
