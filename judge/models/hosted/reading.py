"""Reads a model's last reply. What is unambiguous is accepted; nothing is guessed, defaulted or clamped."""

import json
import re
from typing import Any, get_args

from pydantic import ValidationError

from judge.errors import explain
from judge.models.interface import Malformed
from judge.models.prompts import render
from judge.records.judgement import Judgement
from judge.records.verdict import Answer, CheckResult, Severity

LEFT_OUT = "The model gave no answer."

_THOUGHTS = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_OBJECT_START = re.compile(r'\{\s*["}]')
_SYNONYMS = {"yes": "pass", "passed": "pass", "true": "pass", "no": "fail", "failed": "fail", "false": "fail"}
_SYNONYMS |= {"n/a": "not_applicable", "na": "not_applicable", "none": "unsure", "unknown": "unsure"}


def fault(name: str, **values: Any) -> Malformed:
    return Malformed(render("hosted/faults", fault=name, **values))


def json_object(reply: str, key: str) -> dict[str, Any]:
    """The one JSON object with that key, bare or amid fences and prose."""
    reply, found, position = _THOUGHTS.sub("", reply), [], 0
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_without_repeats)
    while start := _OBJECT_START.search(reply, position):
        try:
            value, position = decoder.raw_decode(reply, start.start())
        except (ValueError, RecursionError) as error:
            # Going on inside a broken object would take one of its parts for the whole.
            raise fault("broken_json", detail=str(error)[:200]) from None
        if key in value and value not in found:
            found.append(value)
    if len(found) != 1:
        raise fault("several_objects" if found else "no_object", key=key)
    return dict(found[0])


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if repeated := [key for key, value in pairs if fields[key] is not value and fields[key] != value]:
        raise ValueError(f"{repeated[0]!r} has two values")
    return fields


def read_judgement(reply: str, undecided: list[CheckResult], asked: set[str]) -> Judgement:
    """`undecided` is the whole checklist; only the checks in `asked` take the model's answer."""
    data = json_object(reply, "band")
    if isinstance(data["band"], bool):
        raise fault("field", detail="band: a whole number or null")
    tags = [_word(tag) for tag in _as_list(data.get("tags"))]
    answers = _answers(data.get("checks"), undecided)
    fields = {
        "band": data["band"],
        "reason": data.get("reason"),
        "tags": tags,
        "defects": [_defect(defect, tags, data.get("reason")) for defect in _as_list(data.get("defects"))],
        "checks": [_answered(check, answers) if check.id in asked else check for check in undecided],
    }
    try:
        judgement = Judgement.model_validate(fields)
        judgement.model_dump_json()  # Half of a surrogate pair is valid JSON, and cannot be stored.
    except ValidationError as error:
        raise fault("field", detail=explain(error)) from None
    except ValueError:
        raise fault("field", detail="a text is not valid Unicode") from None
    core = [check.id for check in undecided if check.core and check.id in asked]
    if core and (judgement.band or 0) > 2 and all(answers.get(one) == "unsure" for one in core):
        raise fault("band_on_nothing", band=judgement.band)
    return judgement


def _answered(check: CheckResult, answers: dict[str, str]) -> CheckResult:
    return check.model_copy(update={"answer": answers[check.id]} if check.id in answers else {"note": LEFT_OUT})


def _answers(given: object, checklist: list[CheckResult]) -> dict[str, str]:
    if isinstance(given, dict) and "id" not in given:
        given = [{"id": name, "answer": answer} for name, answer in given.items()]
    answers: dict[str, str] = {}
    for check in _as_list(given):
        if not isinstance(check, dict):
            raise fault("field", detail='checks: each is {"id": ..., "answer": ...}')
        name, word = _word(str(check.get("id"))), _word(str(check.get("answer")))
        answer = _SYNONYMS.get(word, word)
        if answer not in get_args(Answer):
            raise fault("answer", check=name[:80], answers=get_args(Answer))
        # The rubric's own id stands for all of its numbered entries, unless it leaves open which one failed.
        meant = [one.id for one in checklist if name in (one.id, one.id.partition(".")[0])]
        if answer == "fail" and len(meant) != 1:
            raise fault("check_id", check=name[:80])
        for one in meant:
            if answers.setdefault(one, answer) != answer:
                raise fault("two_answers", check=one)
    return answers


def _defect(given: object, tags: list[Any], reason: object) -> object:
    if not isinstance(given, dict):
        return given
    defect = {"reason": reason} | ({"tag": tags[0]} if len(tags) == 1 else {}) | _given(given)
    defect |= {name: _word(defect[name]) for name in ("tag", "severity") if name in defect}
    if defect.get("severity") not in get_args(Severity):
        defect.pop("severity", None)
    against = defect.get("against")
    against = _given(against) if isinstance(against, dict) else against
    return defect | {"evidence": _as_list(defect.get("evidence")), "against": against or None}


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _word(value: Any) -> Any:
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value
