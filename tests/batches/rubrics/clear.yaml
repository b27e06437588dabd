id: board.clear
stage: storyboard
axis: P
title: Clear
asks: Can each shot be pictured from its description?
leaves: Everything else.
bands: {5: All can., 4: Nearly all can., 3: Most can., 2: Few can., 1: None can.}
tags:
  vague: {meaning: A shot cannot be pictured., advice: Say what is seen., fix_at: storyboard}
checks:
  - {id: pictured, question: 'Can each shot be pictured?', tag: vague, core: true}
