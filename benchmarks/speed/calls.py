"""Commands, routes and Python calls in CPU milliseconds, on a small and a large input, without a model."""

import asyncio
import re
from collections import defaultdict
from functools import partial

from benchmarks.speed.rig import WITHOUT_A_MODEL, timed
from benchmarks.speed.workload import DIMENSION, TOOL, Workload
from judge import Client
from tests.support.service import serving

SIZES = {"small": {"seconds": 1, "verdicts": 40, "items": 2}, "large": {"seconds": 10, "verdicts": 1000, "items": 100}}
_LISTS = ("/v1/verdicts", "/v1/ratings", "/v1/batches", "/v1/dimensions", "/v1/tools", "/healthz", "/metrics")
_PAGES = ("/", "/login", "/verdicts", "/batches", "/rate", "/review")
_ANALYSES = ("/triage", "/triage.xlsx", "/triage.srt", "/board", "/chain")
_AGREEMENTS = ("/agreement", "/disagreements", "/calibration", "/calibration.json")


def commands(rig, work):
    """Each is a new process. Those that judge have nothing cached."""
    cold = (
        ("score", work.clip, "-d", DIMENSION),
        ("inspect", work.clip),
        ("tool", TOOL, work.clip),
        ("keyframes", "--item", rig.item_file(work.keyed)),
        ("batch", work.manifest, "-d", DIMENSION, "--out", work.folder / "batch.jsonl"),
        ("probe", work.clip, "--only", "freeze", "--no-twins", "--no-verdicts"),
        ("tools",),
        ("doctor",),
    )
    on_the_store = (
        ("trace", work.verdict.id),
        ("triage", work.results),
        ("agree", work.results, work.sheet),
        ("calibrate", work.results, work.sheet, "--out", work.folder / "calibration.json"),
        ("board", work.results),
        ("chain", work.results),
        ("prune", "--dry-run"),
    )
    for command in (*cold, *on_the_store):
        home = work.judge.settings.home if command in on_the_store else None
        yield f"judge {command[0]}", rig.run(*WITHOUT_A_MODEL, *command, home=home).cpu


def python_calls(rig, work):
    """Networks are loaded, and nothing else is cached."""
    rig.judge().keyframes(work.keyed)
    calls = {
        "score": lambda judge: judge.score(work.clip, DIMENSION),
        "ascore": lambda judge: asyncio.run(judge.ascore(work.clip, DIMENSION)),
        "score_all, 3 dimensions": lambda judge: judge.score_all(work.clip, ["shot.motion_*", "shot.camera_*"]),
        "tool": lambda judge: judge.tool(TOOL, work.clip),
        "keyframes": lambda judge: judge.keyframes(work.keyed),
        "plan": lambda judge: judge.plan(work.clip),
        "estimate": lambda judge: judge.estimate(work.clip, [DIMENSION]),
    }
    for name, call in calls.items():
        yield f"Judge.{name}", timed(call, rig.judge())[0]
    yield "Judge.score, again", timed(calls["score"], work.judge)[0]
    yield "Judge.trace", timed(work.judge.trace, work.verdict.id)[0]


class Requests:
    """Times the client and the service together, for they share this process."""

    def __init__(self, http):
        self._http, self.costs = http, {}

    def __call__(self, route, *parts, **options):
        method, path = route.split()
        url = re.sub(r"\{\w+\}", "{}", path).format(*parts)
        send = partial(self._http.request, method, url, **options)
        self.costs[route], response = timed(send)
        if method == "GET":  # The first also compiles templates and builds schemas.
            self.costs[route], response = timed(send)
        assert response.status_code < 400, (route, response.text)
        return response

    def of_client(self, call, *arguments):
        self.costs[f"Client.{call.__name__}"], result = timed(call, *arguments)
        return result


def routes(_rig, work):
    """The clip's evidence is cached, so these show what the service adds."""
    with serving(work.judge) as http, Client(str(http.base_url)) as client:
        ask = Requests(http)
        for part in (_judging, _batches, _ratings, _reading):
            part(ask, client, work)
        described = http.get("/openapi.json").json()["paths"]
        every = {f"{method.upper()} {path}" for path, methods in described.items() for method in methods}
        assert not (missed := every - ask.costs.keys()), f"Not timed: {missed}"
    return ask.costs.items()


