id: keyframe.panel_orientation
axis: C
title: Screen direction across panels
asks: >-
  Does the camera stay on one side of the line? Whoever is on the left and looks right should do so in every panel,
  singles should look towards each other, and travel should keep its direction. A crossing is fair once a panel shows
  the move, or a head-on view resets the line.
leaves: >-
  Whether the room is the same room belongs to panel_scene, and whether the people are the same to panel_character.
needs: [grid]
routed: [panels, detect, identity]
bands:
  5: A floor plan could be drawn from the grid; every look and movement agrees with it.
  4: The sides hold, and one eyeline is a little high, low or near the lens.
  3: One panel crosses the line. The viewer is turned round for a moment, and the set shows what happened.
  2: Partners seem to look the same way or to trade places, or someone arriving seems to leave.
  1: Left and right change at random, and nobody can tell who faces whom.
tags:
  sides_swapped:
    meaning: Two people trade left and right from one panel to the next without moving.
    advice: Fix each person's side for the scene, and repeat it in every panel's description.
    fix_at: storyboard
  eyeline_mismatch:
    meaning: A look does not point to where its object was placed.
    advice: Write "looks off frame left" or "right" for each single, opposite for the two partners.
    fix_at: storyboard
  travel_reversed:
    meaning: Movement towards one goal changes its direction on screen.
    advice: Keep one direction for the journey, or put a head-on panel between the two.
    fix_at: storyboard
  mirrored_panel:
    meaning: A panel is flipped, so that partings, held objects and doors change sides.
    advice: Flip the panel back if it has no writing in it; else repaint it from its neighbour.
    fix_at: keyframe
checks:
  - id: sides_hold
    question: Do two people who share neighbouring panels keep their left and right?
    tag: sides_swapped
    core: true
    measure: {tool: identity, finding: sides_swapped, moderate: 1}
    excused_by: ['cross\w* the line|(swap|change|trade)s? (sides|places)', '越轴|换位|交换位置']
  - id: eyelines_meet
    question: Does each look point to where the other panels put the person or thing looked at?
    tag: eyeline_mismatch
    core: true
  - id: travel_holds
    question: Does anyone who is going somewhere keep one direction across the panels?
    tag: travel_reversed
  - id: nothing_mirrored
    question: Do held objects stay in the same hand, and doors and windows on the same side?
    tag: mirrored_panel
    severity: minor
