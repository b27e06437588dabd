id: keyframe.face_identity
aliases: [I-C1]
axis: F
title: Face against the sheet
asks: >-
  Would a casting director take each face for the person on that character's sheet? Compare what acting cannot change:
  the spacing of the eyes, the nose, the jaw, age and marks. For a drawn character, compare the design. Expression,
  make-up, light and the angle of the head may all differ.
leaves: >-
  Hair and clothes belong to appearance_costume, a malformed face to human_anatomy, a missing character to
  subject_attributes, and agreement between a grid's panels to panel_character.
needs: [character_images]
routed: [identity]
bands:
  5: Every character is known at a glance, down to moles, brows and the set of the eyes.
  4: Clearly the same person, slightly smoothed, slimmed or made younger.
  3: A close likeness, such as a sibling or a double; accepted alone, doubted beside the sheet.
  2: A main character has a stranger's face, or has another character's.
  1: Nobody can be matched to a sheet; even age, sex or species is wrong.
tags:
  different_person:
    meaning: The face is not the one on the sheet.
    advice: Generate again with the sheet's front view as the face reference, and with the face larger in the frame.
    fix_at: keyframe
  faces_mixed:
    meaning: Two characters have traded faces, share one, or are blended.
    advice: Tie each reference to a position in the prompt, or paint the characters in one at a time.
    fix_at: keyframe
  age_shift:
    meaning: The person is recognisable but plainly older or younger.
    advice: State the age in years, and drop beauty words from the prompt.
    fix_at: keyframe
  marks_lost:
    meaning: A scar, mole, beard or eye colour that identifies the character is gone or has moved.
    advice: Name the mark and its side in the character's description, and repaint the face.
    fix_at: keyframe
checks:
  - id: face_on_sheet
    question: Is the face of {subject} the one on their sheet?
    each: character
    tag: different_person
    core: true
    severity: major
    measure: {tool: identity, finding: identity_mismatch, major: 0.5}
    excused_by: ['disguise|mask|as a child|younger self|older self', '易容|面具|童年|幼年|老年']
  - id: own_face
    question: Does each character have their own face, on their own body, and nobody else's?
    tag: faces_mixed
    severity: major
    excused_by: ['twin|clone|mirror', '双胞胎|分身|镜']
  - id: same_age
    question: Does everyone look the age that their sheet shows?
    tag: age_shift
    excused_by: ['flashback|years (later|earlier)|younger|older', '回忆|年[前后]']
  - id: marks_kept
    question: Are the identifying marks on the sheets present, and on the right side?
    tag: marks_lost
    severity: minor
