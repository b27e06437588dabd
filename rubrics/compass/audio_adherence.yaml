id: compass.audio_adherence
stage: shot
default: false
axis: F
title: Audio modality adherence
asks: >-
  Is the sound track the one that was ordered: the requested sounds, in the requested style and mood, each falling on
  the picture that makes it? A judge that cannot hear must leave those checks unsure.
leaves: Clipping, dropouts and levels belong to shot.sound_music, and the words of scripted lines to shot.speech_quality.
needs: [requested_audio]
routed: [audio_quality, transcribe, lip_sync]
bands:
  5: Every cue on the sheet is heard, in character and on its frame.
  4: All the cues are there; one is faint or a shade off in mood.
  3: A lesser cue is absent, or a hit trails its picture enough to notice.
  2: The principal sound is absent or belongs to another shot, or the prompt is read aloud.
  1: There is silence, or a track unrelated to the request.
tags:
  sound_content:
    meaning: A requested sound is not heard, or an unrequested one takes its place.
    advice: Ask for fewer sounds, each tied to something that is seen.
    fix_at: shot
  sound_style:
    meaning: The music or ambience is of another genre, period or texture.
    advice: Name instruments and tempo instead of adjectives.
    fix_at: storyboard
  sound_mood:
    meaning: Voices or music carry another feeling than the one requested.
    advice: State the emotion beside each line or cue.
    fix_at: storyboard
  sound_timing:
    meaning: A sound comes apart from the event or mouth that makes it.
    advice: Slip the track in the edit, or give the cue's time in the prompt.
    fix_at: shot
checks:
  - id: audible
    question: Is there sound to hear?
    tag: sound_content
    core: true
    measure: {tool: audio_quality, finding: silence, major: 1, fatal: 3}
    excused_by: ['silen(ce|t)', '静音|无声|寂静']
  - id: cue
    question: Is “{subject}” heard, in the part of the video that it was asked for?
    tag: sound_content
    each: sound
    core: true
  - id: no_recital
    question: Is the track free of a voice that reads out the prompt's directions?
    tag: sound_content
    severity: major
  - id: style
    question: Are the music and ambience of the requested kind?
    tag: sound_style
    core: true
  - id: mood
    question: Does the track carry the requested feeling?
    tag: sound_mood
    core: true
  - id: hits
    question: Do footsteps, doors and blows sound on the frame in which they happen?
    tag: sound_timing
    core: true
  - id: lips
    question: Does speech fall on the lips that speak it?
    tag: sound_timing
    measure: {tool: lip_sync, finding: av_offset, minor: 125, moderate: 185, major: 300, fatal: 600}
