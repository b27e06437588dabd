id: keyframe.panel_integration
axis: C
title: People within each panel
asks: >-
  In each panel, were the people photographed in the room, or cut from their character sheets and laid over it? Check
  the feet and seat for contact, the face for the room's light, the height against a door or table, and the outline
  for a fringe. Then check that a figure is redrawn for each new camera position.
leaves: >-
  Who the people are belongs to panel_character, and broken limbs to human_anatomy. Objects that float or merge with
  no person involved belong to physical_plausibility.
needs: [grid]
routed: [panels]
bands:
  5: In every panel people take the room's light, cast shadows into it and stand at the right height for the lens.
  4: All belong at a glance; in one panel a contact shadow is thin or a face is lit a little too evenly.
  3: One panel reads as a composite, by its light or scale, while the others hold.
  2: In several panels people hover, wear a fringe or keep their sheet's studio light and pose.
  1: The same cut-out is stamped on each backdrop, whatever the angle.
tags:
  cut_out_edge:
    meaning: A pale fringe or a scissor-hard outline parts a figure from the background.
    advice: Generate figure and set together, and use sheets on mid grey instead of white.
    fix_at: keyframe
  studio_light:
    meaning: A figure keeps flat frontal light while the room is lit from elsewhere or in another colour.
    advice: Say where the room's light comes from and which side of the face it strikes.
    fix_at: keyframe
  no_contact:
    meaning: Feet, seat or hands do not meet what should bear them.
    advice: Give each person something to stand on, sit in or lean against, by name.
    fix_at: storyboard
  wrong_scale:
    meaning: A figure is too large or small for the furniture, or seen from another height than the room.
    advice: State the camera's height and the person's distance from a landmark.
    fix_at: storyboard
  stamped_figure:
    meaning: One pose recurs unchanged although the camera has moved.
    advice: Write a different action and facing for each panel, and lower the sheet's weight.
    fix_at: keyframe
checks:
  - id: lit_by_the_room
    question: In every panel, does the light on the people come from the room's own windows and lamps?
    tag: studio_light
    core: true
  - id: grounded
    question: Wherever feet or a seat are in view, do they meet the surface and darken it?
    tag: no_contact
    core: true
  - id: to_scale
    question: Do people keep a believable size against doors and furniture in every panel?
    tag: wrong_scale
    core: true
    severity: major
  - id: clean_outline
    question: Are hair and shoulders free of fringes and cut edges?
    tag: cut_out_edge
  - id: redrawn
    question: Is each person posed afresh for each panel's angle?
    tag: stamped_figure
    severity: major
