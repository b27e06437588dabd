id: storyboard.event_coverage
aliases: [S-A1]
axis: F
title: Event coverage
asks: >-
  Could a crew that saw only the storyboard film everything that happens in the script? Each beat must be staged in
  some shot. It may be reworded, translated, split over shots or share a shot with its neighbour.
leaves: >-
  Spoken lines belong to dialogue_fidelity, anything added to restraint, and a beat that is there but in the wrong
  place to narrative_flow.
needs: [script]
routed: [beat_coverage]
bands:
  5: Every action in the script is on screen, with the same person doing it and the same result.
  4: Only colour is lost, such as the weather or a passing glance. The plot is whole.
  3: One real action is gone. A viewer still follows, but meets a prop or a mood that nothing set up.
  2: A turning point, or a fifth of the beats, is gone, so that later shots answer something that never happened.
  1: Half of the script is not staged. The shots tell a fragment, or another story.
tags:
  beat_omitted:
    meaning: Something that happens in the script is in no shot.
    advice: Add a shot for the beat where the finding places it; an insert of two seconds often does.
    fix_at: storyboard
  beat_altered:
    meaning: The beat is there, but another person does it, or it comes out differently.
    advice: Restore who does what to whom, and leave only the camera to the storyboard.
    fix_at: storyboard
  told_not_shown:
    meaning: An action that the script plays is only mentioned in a line or a caption.
    advice: Stage the action itself, and drop the report of it.
    fix_at: storyboard
  hook_lost:
    meaning: The opening hook or the closing cliffhanger is missing or blunted.
    advice: Open and close on the script's own first and last images.
    fix_at: storyboard
checks:
  - id: beat_staged
    question: 'Does some shot stage this beat: {subject}'
    tag: beat_omitted
    core: true
    each: beat
    measure: {tool: beat_coverage, finding: missing_beat, minor: 0.5, moderate: 1, major: 2.1, fatal: 3.8}
  - id: same_agent
    question: In each staged beat, does the same person act, with the same outcome as in the script?
    tag: beat_altered
    severity: major
  - id: shown
    question: Are the script's actions seen, and not merely reported in a line or a caption?
    tag: told_not_shown
  - id: hook_kept
    question: Do the first and last shots deliver the script's hook and its cliffhanger?
    tag: hook_lost
