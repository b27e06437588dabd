id: drama.style
axis: F
title: The commissioned style
asks: >-
  Did the client get the show that they ordered, in every episode? Hold the opening, middle and end of each episode to
  the commission: live action should pass for filmed people, and animation should be drawn or modelled throughout.
  Later episodes are where a look slips.
leaves: >-
  A colour bump between two shots belongs to episode.style_consistency. Cast and places from one episode to the next
  belong to cross_episode.
needs: [style]
routed: [style_match]
pixel_sensitive: true
bands:
  5: A frame from any episode could be the poster for what was commissioned.
  4: The ordered style throughout, with stretches that are glossier or plainer than the pilot.
  3: Mostly as ordered, but a shot strays into another medium, or the look sits between filmed and animated.
  2: An episode or more is in the wrong medium, and would be sent back.
  1: The series is unmistakably another kind of show, and no episode could be delivered.
tags:
  wrong_medium:
    meaning: An episode is animated where live action was ordered, or the reverse.
    advice: Remake the character and set sheets in the ordered medium first; everything after them copies their look.
    fix_at: keyframe
  stray_passage:
    meaning: Some shots leave the series' medium or lose their colour, with no story reason.
    advice: Remake those shots with a frame of the pilot as the style reference.
    fix_at: shot
  season_drift:
    meaning: Palette, line or realism moves away from the first episode's.
    advice: Freeze the model version and the style sentence for the whole season.
    fix_at: keyframe
  off_genre:
    meaning: Design and lighting belong to another genre or period than the script's.
    advice: Write a one-paragraph look book, with period, palette and light, and quote it in each storyboard.
    fix_at: storyboard
checks:
  - id: as_commissioned
    question: Is each episode in the medium that was commissioned?
    tag: wrong_medium
    core: true
    measure: {tool: style_match, finding: style_mismatch, moderate: 1.5, major: 2.5}
  - id: no_stray_shots
    question: Does every shot keep to the series' medium?
    tag: stray_passage
    core: true
    measure: {tool: style_match, finding: odd_style, moderate: 1}
    excused_by: ['flashback|dream|mixed media', '回忆|闪回|梦境']
  - id: like_the_pilot
    question: Does the last episode have the palette and rendering of the first?
    tag: season_drift
    when: [two_files]
  - id: suits_the_genre
    question: Do the design and lighting suit the script's genre and period?
    tag: off_genre
    when: [script]
    severity: minor
