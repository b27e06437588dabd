"""Who may use the service: holders of a key or, without keys, this machine. Never another site's page."""

import hmac
import ipaddress
from collections.abc import Sequence

from pydantic import SecretStr
from starlette.exceptions import HTTPException
from starlette.requests import Request

KEY_COOKIE = "judge_key"
"""Pages send the key in this cookie. Set it HttpOnly and SameSite=Strict."""

_OPEN_PATHS = ("/healthz", "/login")
_OPEN_FOLDER = "/static/"


class Access:
    def __init__(self, keys: Sequence[SecretStr], allowed_hosts: Sequence[str]) -> None:
        self._keys = [key.get_secret_value().encode() for key in keys]
        self._allowed_hosts = allowed_hosts

    @property
    def needs_key(self) -> bool:
        return bool(self._keys)

    def key_number(self, given: str) -> int | None:
        """Which key it is, from 1. Logs and limits name a key by this."""
        sent = given.strip().encode(errors="replace")
        return max((n for n, key in enumerate(self._keys, 1) if hmac.compare_digest(key, sent)), default=None)

    def key_of(self, request: Request) -> int | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        return self.key_number(token if scheme.lower() == "bearer" else request.cookies.get(KEY_COOKIE, ""))

    def check(self, request: Request, key: int | None) -> None:
        self._refuse_other_sites(request)
        path = request.scope["path"]
        if not self._keys:
            self._refuse_other_machines(request)
        elif key is None and path not in _OPEN_PATHS and not path.startswith(_OPEN_FOLDER):
            detail = "This needs an API key. Send it as `Authorization: Bearer KEY`."
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})

    def _refuse_other_sites(self, request: Request) -> None:
        """A browser says where a request comes from. Another port of localhost is another site too."""
        headers = request.headers
        site, origin = headers.get("sec-fetch-site"), headers.get("origin")
        if site == "same-origin":
            return
        follows_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        is_foreign = site not in (None, "none") and not follows_link
        if origin is not None:
            source = origin.partition("://")[2].lower()
            is_foreign |= source != headers.get("host", "").lower() and source not in self._allowed_hosts
        if is_foreign:
            raise HTTPException(403, "Requests from another site's pages are refused.")

    def _refuse_other_machines(self, request: Request) -> None:
        """The Host check stops a site that points its own name at 127.0.0.1."""
        if request.client and _address(request.client.host) and not is_loopback(request.client.host):
            raise HTTPException(403, "Without API keys the service answers only its own machine. Set JUDGE_API_KEYS.")
        host = request.headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        own_name = (request.scope.get("server") or [None])[0]
        if not is_loopback(name) and name != own_name and name not in self._allowed_hosts:
            raise HTTPException(403, f"The service is not known as {name[:100]!r}. Add it to JUDGE_ALLOWED_HOSTS.")


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
