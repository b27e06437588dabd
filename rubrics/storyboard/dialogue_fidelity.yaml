id: storyboard.dialogue_fidelity
aliases: [S-A2]
axis: F
title: Dialogue fidelity
asks: >-
  Will the actors say what the writer wrote? Each line must reach a shot word for word, in its turn and in the right
  mouth. Punctuation, Traditional characters and a long speech carried over a cut change nothing.
leaves: >-
  Lines that the script never had belong to restraint. Whether a line fits its shot's seconds belongs to
  shooting_rhythm, and how many share one shot to executability.
needs: [script, dialogue]
routed: [dialogue_match]
bands:
  5: Read aloud from top to bottom, the dialogue column is the script.
  4: A word is trimmed here or a bare "yes" is dropped there. No meaning or voice changes.
  3: One line is lost, moved or put in other words, and the exchange around it still makes sense.
  2: A line is in the wrong mouth, or so many are lost or rewritten that answers no longer meet their questions.
  1: Most of the dialogue is gone or replaced by summary. The writer would not know the scene.
tags:
  line_omitted:
    meaning: A scripted line is spoken in no shot.
    advice: Put the line back, and lengthen or split the shot to make room for it.
    fix_at: storyboard
  line_reworded:
    meaning: A line is shortened, padded or paraphrased.
    advice: Copy lines from the script instead of retelling them; if one is too long, carry it over a cut.
    fix_at: storyboard
  wrong_speaker:
    meaning: A line is given to another character.
    advice: Correct the name before the line, and check who is in the frame.
    fix_at: storyboard
  line_out_of_order:
    meaning: A line comes before the one that it answers, or long after.
    advice: Return the line to its turn in the exchange.
    fix_at: storyboard
  delivery_changed:
    meaning: An inner voice is spoken aloud, or a whisper is shouted.
    advice: Carry the script's bracketed direction into the shot, above all V.O. and O.S.
    fix_at: storyboard
checks:
  - id: line_kept
    question: 'Is this line spoken in some shot: {subject}'
    tag: line_omitted
    core: true
    each: line
    measure: {tool: dialogue_match, finding: missing_line, minor: 0.5, moderate: 1, major: 2, fatal: 3.8}
  - id: word_for_word
    question: Do the lines keep the script's own words?
    tag: line_reworded
    core: true
    measure: {tool: dialogue_match, finding: reworded_line, minor: 0.01, moderate: 0.35, major: 1.3, fatal: 2.2}
  - id: right_speaker
    question: Is each line given to the character who has it in the script?
    tag: wrong_speaker
    core: true
    measure: {tool: dialogue_match, finding: wrong_speaker, major: 1, fatal: 3.8}
  - id: in_turn
    question: Do the lines come in the script's order?
    tag: line_out_of_order
    core: true
    measure: {tool: dialogue_match, finding: line_out_of_order, minor: 0.5, moderate: 1, major: 2}
    excused_by: ['flash-?(back|forward)|reorder|cold open', '倒叙|插叙|闪回']
  - id: delivery_kept
    question: Do voice-overs stay voice-overs, and do the script's directions for delivery hold?
    tag: delivery_changed
    severity: minor
