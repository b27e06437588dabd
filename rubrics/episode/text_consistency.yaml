id: episode.text_consistency
axis: C
title: Text across shots
asks: >-
  When the episode cuts back to a shop front, a name plate or a letter, does it still say the same thing? Each shot is
  generated afresh, so the lettering is redrawn every time; a viewer who read it once notices at once. Subtitles should
  look like the work of one hand. Two doors with different numbers are two signs, not a fault.
leaves: >-
  How legible a text is within its own shot belongs to shot.text_consistency. The rest of the set around a sign, and
  the prop that carries the writing, are judged with the scenes and props.
needs: [two_shots]
routed: [ocr_track]
pixel_sensitive: true
bands:
  5: Each recurring sign, document and name reads the same in every shot, and as the storyboard spells it.
  4: Only small background lettering, a typeface or a subtitle's position differs from one shot to the next.
  3: A sign that the viewer has read comes back with a character altered. It is still plainly the same place or thing.
  2: A name, sum or sign that the plot rests on is absent or reads as something else, so that it seems another one.
  1: Hardly any writing survives a cut; the viewer cannot use it to tell where they are or what was signed.
tags:
  text_changes:
    meaning: A sign, label or document reads differently in one shot than in the others, or alters as it is watched.
    advice: Make one approved picture of the sign and give it as a reference to every shot that shows it.
    fix_at: episode_keyframes
  wrong_text:
    meaning: A text that the storyboard calls for is never shown as written.
    advice: Quote the words in that shot's prompt, or lay them in during the edit.
    fix_at: shot
  lettering_drifts:
    meaning: The words hold, but a sign's typeface, colour or layout is different after a cut.
    advice: Describe the sign's material and lettering once in the set's sheet, and reuse that wording unchanged.
    fix_at: storyboard
  caption_style:
    meaning: Subtitles or name cards change font, size or place, or a name in them changes its spelling.
    advice: Generate the shots without text, and burn all the captions in from one file with one style.
    fix_at: episode
checks:
  - id: signs_agree
    question: Does each sign, label and document keep its wording wherever it appears?
    tag: text_changes
    core: true
    measure: {tool: ocr_track, finding: text_changed, minor: 1, moderate: 2, major: 3}
    excused_by: ['renam|new (sign|name)|\b(sign|text)\b.*\bchang', '改名|更名|换.{0,3}招牌|(招牌|文字).*变']
  - id: texts_as_written
    question: Is every text that the storyboard or the context calls for shown, with every character right?
    when: [on_screen_text or storyboard]
    tag: wrong_text
    core: true
    measure: {tool: ocr_track, finding: text_mismatch, moderate: 0.01, major: 0.4}
  - id: same_lettering
    question: Does a sign that returns keep its typeface, colours and layout?
    tag: lettering_drifts
    severity: minor
  - id: one_caption_style
    question: Do subtitles and name cards keep one font, size and position, and spell each name one way?
    tag: caption_style
    severity: minor
