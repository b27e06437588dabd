id: shot.composition
axis: E
title: Composition
asks: >-
  Does the frame tell the eye where to look, and does that serve this beat? Judge scale, headroom, looking room, depth
  and blocking as they would play on a phone, where the bottom fifth carries subtitles. A tight close-up may crop the
  hair, and a foreground shoulder may be cut; an eye or a mouth may not.
leaves: >-
  Obeying the requested size belongs to framing, the camera's travel to camera_movement, and sharpness to image_quality.
routed: [detect]
bands:
  5: The frame makes the point before a word is spoken; placement, depth and empty space show who holds the scene.
  4: Clear and balanced throughout, with the subject found at once, though the arrangement adds little of its own.
  3: Readable but careless, with a flat line-up, dead headroom, or a face pressed against the edge that it looks at.
  2: The person who matters is cut through the face, blocked or lost in clutter during the key moment.
  1: The frame seems aimed by accident; the action happens outside it or cannot be found in it.
tags:
  cropped_head:
    meaning: The frame's edge cuts through the main face in a shot wide enough to hold it.
    advice: Leave room in the keyframe for where the actor will stand up or lean, and generate in the final aspect ratio.
    fix_at: keyframe
  no_focal_point:
    meaning: Background, extras or bright objects draw the eye as much as the subject does.
    advice: Ask for shallow focus or a plainer background, and put the light on the subject.
    fix_at: keyframe
  subject_blocked:
    meaning: A body or prop hides the face or the action at the moment that counts.
    advice: Stagger the actors in depth, or give the moment a shot of its own.
    fix_at: storyboard
  poor_spacing:
    meaning: Headroom or looking room is wrong, or the face sits where subtitles will go.
    advice: Put the eyes on the upper third, with the space on the side that they look to.
    fix_at: keyframe
  flat_staging:
    meaning: People stand in a row at one distance, whatever passes between them.
    advice: Bring the one with the power nearer the lens, and add a foreground layer.
    fix_at: storyboard
checks:
  - id: face_in_frame
    question: Does the frame hold the main face whole?
    tag: cropped_head
    core: true
    measure: {tool: detect, finding: cropped_head, moderate: 0.6}
    excused_by: ['crop|half (of )?(his|her|the|a) face|partly out', '半张脸|裁切|出画']
  - id: eye_finds_subject
    question: Does the eye go first to the person or thing that the moment is about?
    tag: no_focal_point
    core: true
  - id: action_unblocked
    question: Are the speaker's face and the key action in clear view when they matter?
    tag: subject_blocked
    core: true
    severity: major
  - id: room_in_frame
    question: Is there fitting room above heads and in the direction that people look?
    tag: poor_spacing
    severity: minor
  - id: staged_in_depth
    question: Do distance and placement say something about how these people stand to each other?
    tag: flat_staging
    severity: minor
