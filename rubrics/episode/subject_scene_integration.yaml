id: episode.subject_scene_integration
axis: C
title: People within each scene
asks: >-
  Once the shots are cut together, do the people occupy one space? The master shot says where each person is and which
  side the light is on; every closer shot should put that spot behind them and that light on them. Singles that were
  generated apart often look fine alone and like a video call together.
leaves: >-
  A room that is itself different belongs to scene_props, a mismatched gesture to action_continuity, and a changed
  face or costume to character_consistency.
needs: [two_shots]
routed: [detect]
bands:
  5: From master to close-up everyone stays at their spot, in the scene's light and weather.
  4: The space holds; one close-up is lit more kindly, or stands a step from where the master left it.
  3: Some singles feel shot apart, by their light or background, but one accepts that the people are together.
  2: People who talk to each other do not seem to be in one room, or look pasted on through a whole scene.
  1: Throughout, the cast floats over backdrops that have nothing to do with them.
tags:
  key_light_flips:
    meaning: The light on a person changes side or colour between shots of one moment.
    advice: Fix where the window or lamp is in the scene heading, and derive each angle's light from it.
    fix_at: storyboard
  displaced:
    meaning: A closer shot puts a person before another part of the set than the master did.
    advice: Make the close-up's keyframe from a crop of the master.
    fix_at: keyframe
  scale_jumps:
    meaning: People grow or shrink against the furniture or each other from shot to shot.
    advice: Keep a shoulder or a piece of furniture from the master in each single.
    fix_at: keyframe
  untouched_by_scene:
    meaning: Rain, wind, smoke or firelight fills the set but never reaches the people.
    advice: Describe what the weather does to hair and clothes in every row of the scene.
    fix_at: storyboard
  composite_shot:
    meaning: One shot looks keyed in among shots that look photographed.
    advice: Remake that shot from a whole keyframe, as its neighbours were.
    fix_at: shot
checks:
  - id: one_key_light
    question: Through each scene, does the light reach each person from the same source?
    tag: key_light_flips
    core: true
  - id: keeps_their_spot
    question: In closer shots, is each person where the wider shot placed them?
    tag: displaced
    core: true
  - id: none_keyed_in
    question: In every shot, do the people look photographed in the set rather than laid over it?
    tag: composite_shot
    core: true
    severity: major
  - id: steady_scale
    question: Do people keep their size against the set and each other over the cuts?
    tag: scale_jumps
  - id: weather_reaches_them
    question: Do the scene's weather and atmosphere show on the people in all its shots?
    tag: untouched_by_scene
    severity: minor
