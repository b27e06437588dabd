id: episode.left_right
default: false
axis: C
title: Left and right across cuts
asks: >-
  When two people are in the frame on both sides of a cut, is the same one still on the left? Walking past each other
  within a shot is no fault, and nor is a cut to another scene.
leaves: Poses, gestures and eyelines belong to action_continuity, and who the people are to character_consistency.
needs: [two_shots]
routed: [identity]
bands:
  5: Each person keeps their side of the frame over every cut.
  4: The sides change once, after a head-on shot or a cutaway that prepares the eye.
  3: The sides change at a cut, but the set shows at once that the camera has moved round.
  2: Two people trade places at a cut in mid-conversation, and the viewer has to find them again.
  1: They trade places at cut after cut.
tags:
  sides_swapped:
    meaning: Two people change sides of the frame from one shot to the next.
    advice: Say in the shot's row who is on the left, or flip the clip if it shows no writing.
    fix_at: storyboard
checks:
  - id: sides_hold
    question: Does each person keep their side of the frame across the cuts?
    tag: sides_swapped
    core: true
    measure: {tool: identity, finding: sides_swapped, major: 1}
    excused_by: ['cross(es|ing)? the line|180|reverse angle', '越轴']
