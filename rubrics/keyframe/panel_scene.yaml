id: keyframe.panel_scene
axis: C
title: One set across the panels
asks: >-
  Could all the panels have been shot in one place without moving the furniture? Take the widest panel as the floor
  plan, and place each other panel's camera on it. A reverse angle shows the other wall and a close-up shows almost
  none; neither is a change.
leaves: >-
  Faces and clothes belong to panel_character, the rendering to panel_style, and who stands on which side to
  panel_orientation. A move that the prompt gives to a panel is no defect.
needs: [grid]
routed: [panels, scene_match]
bands:
  5: The panels fit together into one room; landmarks and props recur wherever the angles overlap.
  4: One room, with a small prop or a patch of dressing that differs when two panels are laid side by side.
  3: One kind of room, but a door, a window or a large piece of furniture moves or changes between panels.
  2: A panel is in another place, so the clip made from this grid will jump location in mid-scene.
  1: Most panels have a place of their own, and the grid reads as unrelated pictures.
tags:
  panel_elsewhere:
    meaning: A panel shows another location than the rest.
    advice: State the location once for the whole grid, and give each panel only its action and framing.
    fix_at: keyframe
  room_rebuilt:
    meaning: The architecture or large furniture differs from panel to panel.
    advice: Make the first panel a wide view, attach the set's reference, and ask for fewer panels.
    fix_at: keyframe
  prop_jumps:
    meaning: An object changes, moves or vanishes between panels with nobody touching it.
    advice: List the props on the table once, with their colours, ahead of the panel descriptions.
    fix_at: storyboard
  hour_changes:
    meaning: Daylight, weather or the lamps differ between panels of one moment.
    advice: Give the grid one time of day and one key light.
    fix_at: keyframe
checks:
  - id: one_place
    question: Is every panel set in the same place?
    tag: panel_elsewhere
    core: true
    measure: {tool: scene_match, finding: odd_set, minor: 0, moderate: 0.25, major: 0.5}
    asked_by: ['montage|intercut|(different|several) (places|locations|scenes)', '蒙太奇|不同(的)?(场景|地点)']
  - id: landmarks_recur
    question: Do the wide panels share their landmarks, as views of one room would?
    tag: room_rebuilt
    core: true
    measure: {tool: scene_match, finding: set_drift, minor: 0, moderate: 0.24}
    asked_by: ['montage|intercut|(different|several) (places|locations|scenes)', '蒙太奇|不同(的)?(场景|地点)']
  - id: props_stay
    question: Does each object that two panels show keep its look and place, unless someone moves it?
    tag: prop_jumps
  - id: one_hour
    question: Are the daylight, weather and lamps the same in all panels?
    tag: hour_changes
    severity: minor
