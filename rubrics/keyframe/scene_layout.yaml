id: keyframe.scene_layout
aliases: [I-B3]
axis: F
title: Scene and layout
asks: >-
  Has the art department built what was written? Check the kind of place, the hour and weather, each prop that the
  story needs, and every stated position: left and right as the viewer sees them, in front and behind, on and under.
  Dressing that the prompt does not mention is welcome if it fits the place and period.
leaves: >-
  Whether the set is the same one as in its reference picture belongs to scene_reference. Shot size and angle belong
  to framing_style, and the people themselves to subject_attributes.
needs: [prompt or scenes or props]
routed: [detect]
bands:
  5: The place is unmistakable, the hour is right, and every named prop lies where it was put.
  4: The right place, with one piece of named dressing missing or slightly misplaced; the story does not use it.
  3: The kind of place is right but generic, or the hour, the weather or one stated position is wrong.
  2: A prop that the action needs is absent, or positions are so changed that the blocking cannot be played.
  1: Another location altogether, or a blank backdrop where a set was described.
tags:
  wrong_place:
    meaning: The location, hour or weather is not the described one.
    advice: Open the prompt with the location and time of day, or attach a picture of the set.
    fix_at: keyframe
  prop_missing:
    meaning: A named object is not in the picture.
    advice: Say who holds the prop or what it rests on, so that it has a place to be.
    fix_at: storyboard
  misplaced:
    meaning: Something is on the wrong side of, or at the wrong depth from, something else.
    advice: Give positions as screen left, screen right, foreground and background, or supply a layout sketch.
    fix_at: keyframe
  out_of_period:
    meaning: An object belongs to another era or culture than the scene.
    advice: State the period and region in every prompt of the scene.
    fix_at: storyboard
checks:
  - id: place_shown
    each: place
    question: 'Is the setting as described: {subject}?'
    tag: wrong_place
    core: true
    look:
      kind: place
      ask: ['Does this picture show "a scene {subject}"?']
      up_to: major
  - id: prop_shown
    each: prop
    question: 'Can this prop be seen: {subject}?'
    tag: prop_missing
    core: true
    look:
      kind: subject
      ask: ['Does this picture show "{subject}"?', 'Is there {subject} in the image?']
  - id: set_as_listed
    each: scene
    question: If this picture plays in {subject}, does the place look like that?
    tag: wrong_place
  - id: positions_kept
    question: Does every position that the prompt states hold, as the viewer sees it?
    tag: misplaced
  - id: period_kept
    question: Does all the dressing belong to the scene's time and culture?
    tag: out_of_period
    severity: minor
