id: keyframe.physical_plausibility
axis: P
title: Physical plausibility
asks: >-
  Could this set be built, lit and photographed? Everything with weight needs support, solid things stay out of each
  other, sizes agree with distance, and shadows and reflections follow from the lights and objects in view. Magic that
  the story asks for is exempt, and the ordinary things around it are not.
leaves: >-
  Bodies that are wrong in themselves belong to human_anatomy, props in the wrong place to scene_layout, and figures
  that look pasted into a grid's panels to panel_integration.
routed: []
bands:
  5: A gaffer and a props master would find nothing to explain; weight, light and perspective all agree.
  4: A faint shadow is missing or a background object is ill-formed, seen only on a search.
  3: One visible impossibility at the edge of the action, such as a cup hovering just off the table.
  2: The action itself is impossible, as when someone sits on air, stands through a counter or holds a giant phone.
  1: The space makes no sense, with floors, walls and objects running into each other all over the frame.
tags:
  unsupported:
    meaning: A person or object hangs in the air, or balances where it would fall.
    advice: Say what it rests on or who holds it, and keep that contact inside the frame.
    fix_at: keyframe
  interpenetration:
    meaning: Solid things pass through or merge with each other.
    advice: State who is in front of and behind the furniture, and repaint the overlap.
    fix_at: keyframe
  wrong_scale:
    meaning: Sizes disagree with one another or with the perspective.
    advice: Use a set reference taken from this camera height, and size props against the hand.
    fix_at: keyframe
  light_disagrees:
    meaning: Shadows or reflections are missing, doubled or fall against the light.
    advice: Name one main light and its side; keep mirrors out unless the beat needs one.
    fix_at: keyframe
  broken_object:
    meaning: A made thing could not work, such as stairs to nowhere or a chair with its legs adrift.
    advice: Thin out the set dressing, or give a picture of the prop.
    fix_at: keyframe
checks:
  - id: supported
    question: Does everything rest on, hang from or get held by something, unless it is plainly in flight?
    tag: unsupported
    core: true
    excused_by: ['float|levitat|weightless|magic', '悬浮|漂浮|失重|法术|御剑']
    asked_by: ['levitat|zero gravity|weightless', '悬浮|失重|御剑']
  - id: solid
    question: Do bodies, furniture and props stay out of each other?
    tag: interpenetration
    core: true
    severity: major
    excused_by: ['ghost|hologram', '鬼魂|幽灵|全息|穿墙']
  - id: in_scale
    question: Are people and things the right size for each other and for their distance?
    tag: wrong_scale
    core: true
    excused_by: ['giant|miniature|shrunk', '巨人|微缩|缩小']
  - id: light_agrees
    question: Do shadows and reflections match the lights and the things that cast them?
    tag: light_disagrees
    severity: minor
  - id: things_would_work
    question: Are furniture, tools and buildings put together so that they could be used?
    tag: broken_object
    severity: minor
