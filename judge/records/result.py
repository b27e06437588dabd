"""What a tool gives: measurements, located findings and pictures, but never a band."""

from typing import Any, Literal

from judge.records.place import Place, Record, Rounded


class Finding(Place):
    kind: str
    size: Rounded = 1.0
    """How large it is, in the unit that the tool's docs give. Larger is worse."""
    note: str = ""
    """One sentence that says what is wrong. It becomes a defect's reason."""
    subject: str | None = None
    """Whom or what it concerns: a name from the context, or the number of a line, beat or keyframe."""
    against: Place | None = None
    """For an odd one out, the place that it differs from."""


class Gap(Record):
    """Something that a tool did not settle. Without it, no finding would read as a pass."""

    cause: str
    absent: bool = False
    """There was nothing to measure, as opposed to something that could not be measured."""
    kind: str | None = None
    """The finding kind that it concerns; None for all."""
    subject: str | None = None


class Picture(Record):
    sha256: str
    caption: str
    shows: list[Place] = []
    """The parts of the artefact in it; none for a reference picture."""


class Result(Record):
    tool: str = ""
    status: Literal["ok", "not_measurable", "unavailable", "error"] = "ok"
    summary: str
    values: dict[str, Any] = {}
    findings: list[Finding] = []
    images: list[Picture] = []
    gaps: list[Gap] = []

    @classmethod
    def nothing_there(cls, cause: str, **values: Any) -> Result:
        """No face, no text, no sound: checks that rest on the tool do not apply."""
        return cls(status="not_measurable", summary=cause, values=values, gaps=[Gap(cause=cause, absent=True)])

    @classmethod
    def not_sure(cls, cause: str, **values: Any) -> Result:
        """There is something to measure, but the evidence is too weak: checks that rest on the tool are unsure."""
        return cls(status="not_measurable", summary=cause, values=values, gaps=[Gap(cause=cause)])
