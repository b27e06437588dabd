id: shot.sound_music
aliases: [V-E3]
axis: E
title: Sound and music
asks: >-
  Could this track go to the mix as it is? The effects, ambience and music that were asked for should be there, run
  without holes, crackle or knocks of the fader, and belong to this place and mood. A pause in which the room can still
  be heard, a door slam and a swell of music are all sound working as it should.
leaves: >-
  The words and the voice belong to speech_quality, and their timing against the lips to av_sync. What happens to the
  level at a cut between shots belongs to episode.sound_continuity.
needs: [audio or requested_audio]
routed: [audio_quality]
bands:
  5: The track is whole and clean, and puts the viewer in the place; music, if any, carries the moment.
  4: A tick of silence, one overloaded peak or a small step in level. Only someone on headphones would notice.
  3: A hole of under half a second, a crackling phrase or a clear step in level; or sound so generic that it adds nothing.
  2: The sound cuts out for half a second or more, rasps at length or leaps so that the viewer reaches for the volume.
  1: The sound that was asked for is absent, or so much of the track is dead or distorted that it must be replaced.
tags:
  dropout:
    meaning: Everything, room tone included, cuts out abruptly.
    advice: Generate the sound again, or lay room tone under the hole and re-record any word that fell into it.
    fix_at: shot
  clipping:
    meaning: Peaks are cut flat, so that loud moments crackle or rasp.
    advice: Export at a lower gain with a limiter at -1 dBTP; turning the finished file down does not undo it.
    fix_at: shot
  loudness_jump:
    meaning: Voice and background step up or down together, with no cause in the scene.
    advice: Match the gain on both sides of the step, or normalise the parts before joining them.
    fix_at: shot
  missing_sound:
    meaning: The track is silent, or lacks an effect or cue that was asked for.
    advice: Switch on the generator's audio and name each sound in the prompt, or add it in the mix.
    fix_at: shot
  unfitting_sound:
    meaning: Music or ambience contradicts the place, the period or the feeling of the scene.
    advice: Describe the ambience and the music's mood and tempo in the storyboard's sound column.
    fix_at: storyboard
checks:
  - id: not_silent
    question: Is there any sound at all?
    tag: missing_sound
    core: true
    measure: {tool: audio_quality, finding: silence, major: 1, fatal: 3}
    excused_by: ['silen(ce|t)', '\bmuted?\b', 'no (sound|audio)', '静音|无声|寂静']
    asked_by: ['silent film', '(complete|total|dead) silence', '默片|静音']
  - id: no_dropout
    question: Does the sound run unbroken, with the room still audible in the pauses?
    tag: dropout
    core: true
    measure: {tool: audio_quality, finding: dropout, minor: 0.05, moderate: 0.15, major: 0.5, fatal: 3}
    excused_by: ['silen(ce|t)', '静音|无声|寂静']
    asked_by: ['(sound|audio) (cuts|drops) (out|off)', 'sudden silence', '戛然而止|突然(安静|静音|无声)']
  - id: no_clipping
    question: Do the loudest moments stay clean, without crackle?
    tag: clipping
    core: true
    measure: {tool: audio_quality, finding: clipping, minor: 0.1, moderate: 0.3, major: 1.2, fatal: 5}
    excused_by: ['distort', 'megaphone|walkie', '失真|对讲机|扩音器']
  - id: steady_level
    question: Does the overall volume hold, apart from what happens in the scene?
    tag: loudness_jump
    core: true
    measure: {tool: audio_quality, finding: loudness_jump, minor: 7, moderate: 11, major: 17}
    excused_by: ['sudden(ly)? (loud|quiet)', '突然(变响|安静)']
    asked_by: ['explo(sion|des)', '爆炸']
  - id: requested_sound
    question: Can this be heard, at the moment that calls for it? {subject}
    each: sound
    tag: missing_sound
  - id: fits_the_scene
    question: Do the ambience and any music suit this place and the feeling of the moment?
    tag: unfitting_sound
