"""Sorts a provider's failures by what to do about them, and keeps keys out of their messages."""

import os
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from judge.errors import ModelFailure
from judge.models.hosted.library import litellm
from judge.settings import Settings

_MESSAGE_CHARACTERS = 400
_TOO_BIG = re.compile(
    r"request_too_large|(request|payload|entity|prompt|input)[\w ]{0,20} too (large|long)|too many (images|total)"
    r"|at most \d+ image|maximum (of \d+ images|context length|number of (tokens|images))|context (size|window|length)"
    r"|payload size exceeds|image[\w .]{0,30} exceed",
    re.IGNORECASE,
)
_SECRET_NAME = re.compile(r"(KEY|KEY_ID|TOKEN|SECRET)$")
_LOOKS_SECRET = re.compile(r"(?<=[?&]key=)[^&\s'\"]+|(?<=Bearer )[^\s'\"]+|\bsk-[\w*.-]{6,}|(?<=://)[^/@\s]+(?=@)")
_SHORTEST_SECRET = 6
# A shorter one is a placeholder such as "anything", which a reply may well use as a word.
_SHORTEST_SECRET_IN_REPLY = 16
_HIDDEN = "[key]"
_HINTS = {
    401: " Check the key: the provider's own variable, or JUDGE_MODEL_KEY.",
    404: " Check the model's name, and that --api-base is the API's root (often ending in /v1).",
}


class Transient(ModelFailure):
    """The same request may succeed."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Overflow(ModelFailure):
    """The request is more than the model takes."""


class Rejected(ModelFailure):
    """Some part of the request is not understood."""


class Secrets:
    def __init__(self, settings: Settings) -> None:
        given = [key.get_secret_value() for key in (*settings.api_keys, settings.model_key) if key]
        given += [value for name, value in os.environ.items() if _SECRET_NAME.search(name)]
        given.append(urlsplit(settings.api_base or "").password or "")
        self._values = sorted({key.strip() for key in given}, key=len, reverse=True)

    def out_of_error(self, text: str) -> str:
        return _LOOKS_SECRET.sub(_HIDDEN, self._without(text, _SHORTEST_SECRET))

    def out_of_reply(self, text: str) -> str:
        return self._without(text, _SHORTEST_SECRET_IN_REPLY)

    def _without(self, text: str, shortest: int) -> str:
        for value in self._values:
            text = text.replace(value, _HIDDEN) if len(value) >= shortest else text
        return text


def sort_failure(error: Exception, secrets: Secrets) -> ModelFailure:
    """Classes differ by provider, so the status and the words count as well."""
    library, status = litellm(), getattr(error, "status_code", None)
    words = secrets.out_of_error(str(error)).partition("Traceback (most recent")[0]
    detail = " ".join(re.sub(r"litellm\.\w+: ", "", words).split())[:_MESSAGE_CHARACTERS]
    if isinstance(error, library.Timeout):
        return Transient(f"The model's reply timed out (--timeout). {detail}")
    if isinstance(error, library.ContentPolicyViolationError):
        return ModelFailure(f"The provider refused the content. {detail}")
    # Gemini speaks of billing for its per-minute limits too, and then says when to retry.
    is_about_billing = "check your plan and billing" in words and "retry" not in words.lower()
    if is_about_billing or "insufficient_quota" in f"{words} {getattr(error, 'code', '')}":
        return ModelFailure(f"The account's quota is used up. {detail}")
    is_too_big = status in (400, 422) and _TOO_BIG.search(words)
    if isinstance(error, library.ContextWindowExceededError) or status == 413 or is_too_big:
        return Overflow(f"The request is too large for the model. {detail}")
    if status in (400, 422):
        return Rejected(f"The provider rejected the request (HTTP {status}). {detail}")
    if "api_key" in words.lower() and re.search("missing|must be set", words, re.IGNORECASE):
        return ModelFailure(f"The model has no key.{_HINTS[401]} {detail}")
    if status is None or status in (408, 409, 429) or status >= 500 or status < 400:
        return Transient(f"The provider failed or could not be reached (HTTP {status}). {detail}", _retry_after(error))
    return ModelFailure(f"The provider answered HTTP {status}.{_HINTS.get(status, '')} {detail}")


def _retry_after(error: Exception) -> float:
    headers = getattr(error, "litellm_response_headers", None) or {}
    value = next((value for name, value in headers.items() if name.lower() == "retry-after"), "")
    with suppress(ValueError):
        return max(0.0, float(value))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    in_body = re.search(r"retryDelay\W+([\d.]+)s", str(error))  # Gemini's way.
    return float(in_body[1]) if in_body else 0.0
