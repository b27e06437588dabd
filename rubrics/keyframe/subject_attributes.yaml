id: keyframe.subject_attributes
aliases: [I-B1]
axis: F
title: Subjects and attributes
asks: >-
  Read the prompt as a call sheet and tick the picture off against it: is everyone and everything that it names there,
  as many as it says, with the stated age, sex, colour, material and clothing, each on the right owner? What the prompt
  leaves open is the generator's to choose.
leaves: >-
  Likeness to a character sheet belongs to face_identity and appearance_costume; what the subjects are doing to
  action_interaction; the place to scene_layout; and a malformed body to human_anatomy.
needs: [prompt]
routed: [detect]
bands:
  5: Someone who had only read the prompt would find every subject, in the right number and as described.
  4: All subjects are there. One small stated detail, such as an accessory or a shade, is off or cannot be made out.
  3: The main subject is right, but a plain attribute is wrong, or a minor figure is missing or added. It can still be shot from.
  2: A main subject is missing, doubled or of the wrong kind, or two people have traded their descriptions.
  1: The picture is of something else; hardly a noun of the prompt can be pointed at.
tags:
  off_prompt:
    meaning: Taken as a whole, the picture is not the one described.
    advice: Put the main subject in the prompt's first words, and cut style terms that crowd it out.
    fix_at: keyframe
  subject_missing:
    meaning: A described person, animal or object is absent, or is not as described.
    advice: Give each subject a sentence of its own, and say where in the frame it stands.
    fix_at: keyframe
  wrong_count:
    meaning: There are more or fewer of something than the prompt says.
    advice: Name each figure separately instead of giving a number.
    fix_at: storyboard
  attribute_leak:
    meaning: A colour, garment or feature sits on another subject than its owner.
    advice: Attach a reference picture to each character, and keep their descriptions apart.
    fix_at: keyframe
  uninvited_subject:
    meaning: A figure or object that nobody asked for draws the eye.
    advice: State who is alone in the frame, or paint the intruder out.
    fix_at: keyframe
checks:
  - id: as_described
    question: Taken as a whole, is this the picture that the prompt describes?
    tag: off_prompt
    core: true
    look:
      kind: description
      ask: ['Does this picture show "{prompt}"?', 'Is there {prompt} in the image?']
      up_to: fatal
  - id: subject_shown
    each: subject
    question: 'Is this subject there, with the stated number and attributes: {subject}?'
    tag: subject_missing
    core: true
    look:
      kind: subject
      ask: ['Does this picture show "{subject}"?', 'Is there {subject} in the image?']
  - id: cast_as_listed
    each: character
    question: If the prompt puts {subject} in this picture, are they there as described?
    tag: subject_missing
    severity: major
  - id: right_count
    question: Where the prompt gives a number, does counting give the same?
    tag: wrong_count
  - id: right_owner
    question: Is each colour, garment and feature on the subject that it was written for?
    tag: attribute_leak
  - id: nobody_extra
    question: Is the picture free of prominent figures that the prompt does not call for?
    tag: uninvited_subject
    severity: minor
