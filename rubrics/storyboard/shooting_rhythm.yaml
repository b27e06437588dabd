id: storyboard.shooting_rhythm
aliases: [S-C2]
axis: E
title: Shooting rhythm
asks: >-
  Timed with a stopwatch, does the cut breathe? Lines need the seconds to be said, a blow needs the face that takes
  it, and the frame should move nearer and further as the pressure rises and falls.
leaves: >-
  Whether a generator can render a shot belongs to executability, and the order of the shots to narrative_flow.
routed: [shot_budget]
bands:
  5: Every line has room, nothing idles, and the cut goes to the listener when a line lands.
  4: One line must be hurried, one exchange misses its reverse, or the size holds for a few shots too long.
  3: A line plainly outruns its shot, or a shot outstays its content. Retiming a few rows would mend it.
  2: Exchanges play out in one unbroken frame, or speech needs nearly twice its seconds. It will feel gabbled and flat.
  1: The durations bear no relation to the content, or the episode is a few long blocks of talk without a reaction.
tags:
  lines_overrun:
    meaning: The words cannot be said in the shot's duration.
    advice: Allow a second for each four or five Chinese characters or three English words, or run the line over a cut.
    fix_at: storyboard
  idle_shot:
    meaning: The shot lasts far longer than what is said and done in it.
    advice: End it once its action is read; short drama seldom holds a quiet frame past five seconds.
    fix_at: storyboard
  missing_reaction:
    meaning: An exchange or a revelation passes without a cut to the person who receives it.
    advice: Follow the line that hurts with one or two seconds on the listener.
    fix_at: storyboard
  monotonous_scale:
    meaning: Shot after shot has the same size.
    advice: Go wide to place people and close for the turn of the scene.
    fix_at: storyboard
  flat_emphasis:
    meaning: The climax gets no more time or nearness than the small talk.
    advice: Take seconds from arrivals and greetings, and spend them on the reversal.
    fix_at: storyboard
checks:
  - id: lines_fit
    question: Can each shot's lines be said, unhurried, within its duration?
    tag: lines_overrun
    core: true
    measure: {tool: shot_budget, finding: lines_overrun, minor: 1.1, moderate: 1.35, major: 1.75, fatal: 2.6}
  - id: nothing_idles
    question: Does each shot have enough in it to fill its duration?
    tag: idle_shot
    core: true
    measure: {tool: shot_budget, finding: idle_shot, minor: 1.8, moderate: 2.6, major: 4.5}
    excused_by: ['long take|linger|\bhold', '长镜头|留白']
  - id: reactions_shown
    question: Does the cut go to the listener during an exchange?
    tag: missing_reaction
    core: true
    measure: {tool: shot_budget, finding: no_reaction, minor: 3, major: 4, fatal: 5}
    excused_by: ['long take|oner', '长镜头|一镜到底']
  - id: scales_vary
    question: Does the shot size change as the scene develops?
    tag: monotonous_scale
    core: true
    measure: {tool: shot_budget, finding: same_scale, minor: 5, moderate: 9}
  - id: climax_weighted
    question: Does the scene's turning point get more time or a closer frame than what leads up to it?
    tag: flat_emphasis
    severity: minor
