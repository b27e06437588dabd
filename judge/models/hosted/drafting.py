"""Further checks for an item, drafted by a hosted model from the context alone, so that rivals face the same."""

from judge.errors import ModelFailure
from judge.evidence.case import Case
from judge.models.hosted.endpoint import Endpoint, Request
from judge.models.hosted.messages import text, user
from judge.models.hosted.reading import fault, json_object
from judge.models.hosted.schemas import draft_schema
from judge.models.hosted.wording import context_text
from judge.models.interface import Ledger, Malformed
from judge.models.prompts import render
from judge.rubric.checklist import checklist
from judge.rubric.dimension import Dimension

_MOST_DRAFTED = 10
_LONGEST_QUESTION = 400


def draft_request(case: Case, dimension: Dimension) -> str:
    """A storyboard that is being judged is left out: it is the artefact, not the context."""
    context = context_text(case, with_storyboard=case.kind != "text")
    listed = [entry for entry in checklist(dimension, case) if not entry.skipped]
    return render("hosted/draft", context=context, dimension=dimension, listed=listed, most=_MOST_DRAFTED)


def draft(endpoint: Endpoint, request: str, dimension: Dimension, ledger: Ledger) -> list[dict[str, str]]:
    """Each check's question and tag. One repair, as for a verdict."""
    messages, schema = [user(text(request))], draft_schema(dimension.tags)
    reply = endpoint.send(Request(messages, schema=schema), ledger)
    try:
        return _read(reply.get("content") or "", dimension)
    except Malformed as error:
        messages = [*messages, reply, user(text(render("hosted/faults", fault="draft", detail=str(error))))]
    reply = endpoint.send(Request(messages, already_sent=2, schema=schema), ledger)
    try:
        return _read(reply.get("content") or "", dimension)
    except Malformed as error:
        raise ModelFailure(f"The model's draft of the checklist was invalid, and so was its repair. {error}") from None


def _read(reply: str, dimension: Dimension) -> list[dict[str, str]]:
    checks = json_object(reply, "checks")["checks"]
    if not isinstance(checks, list) or not all(_is_check(check, dimension) for check in checks):
        raise fault("draft_form", tags=list(dimension.tags), longest=_LONGEST_QUESTION)
    tags = {" ".join(check["question"].split()): check["tag"] for check in checks}
    return [{"question": question, "tag": tag} for question, tag in tags.items()][:_MOST_DRAFTED]


def _is_check(check: object, dimension: Dimension) -> bool:
    if not isinstance(check, dict) or not isinstance(question := check.get("question"), str):
        return False
    is_plain = 0 < len(question.strip()) <= _LONGEST_QUESTION and "{subject}" not in question
    return is_plain and check.get("tag") in list(dimension.tags)
