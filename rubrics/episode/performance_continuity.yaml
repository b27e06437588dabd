id: episode.performance_continuity
axis: E
title: Performance across cuts
asks: >-
  Is each character giving one performance, though the shots were made apart? The feeling on which a shot ends is the
  one on which that person's next shot begins, at the same pitch in the close-up as in the wide. When it turns, we see
  what turns it. Listeners answer what was just said, and tears or breathlessness take time to fade.
leaves: >-
  Whether the acting in one clip is natural belongs to shot.performance. The timbre of a voice belongs to
  speech_continuity, and the position of a body to action_continuity.
needs: [two_shots]
routed: [shots]
bands:
  5: Each character's feeling builds through the scene in one line, and the cuts fall inside it.
  4: The feeling is right throughout, but a shade stronger or weaker from one angle.
  3: At one cut a face resets to neutral and has to find the emotion again; the scene's drift survives.
  2: Someone sobs in one shot and is serene in the next, or smiles at bad news, at a moment that matters.
  1: Expressions bear no relation from shot to shot, and nobody seems to be in the same scene.
tags:
  emotion_reset:
    meaning: A feeling vanishes or becomes another at a cut, with nothing to change it.
    advice: Write the incoming emotion into each shot's keyframe prompt, not only the line.
    fix_at: episode_keyframes
  intensity_jump:
    meaning: The same feeling is played far larger or smaller from another angle.
    advice: Grade the emotion along the scene ("holding back", then "breaking"), and reuse those words.
    fix_at: storyboard
  reaction_mismatch:
    meaning: A reaction shot does not answer the line or event before it.
    advice: Tell the reaction shot what the listener has just heard.
    fix_at: storyboard
  out_of_character:
    meaning: Bearing or energy changes so that the same face seems another person.
    advice: Keep one line about manner in the character's sheet, and repeat it in every prompt.
    fix_at: storyboard
checks:
  - id: feeling_carries
    question: Does each character begin a shot in the feeling that we left them in, or change it for a reason that we see?
    tag: emotion_reset
    core: true
    severity: major
  - id: same_pitch
    question: Within a scene, is the emotion as strong from one angle as from the next?
    tag: intensity_jump
    core: true
  - id: reactions_fit
    question: Does each listener's face answer what has just been said or done?
    tag: reaction_mismatch
    core: true
  - id: same_manner
    question: Does each character keep their bearing and tempo through the episode?
    tag: out_of_character
    severity: minor