def _judging(ask, client, work):
    content, sha256 = work.clip.read_bytes(), work.media.sha256
    ask("PUT /v1/files/{sha256}", sha256, content=content)
    ask("PUT /v1/files/", content=content)
    ask("HEAD /v1/files/{sha256}", sha256)
    ask("GET /v1/files/{sha256}", sha256)
    upload = {"artefact": ("clip.mp4", content)}
    ask("POST /v1/verdicts", files=upload, data={"dimension": DIMENSION, "fresh": "true"})
    request = ask.of_client(client.send, work.clip).model_dump(mode="json") | {"dimensions": [DIMENSION], "fresh": True}
    ask("POST /v1/score", json=request)
    ask("POST /judge", json=request)
    client.keyframes(work.keyed)
    ask("POST /v1/keyframes", files=upload | {"files": ("first.png", work.keyframe.read_bytes())})
    ask("POST /v1/keyframes/stored", json=client.send(work.keyed).model_dump(mode="json"))
    ask.of_client(client.keyframes, work.keyed)
    ask.of_client(client.score, work.clip, DIMENSION)
    ask.of_client(client.verdict, work.verdict.id)
    ask.of_client(client.trace, work.verdict.id)
    ask.of_client(client.dimensions)


def _batches(ask, client, work):
    def follow(batch_id):
        return list(client.follow(batch_id))

    items = [client.send(item).model_dump(mode="json") for item in work.batch]
    batch = ask("POST /v1/batches", json={"items": items, "dimensions": [DIMENSION]}).json()["id"]
    assert len(ask.of_client(follow, batch)) == work.items
    ask.of_client(client.start_batch, work.batch, [DIMENSION])
    ask.of_client(client.results, batch)
    ask("GET /v1/batches/{batch_id}/verdicts", batch)
    for prefix in ("/v1/batches/{batch_id}", "/batches/{batch_id}"):
        ask(f"GET {prefix}", batch)
        ask(f"POST {prefix}/cancel", batch)
        ask(f"POST {prefix}/resume", batch, **({} if "v1" in prefix else {"data": {"max_cost": ""}}))


def _ratings(ask, _client, work):
    ids = [verdict.id for verdict in work.verdicts]
    given = [rating | {"tags": ["freeze"], "reason": "It stops dead."} for rating in work.ratings]
    first, second, *_ = (rating["id"] for rating in ask("POST /v1/ratings", json=given).json())
    ask("POST /v1/ratings/requests", json={"verdict_ids": ids})
    ask("POST /review/ask", data={"id": ids[:20]})
    ask("POST /rate/name", data={"rater": "second"})
    ask("POST /rate/{work_id}/skip", _work(ask), data={"rater": "second"})
    ask("POST /rate/{work_id}", _work(ask), json={"rater": "second", "band": 5, "reason": "Smooth throughout."})
    ask("GET /review/{rating_id}", first)
    refusal = {"reviewer": "reviewer", "why": "It gives no reason."}
    ask("POST /v1/ratings/{rating_id}/send-back", first, json=refusal)
    ask("POST /review/{rating_id}/send-back", second, data=refusal)
    ask("POST /agreement/sheet", files={"file": ("ratings.csv", work.sheet.read_bytes())})


def _work(ask):
    return ask("POST /v1/ratings/work", json={"rater": "second"}).json()["id"]


def _reading(ask, _client, work):
    for path in (*_LISTS, *_PAGES):
        ask(f"GET {path}")
    for path in (*_ANALYSES, *_AGREEMENTS):
        ask(f"GET {path}", params={"batch": "all"} | ({"item_id": work.verdict.item_id} if "srt" in path else {}))
    for path in ("/v1/verdicts/{verdict_id}", "/v1/verdicts/{verdict_id}/trace", "/verdicts/{verdict_id}"):
        ask(f"GET {path}", work.verdict.id)
    ask("GET /verdicts/{verdict_id}/download", work.verdict.id)
    ask("GET /compare", params={"id": [verdict.id for verdict in work.verdicts[:2]]})
    ask("GET /media/{sha256}/video", work.media.sha256)
    ask("GET /media/{sha256}/still", work.media.sha256)
    ask("GET /items/{key}/thumbnail", work.verdict.item)
    ask("POST /logout")


def measure(rig, _options):
    print(*(f"{name}: {size}" for name, size in SIZES.items()), sep="\n")
    workloads = [Workload(rig, **size) for size in SIZES.values()]
    for part in (routes, python_calls, commands):
        table = defaultdict(list)
        for name, cpu in (row for work in workloads for row in part(rig, work)):
            table[name].append(f"{1000 * cpu:,.0f}")
        print(f"\n| call | {' | '.join(SIZES)} |\n|---|--:|--:|")
        print(*(f"| `{name}` | {' | '.join(cells)} |" for name, cells in table.items()), sep="\n")
