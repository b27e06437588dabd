"""Scripted model providers on loopback, which real litellm talks to.

    with Provider(verdict(4, defects=[...])) as provider:       # OpenAI's protocol; the same verdict every time
        Judge(**provider.settings).score(clip, "shot.motion_smoothness")
        run_judge("score", clip, env=os.environ | provider.environment)

A script is a `Reply`, a list of them (one per request, the last repeating), or a function from `Seen` to `Reply`.
"""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.protocols import PROTOCOLS, Refusal, Seen

KEY = "sk-test-4f9c1d7e2b8a6035c1d2"


@dataclass
class Reply:
    text: str | None = None
    calls: list = field(default_factory=list)
    """(name, arguments); arguments given as a string go out as they are."""
    finish: str = "stop"
    """stop, length, filter, or none for a response without any choice."""
    refusal: str | None = None
    status: int = 200
    """With any other, `text` is the error's message."""
    headers: dict = field(default_factory=dict)
    delay: float = 0.0
    counted: bool = True


def verdict(band=5, reason="Nothing is wrong.", **fields):
    fields = {"tags": [defect["tag"] for defect in fields.get("defects", ())], "defects": [], "checks": []} | fields
    return Reply(json.dumps({"band": band, "reason": reason, **fields}, ensure_ascii=False))


def call(name, **arguments):
    return Reply(calls=[(name, arguments)])


def deciding(*replies):
    """Calls no tool, and gives these replies in turn when asked for a verdict; the last one repeats."""
    waiting = list(replies)

    def script(seen):
        if not seen.is_last_round:
            return Reply("I have seen enough.")
        return waiting.pop(0) if len(waiting) > 1 else waiting[0]

    return script


class Provider:
    def __init__(self, script=None, protocol="openai", model=None, **limits):
        self.script = script or verdict()
        self.protocol = PROTOCOLS[protocol](**limits)
        self.model = model or self.protocol.model
        self.seen: list[Seen] = []
        self.refused: list[str] = []
        """What a real provider would have refused."""
        self.most_at_once = self._at_once = 0
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{self.protocol.root}"

    @property
    def settings(self):
        return {"model": self.model, "api_base": self.url, "model_key": KEY, "backoff": 0}

    @property
    def environment(self):
        return {f"JUDGE_{name.upper()}": str(value) for name, value in self.settings.items()}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path, headers, body):
        """The status, headers and body of the response."""
        if (aside := self.protocol.aside(path)) is not None:
            return 200, {}, aside
        try:
            seen = self.protocol.read(path, headers, body)
        except Refusal as refusal:
            self.refused.append(str(refusal))
            return refusal.status, {}, self.protocol.error(refusal.status, str(refusal))
        with self._lock:
            seen.at, script = time.monotonic(), self.script
            self.seen.append(seen)
            if isinstance(script, list):
                script = script[min(len(self.seen), len(script)) - 1]
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        try:
            reply = script(seen) if callable(script) else script
            self._closing.wait(reply.delay)
        finally:
            with self._lock:
                self._at_once -= 1
        if reply.status != 200:
            return reply.status, reply.headers, self.protocol.error(reply.status, reply.text or "It failed.")
        return 200, reply.headers, self.protocol.write(reply, seen)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # The client was killed.
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers, answer = self.server.provider.answer(self.path, self.headers, body)
        data = json.dumps(answer).encode()
        with suppress(OSError):  # The client gave up waiting.
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass
