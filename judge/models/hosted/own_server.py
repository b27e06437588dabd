"""A short way through litellm to a server of one's own, where calls are many and cheap.

`litellm.completion` spends half of a request's CPU time on working out anew what the named model takes, and loads a
tokenizer that nothing uses. For a name that it does not know, the answer never changes: send what was given. So we
start at the provider's own translation. A test holds both ways to the same bytes.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from judge.models.hosted.library import litellm, silent_log

_PLAIN_TRANSLATIONS = ("OpenAIUnknownModelConfig", "HostedVLLMChatConfig")


class OwnServer:
    """Stands in for `library.complete`, for one model at one address."""

    def __init__(self, model: str, provider: str, api_base: str, api_key: str | None, translation: Any) -> None:
        self._model, self._provider, self._translation = model, provider, translation
        self._address = {"api_base": api_base, "custom_llm_provider": provider}
        self._key = api_key
        self._idle: list[Any] = []
        self._opening = threading.Lock()

    @classmethod
    def at(cls, model: str, api_base: str | None = None, api_key: str | None = None) -> "OwnServer | None":
        """None where litellm has rules for the name, as for OpenAI's reasoning models."""
        library = litellm()
        model, provider, found_key, api_base = library.get_llm_provider(model, api_base=api_base, api_key=api_key)
        translation = library.utils.ProviderConfigManager.get_provider_chat_config(
            model, library.LlmProviders(provider)
        )
        is_plain = type(translation).__name__ in _PLAIN_TRANSLATIONS and not model.startswith("responses/")
        key = api_key or found_key or library.get_secret("OPENAI_API_KEY")
        return cls(model, provider, api_base, key, translation) if is_plain and api_base else None

    def complete(self, messages: list[dict[str, Any]], timeout: float, **options: Any) -> Any:
        library = litellm()
        try:
            with self._connection() as client:
                return library.main.base_llm_http_handler.completion(
                    model=self._model,
                    messages=messages,
                    optional_params=self._translation.map_openai_params(options, {}, self._model, False),
                    **self._address,
                    api_key=self._key,
                    timeout=timeout,
                    client=client,
                    provider_config=self._translation,
                    litellm_params=dict(self._address),
                    model_response=library.ModelResponse(),
                    logging_obj=silent_log(self._model),
                    encoding=None,
                    acompletion=False,
                )
        except Exception as error:
            raise library.exception_type(self._model, error, self._provider) from error

    @contextmanager
    def _connection(self) -> Iterator[Any]:
        """A client for each call in flight. A shared one polls all its sockets at each call, and keeps only 20 open."""
        with self._opening:  # The first loads the certificates for all.
            client = self._idle.pop() if self._idle else litellm().main.HTTPHandler()
        try:
            yield client
        finally:
            self._idle.append(client)
