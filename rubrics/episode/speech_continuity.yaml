id: episode.speech_continuity
axis: E
title: Speech continuity
asks: >-
  Could the viewer tell who is talking without looking? Each character should keep one voice, accent and manner from
  their first line to their last, and the edit should let every sentence finish. Shouting, whispering and crying change
  a voice without making it someone else's.
leaves: >-
  Whether a line has the right words belongs to shot.speech_quality, and how loud it is against the last shot to
  sound_continuity. Feeling that fails to carry over a cut belongs to performance_continuity.
needs: [audio, two_shots]
routed: [voiceprint, transcribe]
bands:
  5: Everyone is known by their voice throughout, and each line ends before the edit moves on.
  4: A voice is a shade brighter or older in one shot, or a cut nips the tail of a last syllable.
  3: A character sounds like a relative of themselves in one shot, or a cut breaks off a word. The thread holds.
  2: A character plainly has another person's voice in some shot, so that the viewer wonders who spoke.
  1: Voices change with nearly every cut, or pass from one character to another; the dialogue cannot be followed by ear.
tags:
  voice_change:
    meaning: A character's voice is another person's in one or more shots.
    advice: Give the generator the same voice sample for every shot, or convert the odd lines to that voice.
    fix_at: shot
  miscast_voice:
    meaning: A character does not have the voice of their reference recording.
    advice: Clone from ten seconds or more of clean speech by that speaker alone.
    fix_at: shot
  line_cut_off:
    meaning: A cut silences a speaker in mid-word.
    advice: Lengthen the shot to leave half a second after the line, or let its sound run under the next shot.
    fix_at: storyboard
  manner_shift:
    meaning: A character's language, dialect or way of addressing someone changes for no reason.
    advice: State language and accent in the character's description, and repeat them in each prompt.
    fix_at: storyboard
checks:
  - id: one_voice_each
    question: Does each character keep one voice from shot to shot?
    tag: voice_change
    core: true
    measure: {tool: voiceprint, finding: voice_change, minor: 0.6, moderate: 0.75, major: 0.88}
    excused_by: ['disguis|impersonat|body swap|as a child|phone', '变声|模仿|童年|电话']
  - id: as_cast
    question: Does each character sound like their reference voice?
    tag: miscast_voice
    core: true
    when: [voices]
    measure: {tool: voiceprint, finding: voice_mismatch, minor: 0.65, moderate: 0.78, major: 0.92}
  - id: lines_finish
    question: Does every cut wait for the word to end?
    tag: line_cut_off
    core: true
    measure: {tool: voiceprint, finding: speech_cut_off, minor: 12, moderate: 18}
    excused_by: ['interrupt|cuts? (him|her|them) off', '打断']
  - id: same_manner
    question: Going by the transcript, does each character keep their language and way of speaking?
    tag: manner_shift
    severity: minor
