"""What a model's provider accepts and charges, from litellm's bundled list and the settings."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from judge.errors import BadInput
from judge.models.hosted.library import complete, litellm
from judge.models.hosted.own_server import OwnServer
from judge.settings import Settings

Withdrawal = Literal["choice_none", "in_words", "omit_tools"]

_MILLION = 1_000_000
# Ollama cuts a longer prompt without saying so, and its default holds less than our first request.
_OLLAMA_CONTEXT = 32_768
_UNKNOWN_LONGEST_REPLY = 32_768


@dataclass(frozen=True)
class Prices:
    """US dollars per token."""

    input: float
    output: float
    cache_read: float
    are_given: bool = False


@dataclass(frozen=True)
class Route:
    model: str
    """litellm's name for it, with the provider."""
    complete: Callable[..., Any]
    """Takes the messages, the time-out and OpenAI's options, and gives litellm's response."""
    withdrawal: Withdrawal
    takes_schema: bool
    takes_bounds: bool
    """It decodes by a grammar that holds lists and texts to a length."""
    marks_cache: bool
    """Its prompt cache works only where the request marks it."""
    sees: bool
    takes: frozenset[str]
    """Of audio and video, what reaches it. litellm drops the rest in silence."""
    is_gemini: bool
    """It hears a video's sound, and refuses a tool's empty list of parameters."""
    prices: Prices | None
    longest_reply: int


def find_route(name: str, settings: Settings) -> Route:
    provider, model = _provider_of(name, settings.api_base)
    listed = litellm().model_cost
    info = listed.get(f"{provider}/{model}") or listed.get(model.removeprefix("converse/")) or {}
    is_claude = provider == "anthropic" or (provider in ("bedrock", "vertex_ai", "azure_ai") and "claude" in model)
    is_gemini = provider == "gemini" or (provider == "vertex_ai" and "gemini" in model)
    is_ollama = provider == "ollama_chat"
    is_own_server = provider == "hosted_vllm" or (provider == "openai" and not info)
    takes = {"audio", "video"} if is_gemini or is_own_server else {"audio"} if info.get("supports_audio_input") else ()
    options = {
        "model": f"{provider}/{model}",
        "api_base": settings.api_base,
        "api_key": _key(provider, settings),
        "num_ctx": _OLLAMA_CONTEXT if is_ollama else None,
    }
    given: dict[str, Any] = {option: value for option, value in options.items() if value is not None}
    server = OwnServer.at(**given) if is_own_server else None
    return Route(
        model=given["model"],
        complete=server.complete if server else partial(complete, **given),
        withdrawal="in_words" if provider == "bedrock" else "omit_tools" if is_ollama else "choice_none",
        # Where Claude has no schemas of its own, litellm adds a tool, and so changes what was sent before.
        takes_schema=bool(info.get("supports_native_structured_output")) or not (is_claude or provider == "bedrock"),
        takes_bounds=is_ollama or provider == "hosted_vllm",
        marks_cache=is_claude and (provider == "anthropic" or bool(info.get("supports_prompt_caching"))),
        sees=bool(not info or settings.api_base or is_ollama or info.get("supports_vision")),
        takes=frozenset(takes),
        is_gemini=is_gemini,
        prices=_prices(info, settings),
        longest_reply=info.get("max_output_tokens") or _UNKNOWN_LONGEST_REPLY,
    )


def _provider_of(name: str, api_base: str | None) -> tuple[str, str]:
    prefix, _, rest = name.partition("/")
    if rest and prefix in litellm().provider_list:
        # litellm's plain `ollama/` route has no tool calls.
        return "ollama_chat" if prefix == "ollama" else prefix, rest
    if api_base and name not in litellm().model_cost:
        return "openai", name
    try:
        model, provider, _, _ = litellm().get_llm_provider(name)
    except litellm().BadRequestError:
        raise BadInput(
            f"Unknown model {name[:100]!r}. Name its provider (openai/NAME, anthropic/NAME, gemini/NAME), "
            "give --api-base for a server of your own, or write hf:REPO to run it here."
        ) from None
    return provider, model


def _key(provider: str, settings: Settings) -> str | None:
    if settings.model_key:
        return settings.model_key.get_secret_value()
    # One's own server seldom wants a key, but the client refuses to go without.
    return "none" if provider == "openai" and settings.api_base and not os.getenv("OPENAI_API_KEY") else None


def _prices(info: dict[str, Any], settings: Settings) -> Prices | None:
    if settings.input_price is not None and settings.output_price is not None:
        per_token = settings.input_price / _MILLION
        return Prices(per_token, settings.output_price / _MILLION, per_token, are_given=True)
    reading, writing = info.get("input_cost_per_token"), info.get("output_cost_per_token")
    if reading is None or writing is None:
        return None
    return Prices(reading, writing, info.get("cache_read_input_token_cost") or reading)
