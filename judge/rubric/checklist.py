"""A rubric's checks, expanded for one item. They depend on its context alone, so rivals face the same list."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from judge.evidence.case import Case
from judge.items.item import Context, Line, Reference
from judge.records.verdict import CheckResult
from judge.rubric.claims import claims, clauses, is_denial
from judge.rubric.dimension import Check, Dimension, Each
from judge.rubric.needs import Measurer, unmet

MOST_ENTRIES_PER_CHECK = 40
"""Past this, neighbours share an entry: no model answers hundreds of questions with care."""


@dataclass(frozen=True)
class Entry:
    id: str
    check: Check
    subject: str = ""
    """What stands for {subject}."""
    keys: tuple[str, ...] = ()
    """The values of `Finding.subject` that are this entry's; none means all."""
    skipped: str | None = None
    """Why it does not apply to this item."""

    @property
    def question(self) -> str:
        return self.check.question.replace("{subject}", self.subject)

    def undecided(self) -> CheckResult:
        return CheckResult(
            id=self.id,
            question=self.question,
            core=self.check.core,
            answer="not_applicable" if self.skipped else "unsure",
            decided_by="measurement" if self.skipped else "model",
            note=self.skipped,
        )


def checklist(dimension: Dimension, case: Case, measure: Measurer = lambda _tool: None) -> list[Entry]:
    return [entry for check in dimension.checks for entry in _expand(check, case, measure)]


def _expand(check: Check, case: Case, measure: Measurer) -> list[Entry]:
    missing = unmet(check.when, case, measure)
    skipped = f"It needs {' and '.join(missing)}." if missing else _intended(check, case.context)
    if not check.each:
        return [Entry(check.id, check, skipped=skipped)]
    subjects = _subjects(check.each, case)
    if not subjects and check.each in ("action", "place") and case.context.prompt:
        # Our splitter knows only common words; a model that reads the prompt may find more.
        return [Entry(check.id, check, f"any {check.each} that the prompt gives", skipped=skipped)]
    if not subjects:
        # A tool finds its own subjects; a model has nothing to be asked about.
        skipped = skipped or (None if check.measure else f"The context names no {check.each}.")
        return [Entry(check.id, check, f"each {check.each}", skipped=skipped)]
    size = -(-len(subjects) // MOST_ENTRIES_PER_CHECK)
    groups = [subjects[first : first + size] for first in range(0, len(subjects), size)]
    return [
        Entry(f"{check.id}.{n}", check, " / ".join(text for _, text in group), tuple(key for key, _ in group), skipped)
        for n, group in enumerate(groups, 1)
    ]


def _subjects(each: Each, case: Case) -> list[tuple[str, str]]:
    """Each subject's key, which is a name or a number from 1, and its wording."""
    context, script = case.context, case.script
    if each in ("character", "scene"):
        return [
            (part.name, _described(part)) for part in (context.characters if each == "character" else context.scenes)
        ]
    if each in ("prop", "text"):
        return [(name, name) for name in (context.props if each == "prop" else context.on_screen_text)]
    rows = case.storyboard.rows if case.storyboard and case.kind != "text" else []
    claimed = claims(context.prompt or "")
    numbered: dict[str, Iterable[str]] = {
        "line": map(_spoken, context.dialogue or (script.lines if script else [])),
        "beat": script.beats if script else [],
        "keyframe": (f"keyframe {n}" for n in range(1, len(context.keyframes) + 1)),
        "shot": (f"shot {n}" for n in range(1, len(rows) + 1)),
        "claim": claimed.sentences,
        "subject": claimed.subjects,
        "action": claimed.actions,
        "place": claimed.places,
        "sound": context.audio,
    }
    return [(str(n), text) for n, text in enumerate(numbered[each], 1)]


def _described(part: Reference) -> str:
    return f"{part.name} ({part.description})" if part.description else part.name


def _spoken(line: Line) -> str:
    return f"{line.speaker}: {line.line}" if line.speaker else line.line


def _intended(check: Check, context: Context) -> str | None:
    asked = [c for c in clauses(context.prompt or "") if not is_denial(c)] if check.asked_by else []
    excuses = [rf"\b{check.tag.replace('_', '[ _]')}\b", *check.excused_by, *check.asked_by]
    for patterns, texts in ((excuses, context.intended), (check.asked_by, asked)):
        for text in texts:
            if any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns):
                return f"It is intended: {text}"
    return None
