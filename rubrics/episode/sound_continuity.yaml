id: episode.sound_continuity
axis: E
title: Sound continuity
asks: >-
  With eyes shut, could the viewer count the cuts? Within a scene the room tone, the music and the level of the dialogue
  should carry across every cut. A new scene may bring new ambience, but nobody should have to touch the volume.
leaves: >-
  Crackle and steps in the middle of a shot belong to shot.sound_music. Whose voice it is, and a line that a cut breaks
  off, belong to speech_continuity.
needs: [audio, two_shots]
routed: [audio_quality]
bands:
  5: The track plays as one recording; cuts within a scene cannot be heard.
  4: At a cut the room tone shifts or the level steps a little, as in a rough mix. It does not distract.
  3: Cuts can be heard plainly, as each shot brings its own ambience or level, but the dialogue stays comfortable.
  2: The level leaps or collapses at a cut, or a shot falls dead between shots that have sound.
  1: Most shots sound as if they came from different films; the episode cannot be watched at one volume.
tags:
  level_step:
    meaning: Dialogue or background is much louder on one side of a cut.
    advice: Normalise each shot's dialogue to one loudness before assembly, and crossfade the joins.
    fix_at: episode
  ambience_step:
    meaning: The room tone changes character at a cut within one scene.
    advice: Lay one bed of ambience under the whole scene, and give every shot's prompt the same description of it.
    fix_at: episode
  dead_air:
    meaning: A shot, or a stretch of the track, has no sound at all.
    advice: Fill the hole with room tone from a neighbouring shot.
    fix_at: episode
  music_break:
    meaning: Music restarts, changes key or stops in mid-phrase at a cut.
    advice: Generate the shots without music, and score the assembled episode.
    fix_at: storyboard
checks:
  - id: level_holds
    question: Do dialogue and background keep their level across each cut?
    tag: level_step
    core: true
    measure: {tool: audio_quality, finding: level_step, minor: 8, moderate: 14, major: 24}
    excused_by: ['smash cut', '声音骤变']
  - id: ambience_holds
    question: Within a scene, is it the same room that is heard on both sides of each cut?
    tag: ambience_step
    core: true
    measure: {tool: audio_quality, finding: ambience_step, minor: 6, moderate: 11}
    excused_by: ['montage|intercut|flashback', '蒙太奇|闪回|转场']
  - id: no_silent_shot
    question: Does every shot have sound?
    tag: dead_air
    core: true
    measure: {tool: audio_quality, finding: silence, major: 1}
    excused_by: ['silen(ce|t)', '静音|无声|寂静']
  - id: no_holes
    question: Is the track free of holes where the pieces were joined?
    tag: dead_air
    core: true
    measure: {tool: audio_quality, finding: dropout, minor: 0.1, moderate: 0.3, major: 1}
    excused_by: ['silen(ce|t)', '静音|无声|寂静']
  - id: music_carries
    question: Does any music run on over the cuts, or end where the scene does?
    tag: music_break
    severity: minor
