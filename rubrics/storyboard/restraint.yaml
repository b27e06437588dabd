id: storyboard.restraint
axis: P
title: Restraint in additions
asks: >-
  Does the storyboard direct the script without rewriting it? Reaction shots, inserts, establishing views and small
  business are the director's to add. New events, new people and new lines are not.
leaves: >-
  What is lost belongs to event_coverage, and a scripted line in other words to dialogue_fidelity.
needs: [script]
routed: [beat_coverage, dialogue_match]
bands:
  5: All that is added is camera, light, reaction and gesture in the service of a scripted moment.
  4: An unscripted murmur or greeting slips in, and changes nothing that anyone knows or wants.
  3: One new event or line draws the eye. It can be cut out without touching its neighbours.
  2: Several additions bend the plot or a character, and later episodes would have to account for them.
  1: The storyboard is largely its own invention, with the script as a starting point.
tags:
  invented_event:
    meaning: Something happens that the script neither states nor implies.
    advice: Remove the shot, or take the idea to the writer and have it put in the script.
    fix_at: storyboard
  invented_line:
    meaning: Someone speaks words that the script does not have.
    advice: Play the moment silently; a look usually says what the added line explains.
    fix_at: storyboard
  invented_character:
    meaning: A person who is not in the script takes part in the action.
    advice: Give the business to someone in the cast, or keep the extra in the background.
    fix_at: storyboard
  gives_away:
    meaning: An added detail reveals what the script still keeps secret.
    advice: Frame the object or face out until the script discloses it.
    fix_at: storyboard
checks:
  - id: no_new_event
    question: Does everything that happens come from the script?
    tag: invented_event
    core: true
    measure: {tool: beat_coverage, finding: invented_event, moderate: 1, major: 1.8, fatal: 3.8}
  - id: no_new_line
    question: Is every spoken line one of the script's?
    tag: invented_line
    core: true
    measure: {tool: dialogue_match, finding: invented_line, minor: 0.5, moderate: 1, major: 2, fatal: 3.8}
  - id: no_new_person
    question: Is everyone who acts or speaks in the script's cast?
    tag: invented_character
  - id: secrets_kept
    question: Do the added details keep back what the script keeps back?
    tag: gives_away
    severity: major
