"""A short way through litellm to a server of one's own, where calls are many and cheap.

`litellm.completion` spends half of a request's CPU time on working out anew what the named model takes. For a name
that it does not know, the answer never changes. So we start at the provider's own translation, and hand it a lighter
HTTP client. A test holds both ways to the same requests and replies.
"""

from functools import cache
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
import urllib3

from judge.models.hosted.library import litellm, silent_log

_PLAIN_TRANSLATIONS = ("OpenAIUnknownModelConfig", "HostedVLLMChatConfig")
_MOST_CONNECTIONS = 512  # The highest `concurrency`. They are opened as needed.
_ONLY_REDIRECTS = urllib3.Retry(total=None, connect=False, read=False, other=0, status=0, redirect=5)


class OwnServer:
    """Stands in for `library.complete`, for one model at one address."""

    def __init__(self, model: str, provider: str, api_base: str, api_key: str | None, translation: Any) -> None:
        self._model, self._provider, self._translation = model, provider, translation
        self._address = {"api_base": api_base, "custom_llm_provider": provider}
        self._key = api_key
        self._client = _light_client() if _is_reached_plainly(api_base) else None

    @classmethod
    def at(cls, model: str, api_base: str | None = None, api_key: str | None = None) -> OwnServer | None:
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
            return library.main.base_llm_http_handler.completion(
                model=self._model,
                messages=messages,
                optional_params=self._translation.map_openai_params(options, {}, self._model, False),
                **self._address,
                api_key=self._key,
                timeout=timeout,
                client=self._client,
                provider_config=self._translation,
                litellm_params=dict(self._address),
                model_response=library.ModelResponse(),
                logging_obj=silent_log(self._model),
                encoding=None,
                acompletion=False,
            )
        except Exception as error:
            raise library.exception_type(self._model, error, self._provider) from error


def _is_reached_plainly(api_base: str) -> bool:
    """Certificates, proxies and passwords are left to litellm's own client, which has the settings for them."""
    url, proxies = urlsplit(api_base), getproxies()
    is_proxied = ("http" in proxies or "all" in proxies) and not proxy_bypass(url.netloc)
    return url.scheme == "http" and url.username is None and not is_proxied


@cache
def _light_client() -> Any:
    """On urllib3, which takes a third of httpx's CPU time, and does not poll every open socket at each call."""
    library, pool = litellm(), urllib3.PoolManager(maxsize=_MOST_CONNECTIONS, retries=_ONLY_REDIRECTS)

    def post(url: str, headers: dict[str, str], data: str, timeout: float, **_: object) -> httpx.Response:
        try:
            reply = pool.request("POST", url, body=data.encode(), headers=headers, timeout=timeout)
        except urllib3.exceptions.ReadTimeoutError:
            raise library.Timeout(f"Nothing came for {timeout:g} s.", model="", llm_provider="") from None
        kept = {name: value for name, value in reply.headers.items() if name.lower() != "content-encoding"}
        response = httpx.Response(reply.status, headers=kept, content=reply.data)
        if not response.is_success:
            response.request = httpx.Request("POST", url)
            response.raise_for_status()
        return response

    client = library.main.HTTPHandler()
    client.post = post
    return client
