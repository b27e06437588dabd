id: keyframe.scene_reference
axis: F
title: Set against its reference
asks: >-
  Was this picture taken on the set that the art department approved? Find two or three landmarks in the reference,
  such as a door, a counter or a skyline, and look for them here with the same shape, material and neighbours. Another
  angle, a tighter frame and another hour are the same set.
leaves: >-
  Whether the place fits the prompt's words belongs to scene_layout, and whether a grid's panels agree with each other
  to panel_scene. The people are left out.
needs: [scene_images]
routed: [scene_match]
bands:
  5: Every landmark in view is the reference's own, in its place; one could mark the camera's position on the reference.
  4: Plainly that set. Small dressing differs, such as the pictures on a wall or the goods on a shelf.
  3: The same kind of place in the same colours, but a fixture is moved or redesigned, or no landmark can be matched.
  2: Another room or street. A viewer who has seen the reference would think that the story has moved.
  1: Nothing of the reference is left, not even indoors against outdoors or the period.
tags:
  wrong_set:
    meaning: The picture shows another location than the reference.
    advice: Check that this set's picture was attached, and remove words from the prompt that describe another place.
    fix_at: keyframe
  layout_changed:
    meaning: Doors, windows or large furniture stand in another relation to each other.
    advice: Supply a reference from this shot's angle, or say which wall the camera faces.
    fix_at: keyframe
  surfaces_changed:
    meaning: Walls, floor or fittings are of another material, colour or period.
    advice: Raise the reference's weight, and name its two or three main materials in the prompt.
    fix_at: keyframe
  landmark_missing:
    meaning: A feature that defines the set is absent from where the camera is looking.
    advice: Name the landmark and its place in the frame.
    fix_at: storyboard
checks:
  - id: same_set
    question: Is the background the place in the set's reference picture?
    tag: wrong_set
    core: true
    measure: {tool: scene_match, finding: set_mismatch, minor: 0.05, moderate: 0.2, major: 0.5}
    excused_by: ['(new|another|different) (set|place|location)', '换景']
  - id: same_floor_plan
    question: Allowing for the angle, do doors, windows and large furniture stand as they do in the reference?
    tag: layout_changed
  - id: same_surfaces
    question: Are the walls, floor and fittings of the reference's materials and colours?
    tag: surfaces_changed
    severity: minor
  - id: landmarks_present
    question: Is each of the reference's landmarks there, where this angle should show it?
    tag: landmark_missing
