id: shot.performance
axis: E
title: Performance
asks: >-
  Would a director print this take? The face and body should carry the feeling that the scene calls for, arrive at it
  for a visible reason, and keep living between lines. Short drama plays broad, so a large reaction is fine when it is
  earned; stillness is fine when there is thought behind the eyes.
leaves: >-
  The voice belongs to speech_quality, lip timing to av_sync, and a face that loses its shape to character_appearance.
routed: []
bands:
  5: The viewer sees the thought arrive before the line; eyes, breath and hands agree, and the listener acts too.
  4: The right feeling, believably played, with one stock gesture or a reaction that comes a little late.
  3: The emotion can be named but looks put on, as one held expression, or gestures that ignore the words.
  2: Blank, mugging or at odds with the line, such as a smile through bad news. The viewer watches a puppet.
  1: The acting reverses the scene's meaning or is so uncanny that a viewer laughs or recoils.
tags:
  wrong_emotion:
    meaning: The expression belongs to another feeling than the scene's.
    advice: Start from a keyframe that already shows the feeling; a smiling sheet leaks into every shot.
    fix_at: keyframe
  wooden:
    meaning: A fixed face, no blinks, or a listener who waits like a mannequin.
    advice: Give each person a small piece of business, such as swallowing, looking down or tightening a grip.
    fix_at: shot
  overacting:
    meaning: Grimaces or gestures far larger than their cause, or repeated in a loop.
    advice: Remove intensifiers from the prompt, and describe the effort to hold the feeling back.
    fix_at: shot
  stray_gaze:
    meaning: The eyes go to the lens or into space instead of to the partner or object.
    advice: Say whom each person looks at, and on which side of the frame that person is.
    fix_at: storyboard
  unmotivated_shift:
    meaning: The mood flips with no trigger and no passage between.
    advice: Keep to one change of feeling a shot, and write its cause just before it.
    fix_at: storyboard
checks:
  - id: feeling_fits
    question: Do the faces show the feeling that the line and the situation call for?
    tag: wrong_emotion
    core: true
    severity: major
  - id: alive
    question: Does everyone in view, the listener too, blink, breathe and react?
    tag: wooden
    core: true
    excused_by: ['expressionless|deadpan|motionless|statue|robot', '面无表情|僵住|呆住']
  - id: in_proportion
    question: Is each reaction about as large as its cause, for this genre?
    tag: overacting
    excused_by: ['exaggerat|slapstick|over[- ]the[- ]top', '夸张']
  - id: eyes_have_a_target
    question: Do people look at whom or what they are dealing with?
    tag: stray_gaze
    excused_by: ['(at|to|into) (the )?(camera|lens)', '看[向着]?镜头|直视镜头']
    asked_by: ['(looks?|speaks?|talks?) (directly )?(at|to|into) the (camera|lens)', '看[向着]?镜头|直视镜头']
  - id: shifts_are_earned
    question: Does each change of mood follow something that the character saw or heard?
    tag: unmotivated_shift
    severity: minor
