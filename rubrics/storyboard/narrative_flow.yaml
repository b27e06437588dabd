id: storyboard.narrative_flow
axis: E
title: Narrative flow
asks: >-
  Reading down the shots once, does a stranger always know where we are, who is there and why this follows that?
  Causes come before their effects, and each change of place or time is signalled.
leaves: >-
  A beat that is absent belongs to event_coverage, and the length and size of shots to shooting_rhythm. Without a
  script, order cannot be measured and takes a reader.
routed: [beat_coverage]
bands:
  5: Each shot is prompted by the one before, and the reader never has to look back.
  4: One cut jars, such as a new room entered on a close-up, but the next shot explains it.
  3: One shot is out of its place. The reader stops, works out what was meant and goes on.
  2: Effects precede causes more than once, or people change place without moving. The scene must be pieced together.
  1: The shots could be dealt in any order. No line of action can be traced through them.
tags:
  out_of_order:
    meaning: A shot comes before the one that leads to it, with no sign of a flashback.
    advice: Move the shot back to its place, or mark the jump in time with a caption or a change of look.
    fix_at: storyboard
  abrupt_transition:
    meaning: Place or time changes with nothing to tell the viewer.
    advice: Open the new scene on a wide shot, or lead into it with its sound.
    fix_at: storyboard
  missing_link:
    meaning: A person or thing is somewhere new, and no shot took it there.
    advice: Add the entrance, exit or handover, however short.
    fix_at: storyboard
  repeated_moment:
    meaning: Two shots play the same moment, and the story stands still.
    advice: Keep the stronger one, or begin the second where the first ends.
    fix_at: storyboard
checks:
  - id: in_order
    question: Do the shots follow the order in which things happen?
    tag: out_of_order
    core: true
    measure: {tool: beat_coverage, finding: out_of_order, moderate: 1, major: 1.8, fatal: 3.5}
    excused_by: ['flash-?(back|forward)|non-?linear|reorder|cold open', '倒叙|插叙|闪回']
  - id: changes_signalled
    question: Is each change of place or time made plain as it happens?
    tag: abrupt_transition
    severity: minor
  - id: links_present
    question: Do we see people arrive and things change hands before a shot relies on it?
    tag: missing_link
  - id: moves_on
    question: Does each shot add something to the one before?
    tag: repeated_moment
    severity: minor
