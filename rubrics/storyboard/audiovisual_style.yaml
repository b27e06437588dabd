id: storyboard.audiovisual_style
axis: E
title: Audiovisual style
asks: >-
  Has someone decided how this story looks and sounds? Light, colour, lens, movement and sound should be specified,
  belong to the genre and period, and change only when the story gives them a reason.
leaves: >-
  Variety of shot size belongs to shooting_rhythm, and acting to emotional_expression. How the style is rendered is
  judged on the keyframes and shots.
bands:
  5: With the dialogue covered up, the genre and the turn of the scene can be told from light, camera and sound alone.
  4: One look and one sound world hold throughout, though a few shots leave them unsaid.
  3: The treatment is harmless and generic. "Cinematic lighting" and "background music" would suit any story.
  2: Light or sound is mostly unplanned, or works against the scene, as a jaunty cue under a deathbed does.
  1: There is no treatment, or it changes from shot to shot as if several films were spliced.
tags:
  genre_mismatch:
    meaning: Light, music or camera belongs to another genre or period.
    advice: Choose a palette, a light source and an instrument that this world would have, and keep to them.
    fix_at: storyboard
  light_unplanned:
    meaning: No source, direction or colour of light is given, or it changes within a scene.
    advice: State each scene's key light once, and repeat the same words in all of its shots.
    fix_at: storyboard
  sound_unplanned:
    meaning: Ambience, effects and music are absent or only named as such.
    advice: Give each place a bed of sound, and mark where music enters and where it stops.
    fix_at: storyboard
  unmotivated_camera:
    meaning: The camera orbits, whips or zooms with nothing in the story to move it.
    advice: Hold still by default; push in on a realisation and follow only someone who moves.
    fix_at: storyboard
checks:
  - id: suits_genre
    question: Do the light, camera and sound that are asked for suit the story's genre, period and mood?
    tag: genre_mismatch
    core: true
    severity: major
  - id: light_planned
    question: Does each scene have a stated light that holds across its shots?
    tag: light_unplanned
    core: true
  - id: sound_planned
    question: Is it said what is heard besides the lines, at least where the story turns?
    tag: sound_unplanned
    core: true
  - id: camera_motivated
    question: Does each camera move follow an action or mark a change of feeling?
    tag: unmotivated_camera
    severity: minor
