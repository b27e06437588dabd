id: shot.framing
axis: F
title: Framing as asked
asks: >-
  Is this the shot size and camera angle that the storyboard called for? Read the size by where the frame cuts the main
  figure: the collar in a close-up, the chest in a medium close-up, waist to knee in a medium shot, below the feet in a
  full one. If the camera or the actor moves, the asked size must hold for a real part of the shot, not a frame or two.
leaves: >-
  Whether the picture is well composed belongs to composition, and how the camera travels to camera_movement.
needs: [framing or prompt]
routed: [detect]
bands:
  5: An editor looking for this line of the shot list would pick this clip at once; size and angle are as written.
  4: Half a size loose or tight, or the angle is timid. It cuts in where it was planned.
  3: A whole size off, such as a waist shot for a close-up. The beat plays, with less weight than was planned.
  2: Two or more sizes off, or seen from the wrong height or side, so the face or the space that it was to show is lost.
  1: The opposite shot, such as a distant figure for a close-up. It cannot stand in that place in the cut.
tags:
  wrong_shot_size:
    meaning: The subject is much larger or smaller in the frame than was asked.
    advice: Crop the first keyframe to the size; describe only what that frame would hold, since naming shoes pulls it wide.
    fix_at: keyframe
  wrong_angle:
    meaning: The camera is not at the asked height or tilt.
    advice: Say what the angle reveals, such as the ceiling behind her, and set it in the keyframe.
    fix_at: keyframe
  wrong_viewpoint:
    meaning: An over-the-shoulder, profile, back or point-of-view shot is seen from elsewhere.
    advice: State whose shoulder or eyes the camera is at, and who faces it.
    fix_at: storyboard
  size_not_held:
    meaning: The shot opens as asked and then creeps to another size unbidden.
    advice: Ask for a locked-off camera, or give a last keyframe of the same size.
    fix_at: shot
checks:
  - id: size_as_asked
    question: Are the shot size and any stated camera angle the ones that were asked for?
    tag: wrong_shot_size
    core: true
    measure: {tool: detect, finding: wrong_framing, minor: 0.5, moderate: 0.9, major: 1.7, fatal: 3.5}
  - id: camera_height
    question: Is the camera as high or low as was asked, or near eye level if nothing was said?
    tag: wrong_angle
  - id: viewpoint
    question: Is the subject seen from the side, or through the eyes, that the description names?
    tag: wrong_viewpoint
  - id: size_holds
    question: Does the size change only when a camera move or an entrance calls for it?
    tag: size_not_held
    severity: minor
