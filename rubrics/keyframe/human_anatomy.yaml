id: keyframe.human_anatomy
aliases: [I-E1]
axis: P
title: Human anatomy
asks: >-
  Could these bodies exist? Zoom in on every visible hand and count; follow each arm and leg back to one trunk, above
  all where people touch; then look at eyes, teeth and ears. What is hidden is not missing, and a drawn style may
  simplify or exaggerate so long as it does so throughout.
leaves: >-
  A sound body that floats or sinks into furniture belongs to physical_plausibility, and a sound face of the wrong
  person to face_identity.
routed: [detect]
pixel_sensitive: true
bands:
  5: Hands, joints and faces bear a close look, in the background too.
  4: A stiff finger or a smudged distant face that is found only by zooming.
  3: One fault that shows at full size but lies away from the point of interest, such as six fingers on a resting hand.
  2: A main figure has an extra or missing limb, a joint bent backwards, or a mangled hand or face where the eye goes first.
  1: Bodies are fused or scrambled, so that people cannot be counted or told apart.
tags:
  malformed_hand:
    meaning: Fingers are too many, too few, fused or on the wrong side.
    advice: Repaint the hand alone at a larger size, or give it something simple to hold.
    fix_at: keyframe
  limb_count:
    meaning: An arm, leg or hand is extra, missing or belongs to nobody.
    advice: Say what each arm is doing, and ask for one action a person.
    fix_at: keyframe
  impossible_joint:
    meaning: A neck, spine or limb bends, twists or stretches beyond what a body can.
    advice: Supply a pose reference, or choose the moment just before the extreme of the movement.
    fix_at: keyframe
  malformed_face:
    meaning: Eyes, teeth, ears or the mouth are misplaced, doubled or melted.
    advice: Repaint small faces at a higher resolution, or turn the extras away from the camera.
    fix_at: keyframe
  bodies_fused:
    meaning: People in contact share flesh or clothing, with no boundary between them.
    advice: Dress them in contrasting colours, and stage the contact side-on.
    fix_at: storyboard
checks:
  - id: hands
    question: Does each visible hand have a thumb and four fingers, or a grip that explains the hidden ones?
    tag: malformed_hand
    core: true
  - id: limbs
    question: Does every limb lead back to one person, and has nobody too many or too few?
    tag: limb_count
    core: true
    severity: major
    excused_by: ['amput|prosthe|one[- ](armed|legged)|many[- ]armed', '独臂|截肢|假肢|三头六臂']
  - id: joints
    question: Could a person hold each pose, with limbs of those lengths?
    tag: impossible_joint
    core: true
  - id: faces
    question: Are the eyes, teeth and ears of each face whole and in their places?
    tag: malformed_face
    core: true
    excused_by: ['monster|zombie|disfigur', '怪物|丧尸|毁容']
  - id: separate_bodies
    question: Where people touch, is it plain where one ends and the other begins?
    tag: bodies_fused
    severity: major
