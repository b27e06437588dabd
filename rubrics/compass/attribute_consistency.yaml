id: compass.attribute_consistency
stage: shot
default: false
axis: C
title: Attribute consistency
asks: >-
  Do the characters, animals, props and background keep their attributes from start to end? Judge what embeddings
  cannot: garments, markings, colours, counts and states. A check on a kind of thing that is not in the video does not
  apply.
leaves: Where things stand belongs to compass.spatial_orientation. A change that the story shows happening is no fault.
needs: [two_frames]
routed: [attribute_match]
bands:
  5: A continuity supervisor with the first frame in hand would have no note at the last.
  4: A button, a stripe or an ornament differs on comparing two frames.
  3: A garment, a coat of fur or a handled object visibly changes, though it is still taken for the same one.
  2: A lead, a key prop or the set turns into a different one.
  1: Hardly anything that the video opens with survives to its end.
tags:
  characters:
    meaning: A person's face, hair, build or clothes change without cause.
    advice: Draw every keyframe from one character sheet.
    fix_at: keyframe
  animals:
    meaning: An animal changes breed, size or markings.
    advice: Name the breed and markings in each segment's prompt.
    fix_at: shot
  props:
    meaning: An object changes shape, colour, number or state by itself.
    advice: Show the prop plainly, and alike, in each keyframe that has it.
    fix_at: keyframe
  background:
    meaning: The furniture, architecture or weather of one place changes.
    advice: Derive the keyframes of one place from a single plate.
    fix_at: keyframe
checks:
  - id: faces
    question: Does each character keep the same face, hair and build?
    tag: characters
    core: true
    severity: major
  - id: costumes
    question: Does each character keep the same garments and accessories, in the same colours?
    tag: characters
    core: true
  - id: animals
    question: Does each animal keep its species, size and markings?
    tag: animals
    core: true
  - id: objects
    question: Do objects keep their shape, colour and number, and change state only when someone acts on them?
    tag: props
    core: true
  - id: named_prop
    question: Is {subject} the same one each time that it is seen?
    tag: props
    each: prop
  - id: set
    question: Does each place keep its layout, dressing and time of day?
    tag: background
    core: true
