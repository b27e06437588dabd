id: keyframe.appearance_costume
aliases: [I-C2]
axis: F
title: Costume, hair and build against the sheet
asks: >-
  Would wardrobe and hair pass each character as dressed from their sheet? Go from the largest thing to the smallest:
  the main garment's colour, its kind and cut, the hair, the figure, then accessories. Judge only what the frame shows,
  and allow for coloured light, rain and wear that the scene explains.
leaves: >-
  The face belongs to face_identity. Clothes that the prompt describes and no sheet shows belong to subject_attributes.
needs: [character_images]
routed: [appearance]
bands:
  5: Garments, hair and figure could have been photographed on the same day as the sheet.
  4: The look is right, and a detail is not, such as the buttons, an earring or the side of the parting.
  3: The same idea in another version, such as a similar coat in a different shade, or hair tied another way.
  2: The main garment or the hair is a different one, so the character is hard to pick out from behind or afar.
  1: Nothing of the design survives; the costume is from another role or period.
tags:
  wrong_colour:
    meaning: The main garment is not the colour on the sheet.
    advice: Put the colour directly before the garment's name, and keep other colour words away from it.
    fix_at: keyframe
  wrong_garment:
    meaning: The kind, cut, pattern or period of the clothes differs.
    advice: Add the sheet's full-length view as a reference; a portrait alone leaves the costume to chance.
    fix_at: keyframe
  wrong_hair:
    meaning: The hair's length, colour or style differs.
    advice: Describe length, fringe and how it is tied, and supply a side or back view.
    fix_at: keyframe
  wrong_build:
    meaning: The figure is plainly taller, heavier or slighter than on the sheet.
    advice: State the build, and each person's height against the others in the frame.
    fix_at: keyframe
  accessory_lost:
    meaning: Glasses, jewellery, a badge or a bag that belongs to the design is missing or altered.
    advice: List the signature items in the character's description, or paint them in afterwards.
    fix_at: keyframe
checks:
  - id: colours_on_sheet
    question: Does {subject} wear the colours that their sheet shows?
    each: character
    tag: wrong_colour
    core: true
    measure: {tool: appearance, finding: clothes_mismatch, moderate: 18, major: 30}
    excused_by: &other_clothes ['coat|clothes|dress|outfit|costume|wardrobe|disguise', '衣|换装|变装|服装']
  - id: garments_on_sheet
    question: Are the garments of {subject} of the kind and cut on the sheet?
    each: character
    tag: wrong_garment
    excused_by: *other_clothes
  - id: hair_on_sheet
    question: Does {subject} have the sheet's hair, in length, colour and style?
    each: character
    tag: wrong_hair
    excused_by: ['hair|wig', '发型|头发|假发']
  - id: build_on_sheet
    question: Does everyone have the height and build that their sheet shows?
    tag: wrong_build
  - id: accessories_kept
    question: Are the sheets' glasses, jewellery and other signature items there, where the frame would show them?
    tag: accessory_lost
    severity: minor
