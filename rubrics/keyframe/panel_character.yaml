id: keyframe.panel_character
axis: C
title: The same people in every panel
asks: >-
  Read the grid as one scene: is each character played by the same person, dressed the same way, in every panel that
  shows them? A reverse angle on someone else and an insert with nobody in it are ordinary coverage. Name the panel
  that breaks from the rest.
leaves: >-
  Likeness to the sheets belongs to face_identity and appearance_costume, and who stands on which side to
  panel_orientation.
needs: [grid]
routed: [panels, identity, appearance]
bands:
  5: The panels look like frames from a single shoot, with one cast and one fitting.
  4: One panel differs in a detail, such as a collar, a strand of hair or a watch, found by comparing.
  3: In one panel someone looks like their own double or wears a variant of the costume; the roles are still plain.
  2: A panel recasts or re-dresses a character, and its shot would read as being about someone new.
  1: Most panels have different people; the grid cannot be read as one scene.
tags:
  recast_in_panel:
    meaning: One panel gives a character another face.
    advice: Repaint that panel with a good one as its reference, or use fewer panels so that faces are larger.
    fix_at: keyframe
  costume_differs:
    meaning: A character's clothes differ between panels of one continuous scene.
    advice: Describe the costume once for the whole grid, not again in each panel's text.
    fix_at: keyframe
  hair_or_accessory_differs:
    meaning: Hair, glasses or jewellery come and go from panel to panel.
    advice: Simplify the design to a few strong features, and name them in the shared description.
    fix_at: keyframe
  person_dropped_or_doubled:
    meaning: Someone who must be in view is missing from a panel, or stands in it twice.
    advice: List who is in each panel, and how many people that makes.
    fix_at: storyboard
checks:
  - id: same_faces
    question: Does each character have the same face in every panel?
    tag: recast_in_panel
    core: true
    severity: major
    measure: {tool: identity, finding: identity_change, moderate: 0.25, major: 0.62}
    excused_by: ['different (people|person|characters)|transform|morph', '变身|换人|不同的?(人|角色)']
  - id: same_clothes
    question: Does each character wear the same colours in every panel?
    tag: costume_differs
    core: true
    measure: {tool: appearance, finding: clothes_change, moderate: 18, major: 30}
    excused_by: ['coat|clothes|dress|outfit|costume|wardrobe', '衣|换装|变装|服装']
  - id: same_details
    question: Do hair and accessories agree wherever a character is seen again?
    tag: hair_or_accessory_differs
    severity: minor
  - id: nobody_dropped
    question: Does each panel hold, once each, the people that its view of the scene must include?
    tag: person_dropped_or_doubled
