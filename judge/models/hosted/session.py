"""One conversation with a hosted model. It only ever grows, since providers refuse a changed history."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from judge.errors import ModelFailure
from judge.media.sheets import LONGEST_EDGE
from judge.models.hosted.endpoint import Request
from judge.models.hosted.failures import Overflow
from judge.models.hosted.messages import Message, Part, captioned, shared, text, user
from judge.models.hosted.opening import UNHEARD, Room, measurement_parts, opening_calls, rubric_text, split_checklist
from judge.models.hosted.reading import fault, read_judgement
from judge.models.hosted.schemas import bounded, tool_schemas, verdict_schema
from judge.models.hosted.wording import item_parts, result_text, system
from judge.models.interface import Brief, Call
from judge.models.prompts import render
from judge.records.judgement import Judgement
from judge.records.trace import Step
from judge.rubric.banding import FORCED_BAND

if TYPE_CHECKING:
    from judge.models.hosted.model import HostedModel

# After each refusal for size: the share of the pictures that is left, and their longest edge.
_SMALLER = ((0.5, 1024), (0.2, 768), (0.1, 512))
_PICTURES_PER_MESSAGE = 18


class HostedSession:
    def __init__(self, model: HostedModel, brief: Brief) -> None:
        self._model, self._brief, self._budget = model, brief, brief.ledger.budget
        self._tools = tool_schemas(tuple(brief.tools))
        self._native, self._hears = model.native(brief.case)
        self._checks, self._asked = split_checklist(brief, self._hears)
        self._rubric = rubric_text(brief.dimension, self._asked, self._checks, brief.measurements)
        self._room, self._edge, self._opening = Room(self._budget.limits.max_pictures), LONGEST_EDGE, brief.opening
        self._smaller = iter(_SMALLER)
        self._messages: list[Message] = []
        self._sent = 0
        self._observed: list[Step] = []

    def look(self) -> list[Call]:
        reply = self._exchange("model", [])
        return [_call(call) for call in reply.get("tool_calls") or ()]

    def observe(self, results: Sequence[tuple[Call, Step]]) -> None:
        """Every call is answered first; the pictures follow in a user message, which all providers accept."""
        self._observed += [step for _, step in results]
        self._messages += [
            _tool_reply(call.id, call.tool, result_text(step, self._brief.dimension)) for call, step in results
        ]
        pictures = [part for _, step in results if step.result for part in captioned(step.result.images, step.n)]
        if pictures:
            self._messages.append(user(*self._fitting(pictures)))

    def decide(self, objections: Sequence[str] = (), passed_over: Sequence[str] = ()) -> Judgement:
        brief = self._brief
        values = {"objections": objections, "passed_over": passed_over, "kind": brief.case.kind}
        reply = self._exchange("verdict", [text(render("hosted/decide", dimension=brief.dimension, **values))])
        calls = reply.get("tool_calls") or ()
        withdrawn = render("hosted/faults", fault="withdrawn")
        self._messages += [_tool_reply(call["id"], call["function"].get("name", ""), withdrawn) for call in calls]
        if calls and "band" not in (reply.get("content") or ""):
            raise fault("withdrawn")
        checks = [check.model_copy() for check in self._checks]
        judgement = read_judgement(reply["content"], checks, {entry.id for entry in self._asked})
        unheard = [check for check in checks if check.core and check.note == UNHEARD]
        if unheard and FORCED_BAND < (judgement.band or 0) <= 5:
            judgement.band = None
            judgement.reason = (
                f"Undecided: {unheard[0].question} {UNHEARD} A model that takes sound (--native audio) is needed. "
                f"It said: {judgement.reason}"
            )
        return judgement

    def _exchange(self, kind: Literal["model", "verdict"], instruction: list[Part]) -> Message:
        ids = (entry.id for entry in self._asked)
        schema = verdict_schema(self._brief.dimension.tags, ids) if kind == "verdict" else None
        schema = bounded(schema) if schema and self._model.endpoint.route.takes_bounds else schema
        while True:
            try:
                self._messages = self._messages or self._first_messages()
                self._messages += [user(*instruction)] if instruction else []
                request = Request(self._messages, self._sent, kind, self._tools, schema, self._edge)
                with self._model.sharing(None if self._sent else self._brief):
                    reply = _replayable(self._model.endpoint.send(request, self._brief.ledger), len(self._messages))
            except Overflow as failure:
                self._start_smaller(failure)
            else:
                self._messages.append(reply)
                self._sent = len(self._messages)
                return reply

    def _first_messages(self) -> list[Message]:
        brief = self._brief
        stage = brief.dimension.stage
        if failed := next((s.result for s in self._opening if s.result and s.result.status == "error"), None):
            raise ModelFailure(f"The model could not be shown the artefact. {failed.summary}")
        parts = [
            *item_parts(brief.case, stage, self._opening, self._native, self._hears),
            text(self._rubric),
            *measurement_parts(brief, self._room),
        ]
        barred = sorted({tool.name for tool in brief.tools} - brief.allowed)
        notes, earlier = self._read_in_parts(), [result_text(step) for step in self._observed]
        told = {"notes": notes, "earlier": earlier, "barred": barred, "kind": brief.case.kind}
        parts.append(text(render("hosted/look", limits=self._budget.limits, **told)))
        self._budget.start_over(sum(part["type"] == "picture" for part in parts))
        return [system(stage), user(*parts)]

    def _read_in_parts(self) -> list[tuple[int, str, str]]:
        """Where the overview is too sparse, each part is read closely in a fresh context: step, span and notes."""
        brief, notes = self._brief, []
        shown = {step.tool: step for step in self._opening}
        overview = shown["overview"].result if "overview" in shown else None
        count = overview.values.get("parts", 1) if overview else 1
        references = [step for step in self._opening if step.tool == "references"]
        for part in range(1, count + 1) if count > 1 else ():
            step = brief.show(Call("overview", {"sheets": self._room.sheets, "part": part}))
            if not step.result or step.result.status != "ok":
                raise ModelFailure(f"Part {part} of {count} could not be shown. {step.result and step.result.summary}")
            seen = item_parts(brief.case, brief.dimension.stage, [*references, step], [], hears=False)
            task = text(render("hosted/part", part=part, count=count))
            messages = [system(brief.dimension.stage), user(*shared(seen), text(self._rubric), task)]
            reply = self._model.endpoint.send(Request(messages, edge=self._edge), brief.ledger)
            notes.append((step.n, step.result.values["span"], reply.get("content") or ""))
        return notes

    def _start_smaller(self, failure: Overflow) -> None:
        smaller = next(self._smaller, None)
        if smaller is None or not self._brief.case.files:
            raise ModelFailure(f"{failure} Judge one episode at a time, or use a model with a longer context.")
        share, self._edge = smaller
        self._room = Room(max(2, int(self._budget.limits.max_pictures * share)))
        self._opening = [self._brief.show(call) for call in opening_calls(self._brief.case, self._room)]
        self._messages, self._sent, self._native = [], 0, []
        if self._hears:
            self._hears = False
            self._checks, self._asked = split_checklist(self._brief, hears=False)
            self._rubric = rubric_text(self._brief.dimension, self._asked, self._checks, self._brief.measurements)

    def _fitting(self, pictures: list[Part]) -> list[Part]:
        """`pictures` holds a caption and a picture in turn."""
        contents = (message["content"] for message in self._messages if message["role"] == "user")
        sent = sum(part["type"] == "picture" for content in contents for part in content)
        room = 2 * max(0, min(_PICTURES_PER_MESSAGE, self._room.pictures - sent))
        left_out = len(pictures[room:]) // 2
        return pictures[:room] + [text(render("hosted/faults", fault="no_room", count=left_out))] * bool(left_out)


def _replayable(reply: Message, turn: int) -> Message:
    """The whole message, signatures included. Only what a provider would refuse to get back is changed."""
    calls: list[dict[str, Any]] = []
    for call in reply.get("tool_calls") or ():
        is_usable = call.get("id") and all(call["id"] != other["id"] for other in calls)
        calls.append(call | {"id": call["id"] if is_usable else f"call_{turn}_{len(calls)}"})
    return reply | {"tool_calls": calls} if calls else {key: v for key, v in reply.items() if key != "tool_calls"}


def _call(call: dict[str, Any]) -> Call:
    """Also mends the message's own copy of malformed arguments, which Claude and Gemini refuse to get back."""
    function = call["function"] = dict(call["function"])
    name = function["name"] = function.get("name") or "unnamed"
    try:
        arguments = json.loads(function.get("arguments") or "{}")
        json.dumps(arguments, ensure_ascii=False, allow_nan=False).encode()
    except ValueError, RecursionError:
        arguments = None
    if not isinstance(arguments, dict) or not function.get("arguments"):
        function["arguments"] = "{}"
    if not isinstance(arguments, dict):
        return Call(name, {}, call["id"], render("hosted/faults", fault="arguments"))
    return Call(name, arguments, call["id"])


def _tool_reply(call_id: str, name: str, content: str) -> Message:
    return {"role": "tool", "tool_call_id": call_id, "name": name, "content": content}
