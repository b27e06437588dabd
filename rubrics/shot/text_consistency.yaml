id: shot.text_consistency
axis: C
title: On-screen text
asks: >-
  Can the writing in the shot be read, does it say what it should, and does it stay put? A shop sign, a contract or a
  phone message often carries the plot, and viewers read whatever is put in front of them. A new subtitle, a running
  clock, a sign that someone walks past and lettering seen from behind glass are all as they should be.
leaves: >-
  A sign that differs from the one in another shot belongs to episode.text_consistency. Whether the spoken words are
  the scripted ones is judged on the sound, and softness of the whole picture with its quality.
routed: [ocr_track]
pixel_sensitive: true
bands:
  5: Every sign and caption that can be read is spelt as intended and keeps each stroke from first frame to last.
  4: Small background lettering shifts or is made up, in a place where nobody would be reading.
  3: A sign in plain view has a wrong character, or changes one during the shot. The viewer still gets its meaning.
  2: Text that the shot depends on is absent or half wrong, or keeps rewriting itself, so that its meaning is lost.
  1: The writing is the subject of the shot and is nonsense throughout, or says something that misleads the viewer.
tags:
  text_changes:
    meaning: Characters on a sign, page or screen turn into others while it stays in view.
    advice: Generate the surface blank and track the lettering on in the edit, or shorten the shot and lock the camera.
    fix_at: shot
  wrong_text:
    meaning: The writing is misspelt, broken apart or missing, against what was asked for.
    advice: Set the exact words in the first keyframe, large and facing the lens, and animate from that.
    fix_at: keyframe
  pseudo_text:
    meaning: Shapes that imitate writing, in no real script, stand where the eye goes.
    advice: Ask for plain walls and unlabelled props, or throw the background out of focus.
    fix_at: keyframe
  hard_to_read:
    meaning: Text that the viewer needs is too small, too brief or too faint against its ground.
    advice: Give the text an insert of its own, held for a second plus a quarter of a second for each character.
    fix_at: storyboard
checks:
  - id: text_holds
    question: Does every sign, page and screen keep the same characters for as long as it is in view?
    tag: text_changes
    core: true
    measure: {tool: ocr_track, finding: text_changed, minor: 1, moderate: 2, major: 3}
    excused_by: ['\b(sign|text|letter\w*|screen|display)\b.*\b(chang|flip|scroll|switch)', '(招牌|文字|屏幕|字样).*(变|切换|滚动)']
    asked_by:
      - '\b(sign|text|letters?|display) (changes|flips|scrolls|switches|morphs|turns into)\b'
      - '\b(flips|turns) the \w* ?sign\b'
      - '(招牌|文字|字样|数字)(变成|变为|变化|切换|滚动|跳动)'
  - id: text_as_intended
    question: Does “{subject}” appear, with every character right?
    each: text
    when: [on_screen_text]
    tag: wrong_text
    core: true
    measure: {tool: ocr_track, finding: text_mismatch, moderate: 0.01, major: 0.4}
  - id: real_writing
    question: Is all the lettering that is large and in focus made of real characters and words?
    tag: pseudo_text
    severity: minor
  - id: time_to_read
    question: Is any text that the story needs large and clear enough, and held long enough, to be read on a phone?
    when: [on_screen_text]
    tag: hard_to_read
