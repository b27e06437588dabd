id: episode.causal_continuity
axis: P
title: Cause and closure
asks: >-
  Can the shots be retold with "so" and "but" between them, rather than "and then"? Go through them in order, knowing
  only what has been shown. Each should answer or complicate an earlier one; nobody acts on what they cannot know; and
  what the episode opens it settles, or leaves hanging on purpose as its hook.
leaves: >-
  Cause and effect inside a clip belong to shot.causal_plausibility, and matching poses to action_continuity. Whether
  the script's events are all there belongs to drama.event_completion.
needs: [two_shots]
routed: [shots, ask]
bands:
  5: Each shot is prompted by what went before, and the last one pays off or poses a question that was prepared.
  4: One small step is left to inference, and the viewer makes it without noticing.
  3: At one turn the viewer asks "how did we get here?", then catches up from what follows.
  2: The main turn has no set-up, or a shot contradicts an earlier one, or the episode stops in mid-business.
  1: The shots could be shuffled with no loss; none follows from another.
tags:
  missing_link:
    meaning: A situation arises that nothing shown or said led to.
    advice: Add the shot in which the decision is made or the news arrives.
    fix_at: storyboard
  out_of_order:
    meaning: A consequence is shown before its cause, with no sign of a flashback.
    advice: Restore the storyboard's order, or mark the change of time.
    fix_at: episode
  contradiction:
    meaning: A shot undoes an established fact, such as who has left, who is hurt or who knows.
    advice: Carry the story's state into each later shot's description.
    fix_at: storyboard
  no_closure:
    meaning: A set-up is dropped, or the episode ends on neither a resolution nor a hook.
    advice: End on the result of the main action, or on the reaction to a new threat.
    fix_at: storyboard
checks:
  - id: follows
    question: Can each new situation be explained from the shots before it?
    tag: missing_link
    core: true
  - id: in_order
    question: Are causes shown before their consequences, unless a change of time is signalled?
    tag: out_of_order
    core: true
    severity: major
    asked_by: ['flash-?(back|forward)|non-?linear', '闪回|倒叙|插叙']
  - id: facts_hold
    question: Do later shots respect what earlier ones established?
    tag: contradiction
    core: true
    severity: major
  - id: closes
    question: Does the episode finish its main business, or break off at a deliberate hook?
    tag: no_closure
    core: true
