id: storyboard.emotional_expression
axis: E
title: Emotional expression
asks: >-
  Is feeling turned into something that an actor can do and a camera can see? "She is heartbroken" gives a generator
  nothing; "she folds the letter smaller and smaller" gives it a shot. Feeling should also build and turn with the scene.
leaves: >-
  Whether a reaction has a shot at all belongs to shooting_rhythm, and mood made by light and music to
  audiovisual_style.
bands:
  5: Each turn of feeling has its own gesture, particular to that person, and the gestures build to the climax.
  4: The main moments are staged. A few lesser ones make do with a label such as "sadly".
  3: Feelings can be read, but through stock signs, such as the clenched fist and the single tear, at one pitch.
  2: Feelings are mostly named and not staged, or leap without a cause. Faces will come back blank or mugging.
  1: The shots record positions and lines only, or ask for the opposite of what the scene feels.
tags:
  stated_not_staged:
    meaning: An emotion is named, with no face, body or object to carry it.
    advice: Write what the eyes, breath or hands do.
    fix_at: storyboard
  stock_gesture:
    meaning: The same ready-made sign stands for every feeling and every person.
    advice: Draw the gesture from what this character is holding or hiding.
    fix_at: storyboard
  no_build:
    meaning: Feeling starts at full pitch, never rises, or jumps with no step between.
    advice: Stage the attempt to hold it in before the moment when it breaks.
    fix_at: storyboard
  wrong_feeling:
    meaning: The staged emotion contradicts the line or the situation.
    advice: Ask what the character has just learnt, and play that.
    fix_at: storyboard
checks:
  - id: staged
    question: At the scene's strongest moments, is the feeling given as a visible action or expression?
    tag: stated_not_staged
    core: true
    severity: major
  - id: fitting
    question: Does each staged feeling fit what the character says and has just been through?
    tag: wrong_feeling
    core: true
    severity: major
  - id: builds
    question: Does the leading character's feeling move by steps that can be seen from shot to shot?
    tag: no_build
    core: true
  - id: particular
    question: Do the gestures differ from person to person and from moment to moment?
    tag: stock_gesture
    severity: minor
