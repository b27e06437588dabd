id: shot.character_appearance
aliases: [V-C1]
axis: C
title: Character appearance
asks: >-
  Is each person the same person from the first frame to the last, and the one on their sheet? Watch the face through
  turns and after anything passes in front of it, then hair, build and clothes. A new expression, a change of light,
  someone else walking in and a cut to another character are not changes of person.
leaves: >-
  Whether the right number of people was drawn belongs to subject_attributes, impossible limbs to
  physical_plausibility, and a whole picture that shimmers to motion_texture.
routed: [identity, appearance]
bands:
  5: Any two frames could be laid side by side as continuity stills; faces, hair and clothes agree in both.
  4: A button, an earring or a parting shifts, or the features soften for a moment. Nobody would doubt who it is.
  3: The face slips towards a relative's, or a garment changes shade or cut. The viewer notices and still follows who is who.
  2: Someone becomes a different person, or is plainly not the one on the sheet, or their main garment changes on screen.
  1: Faces or bodies keep turning into others, so that the viewer cannot say whom the shot is about.
tags:
  face_swap:
    meaning: Within the shot a face is replaced by, or drifts into, another person's.
    advice: Supply the character's sheet as a reference, and end the shot before the head turns fully away and back.
    fix_at: shot
  face_distortion:
    meaning: The features melt or warp for a while and then recover.
    advice: Slow the head's movement, keep hands and props off the face, or frame it larger.
    fix_at: shot
  unlike_sheet:
    meaning: The person holds steady but is not the one on the character sheet.
    advice: Fix the face in the first keyframe; the video model copies what it is given.
    fix_at: keyframe
  costume_change:
    meaning: Clothes change colour, cut or pattern, or differ from the sheet, with no action to explain it.
    advice: Name each garment and its colour in the prompt, in the same words as on the sheet.
    fix_at: shot
  hair_or_build_drift:
    meaning: Hair length, age, build or an accessory changes as the shot runs.
    advice: Make the first and last keyframes from the same sheet, and check them against each other.
    fix_at: keyframe
checks:
  - id: same_face
    question: Does every face remain the same person's for as long as it is in the shot?
    tag: face_swap
    core: true
    severity: major
    measure: {tool: identity, finding: identity_change, moderate: 0.3, major: 0.55}
    excused_by: ['morph|transform|shape-?shift|turns? into|becomes? (another|a different)', '变身|变脸|换脸|换人|易容|变成']
    asked_by: ['\b(morphs?|transforms?|shape-?shifts?) into\b', '变身|变脸|易容']
  - id: face_keeps_shape
    question: Do the features keep their shape, without melting or warping?
    tag: face_distortion
    measure: {tool: identity, finding: face_warp, minor: 0.45, moderate: 0.65}
    excused_by: ['morph|transform|mask|covers? (his|her|their) face', '变身|变脸|捂脸|面具']
    asked_by: ['\b(covers?|wipes?|hides?) (his|her|their) (face|mouth|eyes|tears)', '捂[住着]?[脸嘴]|擦.{0,2}[泪脸]']
  - id: face_on_sheet
    question: Is the face of {subject} the one on their sheet?
    each: character
    when: [character_images]
    tag: unlike_sheet
    core: true
    severity: major
    measure: {tool: identity, finding: identity_mismatch, major: 0.5}
  - id: same_clothes
    question: Do everyone's clothes keep their colours through the shot?
    tag: costume_change
    core: true
    measure: {tool: appearance, finding: clothes_change, moderate: 9, major: 25}
    excused_by: ['chang\w* .*(coat|clothes|dress|outfit|costume|shirt|jacket)|(costume|wardrobe|outfit) change', '换装|换衣|变装|换.{0,3}(外套|裙)']
    asked_by: ['\b(takes? off|puts? on|removes?) .{0,20}(coat|jacket|robe|cloak|shirt)', '脱[下掉]|穿上|披上|换装|变装']
  - id: clothes_on_sheet
    question: Does {subject} wear the colours that their sheet shows?
    each: character
    when: [character_images]
    tag: costume_change
    measure: {tool: appearance, finding: clothes_mismatch, moderate: 18}
    excused_by: ['coat|clothes|dress|outfit|costume|wardrobe|disguise', '衣|换装|变装|服装']
  - id: same_hair_and_build
    question: Do hair, age, build and accessories stay as they were in the first frame?
    tag: hair_or_build_drift
