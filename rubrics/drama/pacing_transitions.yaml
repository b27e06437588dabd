id: drama.pacing_transitions
axis: E
title: Pacing and transitions
asks: >-
  Has this been edited, or only joined? Short drama lives on shots of about two to five seconds, shorter as a quarrel
  heats and longer when a blow lands. Lengths should vary with what is in the shot, the plain cut should be the rule,
  and a dissolve or fade should mean that time or place has changed.
leaves: >-
  Whether the story can be followed belongs to watchability, and whether action matches over a cut to
  episode.action_continuity. Bumps in the sound at a cut belong to episode.sound_continuity.
needs: [two_frames]
routed: [shots]
bands:
  5: Shots are as long as their content and no longer; the rhythm tightens and rests with the scene, and joins go unseen.
  4: The rhythm works, with a slack passage, a run of like lengths or one stray frame that an editor would fix.
  3: The assembly shows, with whole clips laid end to end, a flurry too quick to read or a blink of black. It still plays.
  2: The cutting fights the story, with shots that outstay their action many times over, or long holes between them.
  1: There is no usable rhythm. It is a barrage of fragments, or the picture goes missing for seconds.
tags:
  dragging:
    meaning: Most of an episode is long, uncut shots.
    advice: Trim each clip to its action, and break exchanges into singles, reactions and inserts.
    fix_at: storyboard
  choppy:
    meaning: Shots end before they can be read, singly or in a run.
    advice: Drop the stray frames, and merge fragments so that each shot holds one whole beat.
    fix_at: episode
  metronomic:
    meaning: Shot after shot has the same length, whatever happens in it.
    advice: Cut on the end of the line or the look, not at the generator's clip length.
    fix_at: episode
  black_gap:
    meaning: The picture drops to black between shots, without a fade.
    advice: Close the gap in the timeline, or replace the clip that failed to render.
    fix_at: episode
  wrong_transition:
    meaning: Dissolves or effects stand where nothing changes, or a leap in time goes unmarked.
    advice: Use straight cuts within a scene, and keep dissolves for the passing of time.
    fix_at: episode
checks:
  - id: keeps_moving
    question: Does each episode cut often enough to hold a viewer on a phone?
    tag: dragging
    core: true
    measure: {tool: shots, finding: dragging, minor: 8, moderate: 12, major: 30}
    asked_by: ['long takes?|one[- ]take|\boner\b|single continuous', '长镜头|一镜到底']
  - id: readable_runs
    question: Do quick passages leave time to take in each shot?
    tag: choppy
    core: true
    measure: {tool: shots, finding: choppy, minor: 5, moderate: 7, major: 14, fatal: 40}
    asked_by: &quick ['montage|(rapid|quick|fast)[- ](fire )?cut|flash[- ]?cut', '蒙太奇|快剪|快切|快速切换|闪切']
  - id: no_stray_frames
    question: Is the edit free of shots that last only a few frames?
    tag: choppy
    core: true
    measure: {tool: shots, finding: flash_shot, minor: 1}
    asked_by: *quick
  - id: lengths_vary
    question: Do shot lengths vary, instead of ticking by at one length?
    tag: metronomic
    core: true
    measure: {tool: shots, finding: metronomic, minor: 6, moderate: 10}
    asked_by: ['cut (to|on) the beat', '卡点']
  - id: no_holes
    question: Does picture follow picture, with no unfaded black between?
    tag: black_gap
    core: true
    measure: {tool: shots, finding: black_gap, minor: 0.01, moderate: 0.2, major: 1, fatal: 5}
    asked_by: ['(cuts?|smash) to black|blackout|black screen', '黑场|黑屏|切黑']
  - id: cuts_are_the_rule
    question: Are most joins straight cuts?
    tag: wrong_transition
    core: true
    measure: {tool: shots, finding: soft_joins, minor: 0.5, moderate: 0.85}
    asked_by: ['dissolve|cross-?fade', '叠化|溶解']
  - id: transitions_mean_something
    question: Does each dissolve, fade or effect mark a change of time or place?
    tag: wrong_transition
    severity: minor
