id: shot.speech_quality
aliases: [V-E1]
axis: E
title: Speech quality
asks: >-
  Does the viewer hear the scripted words, and understand them without subtitles? Each line should be spoken whole, in
  a clear voice that sounds like a person. An accent, a breath or a filler is no error, and neither is a homophone in
  the transcript: that is the recogniser's spelling.
leaves: >-
  Holes, crackle and the music belong to sound_music, lips to av_sync, and the face's acting to performance. Whether a
  character sounds the same in the next shot belongs to episode.speech_continuity.
needs: [audio]
routed: [transcribe, audio_quality]
bands:
  5: Every line is spoken as written, and each word is caught at first hearing.
  4: A word or two is changed or slurred without touching the sense, or the voice is slightly veiled.
  3: Part of a line is reworded or lost, a stray sentence is added, or listening takes effort. The scene still makes sense.
  2: A line is missing, or half of it is other words or babble, so that the viewer loses a story point.
  1: What is said has nothing to do with the script, or a long speech is not there at all. It must be dubbed.
tags:
  wrong_words:
    meaning: A line is reworded, broken off or garbled.
    advice: Put the exact line in quotation marks in the prompt, and shorten it to fit the shot at a natural pace.
    fix_at: shot
  missing_line:
    meaning: A scripted line is never spoken.
    advice: Give the shot fewer lines or more seconds; generators drop what does not fit.
    fix_at: storyboard
  extra_speech:
    meaning: Somebody says things that the script does not have.
    advice: Trim the shot to its lines, or say in the prompt that nobody else speaks.
    fix_at: shot
  unclear_voice:
    meaning: The voice is distorted, muffled or buried under noise or music.
    advice: Lower the bed by 12 dB or more under dialogue, or dub the line.
    fix_at: shot
  unnatural_delivery:
    meaning: Pace, stress or pauses sound read out by a machine, or contradict what the line means.
    advice: Add a direction for the delivery (whispered, through tears) beside the line.
    fix_at: storyboard
checks:
  - id: line_spoken
    question: Is this line spoken? {subject}
    each: line
    tag: missing_line
    core: true
    measure: {tool: transcribe, finding: missing_line, moderate: 1, major: 3, fatal: 20}
    excused_by: ['dubb(ed|ing)', '后期配音']
  - id: line_as_written
    question: Where it is spoken, does this line keep its words? {subject}
    each: line
    tag: wrong_words
    core: true
    measure: {tool: transcribe, finding: wrong_words, minor: 0.12, moderate: 0.22, major: 0.5, fatal: 0.9}
    excused_by: ['ad[- ]?lib|improvis', '即兴']
  - id: nothing_added
    question: Is all the speech in the script?
    tag: extra_speech
    measure: {tool: transcribe, finding: extra_speech, minor: 0.8, moderate: 2}
    excused_by: ['ad[- ]?lib|improvis', 'chatter|crowd|radio|\bsong|lyrics', '即兴|人群|广播|歌']
  - id: clear_voice
    question: Does the voice stand clear of noise and distortion?
    tag: unclear_voice
    core: true
    measure: {tool: audio_quality, finding: unclear_speech, minor: 0.7, moderate: 1.5}
    excused_by: ['phone|radio|muffled|whisper|\bsing|\bsong', '电话|广播|耳语|唱']
    asked_by: ['over the (phone|radio)', '\bsing(s|ing)\b', '电话里|唱']
  - id: natural_delivery
    question: Do the timed words show a human pace, with pauses where the sense has them?
    tag: unnatural_delivery
    severity: minor
