id: shot.av_sync
axis: E
title: Audio-visual sync
asks: >-
  Does the sound seem to come from the picture? A voice should start, stop and shape itself with the speaker's lips,
  and a knock or a slap should be heard on the frame where it lands. A narrator, a thought and a speaker whose back is
  turned need no lips. Early sound jars sooner than late sound, since in life sound never arrives first.
leaves: >-
  Wrong or unclear words belong to speech_quality, and an effect that is missing altogether to sound_music. A mouth
  that is misshapen belongs to physical_plausibility.
needs: [audio]
routed: [lip_sync]
bands:
  5: The voice belongs to the face. Lips close on b, p and m, and every impact is heard as it lands.
  4: The voice is three or four frames off. An editor feels it; a viewer does not.
  3: The voice is about a fifth of a second off. It looks like a careful dub, and one can tell who says what.
  2: Lips and voice are a syllable or more apart, or a character speaks a line with a shut mouth.
  1: Sound and picture run more than half a second apart, or a whole speech is given by a face that never moves.
tags:
  lip_offset:
    meaning: The voice runs ahead of the lips, or behind them.
    advice: Slide the sound by the measured offset; if it differs between lines, run a lip-sync pass.
    fix_at: shot
  still_lips:
    meaning: A character in view is heard, but their mouth does not move.
    advice: Say in the prompt who speaks the line on camera, or mark the line as voice-over.
    fix_at: shot
  wrong_mouth:
    meaning: The listener mouths the line, or lips keep talking when the voice has stopped.
    advice: Give each speaker a shot of their own, and describe the other as listening in silence.
    fix_at: storyboard
  effect_offset:
    meaning: A step, a knock or a blow is heard before or after it is seen.
    advice: Move the effect to the frame of contact in the mix.
    fix_at: shot
checks:
  - id: lips_on_time
    question: Does the voice keep time with the speaker's lips?
    tag: lip_offset
    core: true
    measure: {tool: lip_sync, finding: av_offset, minor: 125, moderate: 185, major: 300, fatal: 600}
    excused_by: ['out of sync|bad(ly)? dub', '声画(不同步|分离)']
  - id: lips_move
    question: When a character in view has a line, do their lips move?
    tag: still_lips
    core: true
    measure: {tool: lip_sync, finding: speech_without_lips, major: 1, fatal: 6}
    asked_by: ['voice[- ]?over|narrat|inner (voice|monologue)|telepath|ventriloq', '旁白|画外音|内心|心声']
  - id: right_mouth
    question: Is it only the speaker whose mouth talks, and only while the voice is heard?
    tag: wrong_mouth
  - id: hits_on_time
    question: Is each visible impact heard at the moment of contact?
    tag: effect_offset
