id: board.brief
stage: storyboard
axis: P
title: Brief
asks: Does each shot hold one action?
leaves: Everything else.
bands: {5: All do., 4: Nearly all do., 3: Most do., 2: Few do., 1: None do.}
tags:
  crowded: {meaning: A shot holds several actions., advice: Split it., fix_at: storyboard}
checks:
  - {id: one_action, question: 'Does each shot hold one action?', tag: crowded, core: true}
