id: drama.cross_episode
axis: C
title: Continuity between episodes
asks: >-
  Does someone who taps "next episode" find the same series? The leads and the standing sets should be known at once,
  what has happened should stay happened, and each episode should take up the last one's hook and move on. New clothes,
  guest parts and new places are expected.
leaves: >-
  Breaks inside one episode belong to the episode dimensions, the look to style, and missing plot points to
  event_completion.
needs: [two_files]
routed: [identity, scene_match]
bands:
  5: Every episode opens on people and places that are known at once, and pays off the previous ending.
  4: A regular's styling or a room's dressing has shifted, or a recap runs long; the thread is never lost.
  3: A standing set is rebuilt or a regular looks only similar, and the viewer relies on names to reconnect.
  2: A lead is recast between episodes, or an episode contradicts or merely replays the one before.
  1: The episodes share a title and little else; they could be watched in any order with no loss.
tags:
  lead_recast:
    meaning: A continuing character is a different person in another episode.
    advice: Lock one set of character sheets for the whole series, and remake that episode's keyframes from it.
    fix_at: keyframe
  standing_set_changed:
    meaning: A home, office or shop that recurs is another place on its return.
    advice: Keep reference pictures of each standing set, and attach them in every episode.
    fix_at: keyframe
  story_contradicted:
    meaning: Knowledge, injuries, possessions or relationships are undone with no explanation.
    advice: Begin each episode's storyboard from a list of how things stood at the end of the last.
    fix_at: storyboard
  hook_dropped:
    meaning: A cliffhanger is never taken up.
    advice: Open the next episode on the answer, or on a deliberate delay of it.
    fix_at: storyboard
  story_stalls:
    meaning: An episode repeats the previous one's events or footage and changes nothing.
    advice: Give every episode one turn that cannot be taken back, or merge the two.
    fix_at: storyboard
checks:
  - id: same_leads
    question: Are the continuing characters the same people in every episode?
    tag: lead_recast
    core: true
    severity: major
    measure: {tool: identity, finding: identity_change, moderate: 0.25, major: 0.62}
    excused_by: ['recast|anthology|reborn|body swap|years later', '单元剧|重生|魂穿|换人|多年后']
  - id: leads_on_sheets
    question: Is {subject} the person on their sheet in every episode?
    each: character
    when: [character_images]
    tag: lead_recast
    core: true
    severity: major
    measure: {tool: identity, finding: identity_mismatch, major: 0.5}
  - id: same_places
    question: Is each place that recurs the same place in every episode?
    tag: standing_set_changed
    core: true
    measure: {tool: scene_match, finding: episode_set_change, moderate: 0, major: 0.5}
    excused_by: ['redecorat|renovat|moves? house', '装修|搬家']
  - id: facts_hold
    question: Does what earlier episodes established remain true, unless the story changes it?
    tag: story_contradicted
    severity: major
  - id: hooks_answered
    question: Does each episode take up the question on which the last one ended?
    tag: hook_dropped
  - id: story_advances
    question: Does each episode leave the story somewhere new?
    tag: story_stalls
