import hashlib

import pytest
from starlette.testclient import TestClient

from judge import Client, Judge, limits
from judge.api.app import create_app
from tests.support.cli import run_judge
from tests.support.models import RulesOnly
from tests.support.service import problem_of, serving


def test_with_keys_everything_but_health_needs_one(tmp_path):
    with serving(Judge(model=RulesOnly(), home=tmp_path, api_keys="first, second")) as http:
        paths = http.get("/openapi.json", headers={"Authorization": "Bearer first"}).json()["paths"]
        for path, methods in paths.items():
            for method in methods if path not in ("/healthz", "/login") else ():
                assert http.request(method, path).status_code == 401, path
        assert http.get("/healthz").is_success
        for headers in ({"Authorization": "bearer second"}, {"Cookie": "judge_key=first", "Host": "judge.example"}):
            assert http.get("/v1/verdicts", headers=headers).is_success
        for wrong in ("Bearer firs", "Bearer ", "Bearer first,second", "Basic first", "Bearer 钥匙"):
            refusal = http.get("/v1/verdicts", headers={"Authorization": wrong.strip().encode()})
            assert "API key" in problem_of(refusal, 401)
        cookie_from_elsewhere = {"Cookie": "judge_key=first", "Origin": "https://other.example"}
        problem_of(http.post("/v1/batches/x/cancel", headers=cookie_from_elsewhere), 403)


def test_it_does_not_listen_beyond_loopback_without_keys():
    assert "needs API keys" in run_judge("serve", "--host", "0.0.0.0", status=2).stderr


def test_without_keys_it_refuses_other_machines_however_it_was_started(judge):
    app = create_app(judge)
    assert TestClient(app, "http://localhost", client=("::ffff:127.0.0.1", 1)).get("/v1/verdicts").is_success
    assert TestClient(app, "http://localhost", client=("192.0.2.1", 1)).get("/v1/verdicts").status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
        {"Host": "rebound.example", "Origin": "http://rebound.example", "Sec-Fetch-Site": "same-origin"},
        {"Host": "localhost.rebound.example"},
    ],
)
def test_another_site_can_neither_post_nor_read(http, headers):
    for method in ("GET", "POST", "OPTIONS"):
        refusal = http.request(method, "/v1/verdicts", headers=headers)
        problem_of(refusal, 403)
        assert "access-control-allow-origin" not in refusal.headers


def test_its_own_pages_and_links_to_them_pass(http):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    for headers in ({"Origin": str(http.base_url)}, {"Host": "[::1]:8000"}, {"Host": "LOCALHOST"}, link):
        assert http.get("/v1/verdicts", headers=headers).is_success
    problem_of(http.post("/v1/verdicts", headers=link), 403)


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_length(http, monkeypatch):
    monkeypatch.setattr(limits, "MEDIA_BYTES", 2000)
    monkeypatch.setattr(limits, "MANIFEST_BYTES", 1000)
    body, as_json = b" " * 4000, {"Content-Type": "application/json"}
    place = f"/v1/files/{hashlib.sha256(body).hexdigest()}"
    for content in (lambda: body, lambda: iter([body])):
        assert "2,000 bytes" in problem_of(http.put(place, content=content()), 413)
        assert "1,000 bytes" in problem_of(http.post("/v1/batches", content=content(), headers=as_json), 413)
    problem_of(http.post("/v1/verdicts", files={"artefact": body}), 413)
    assert http.head(place).status_code == 404


@pytest.mark.parametrize("route", ["/v1/verdicts", "/v1/keyframes"])
def test_a_form_may_hold_more_than_any_other_body(http, clip, monkeypatch, route):
    monkeypatch.setattr(limits, "MANIFEST_BYTES", 1000)
    assert "is empty" in problem_of(
        http.post(
            route,
            files=[("artefact", ("a.mp4", b"")), ("files", ("b.mp4", clip.read_bytes()))],
            data={"dimension": "shot.av_sync"},
        ),
        422,
    )


def test_deep_nesting_is_refused(http):
    for depth in (100, 600, 100_000):
        body = '{"files": {}, "item": {"failed": "x", "more": ' + "[" * depth + "]" * depth + "}}"
        assert http.post("/v1/score", content=body, headers={"Content-Type": "application/json"}).is_client_error


def test_too_many_requests_are_told_when_to_return_and_the_client_does(judge):
    with serving(judge, requests_per_second=0.5) as http:
        refusal = next(answer for _ in range(200) if not (answer := http.get("/v1/verdicts")).is_success)
        assert "Too many requests" in problem_of(refusal, 429)
        assert 1 <= int(refusal.headers["retry-after"]) <= 2
        assert http.get("/healthz").is_success
        assert Client(str(http.base_url)).dimensions()
