"""The whole loop, through real litellm, against servers that refuse what the providers refuse."""

import json
import logging
from itertools import count

import httpx
import numpy as np
import pytest

from judge.media.opening import open_media
from judge.media.pictures import crop, resize
from judge.models.hosted.own_server import OwnServer
from tests.hosted.cases import PLAIN, SMOOTH, THREE_PROTOCOLS, banded
from tests.support.providers import KEY, Provider, Reply, call, deciding

ALL = (*THREE_PROTOCOLS, "bedrock", "ollama")
BOX = [0.0, 0.0, 0.5, 0.5]


@pytest.mark.parametrize("protocol", ALL)
def test_tools_are_offered_a_zoom_is_seen_and_the_last_round_has_none(hosted, clip, protocol):
    judge, provider = hosted([call("zoom", box=BOX, at=1), Reply("Seen."), banded(4)], protocol)
    verdict = judge.score(clip, SMOOTH)
    assert (verdict.status, verdict.band, verdict.tags, provider.refused) == ("scored", 4, ["stutter"], [])
    first, second, last = provider.seen
    assert first.may_call and {"zoom", "frames", "optical_flow", "ask"} <= set(first.tools) and not first.schema
    wanted = crop(open_media(clip).frame_at(1).rgb(), BOX)
    sent = resize(np.asarray(second.pictures()[-1]), wanted.shape[1::-1])
    assert len(second.of("picture")) == len(first.of("picture")) + 1 and np.abs(sent - wanted.astype(int)).mean() < 5
    # Bedrock cannot withdraw tools from a conversation that used them, so there they are forbidden in words.
    assert last.is_last_round and last.may_call == (protocol == "bedrock")
    assert last.tools == ([] if protocol == "ollama" else first.tools)
    assert (verdict.usage.rounds, verdict.usage.tool_calls, verdict.usage.input_tokens) == (3, 1, 3000)
    steps = judge.trace(verdict.id).steps
    assert [step.kind for step in steps if step.kind != "measurement"] == ["model", "tool", "model", "verdict"]


@pytest.mark.parametrize("protocol", ALL)
def test_every_call_is_answered_however_bad(hosted, clip, protocol):
    calls = [("zoom", '{"box": [0,'), ("zom", {}), ("zoom", {"box": [0.9, 0, 0.1, 1]}), ("frame", {"at": 99})]
    judge, provider = hosted([Reply(calls=[*calls, ("frame", {"at": 1})]), Reply("Seen."), banded(5)], protocol)
    verdict = judge.score(clip, PLAIN)
    assert (verdict.band, provider.refused) == (5, [])
    told = provider.seen[1].text
    assert told.count("the call was not run") == 4 and "Nearest: zoom" in told and "past the end" in told


@pytest.mark.parametrize("protocol", ALL)
def test_a_call_in_the_last_round_is_answered_and_not_run(hosted, clip, protocol):
    judge, provider = hosted(deciding(call("frame", at=1), banded(4)), protocol)
    verdict = judge.score(clip, PLAIN)
    assert (verdict.band, verdict.usage.tool_calls, provider.refused) == (4, 0, [])


@pytest.mark.parametrize("protocol", THREE_PROTOCOLS)
def test_a_malformed_verdict_is_repaired_once_and_then_an_error(hosted, clip, protocol):
    judge, provider = hosted(deciding(Reply("A fine clip."), banded(3), Reply("A fine clip.")), protocol)
    assert judge.score(clip, PLAIN).band == 3
    failed = judge.score(clip, PLAIN, fresh=True)
    assert (failed.status, failed.band, failed.score) == ("error", None, None) and "no JSON object" in failed.reason
    assert (len(provider.seen), provider.refused) == (6, [])


@pytest.mark.parametrize("protocol", (*THREE_PROTOCOLS, "bedrock"))
def test_a_model_that_never_stops_looking_stays_within_the_limits(hosted, clip, protocol):
    def greedy(seen):
        return banded(5) if seen.is_last_round else Reply(calls=[("frame", {"at": n / 20}) for n in range(25)])

    judge, provider = hosted(greedy, protocol, {"most_pictures": 24}, max_pictures=24, max_tool_calls=99)
    assert (judge.score(clip, PLAIN).band, provider.refused) == (5, [])
    assert "you have not seen them" in provider.seen[-1].text


def test_a_refused_schema_is_dropped_and_not_offered_again(hosted, clip):
    judge, provider = hosted(deciding(banded(4)), "gemini", {"schema_beside_tools": False})
    assert [judge.score(clip, PLAIN, fresh=True).band for _ in range(2)] == [4, 4]
    assert len(provider.refused) == 1


def test_a_claude_that_litellm_does_not_know_gets_no_extra_tool(hosted, clip):
    judge, provider = hosted(deciding(banded(4)), "anthropic", model="anthropic/claude-of-next-year")
    verdict = judge.score(clip, PLAIN)
    assert (verdict.band, provider.refused) == (4, []) and provider.seen[0].tools == provider.seen[1].tools


@pytest.mark.parametrize("model", ["my-org/my-model", "hosted_vllm/my-model", "gpt-4o"])
def test_a_server_of_ones_own_needs_no_provider_name_and_no_key(hosted, clip, model, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    judge, provider = hosted(banded(5), model=model, model_key=None)
    assert judge.score(clip, PLAIN).band == 5
    assert provider.seen[0].body["model"] == model.removeprefix("hosted_vllm/")
    checks = provider.seen[1].schema["properties"]["checks"]
    assert checks.get("maxItems") == (1 if model.startswith("hosted_vllm") else None)
    assert not {"temperature", "seed"} & provider.seen[0].body.keys()


def test_claude_gets_cache_marks_where_the_shared_part_ends(hosted, clip):
    judge, provider = hosted(deciding(banded(5)), "anthropic")
    judge.score(clip, PLAIN)
    body = provider.seen[0].body
    marked = [block["text"] for block in body["messages"][0]["content"] if "cache_control" in block]
    assert "cache_control" in body["system"][-1] and "That is the whole item." in marked[0] and len(marked) == 2


@pytest.mark.parametrize("protocol", THREE_PROTOCOLS)
def test_a_key_is_in_no_verdict_trace_or_log(hosted, clip, protocol, caplog, capfd):
    echoes = [Reply(f"Bad gateway for {KEY}", status=502), Reply(f"I see {KEY}."), Reply(f"Bad key {KEY}", status=401)]
    judge, provider = hosted(echoes, protocol)
    with caplog.at_level(logging.DEBUG):
        verdict = judge.score(clip, PLAIN)
    assert verdict.status == "error" and "JUDGE_MODEL_KEY" in verdict.reason
    assert KEY in json.dumps(provider.seen[0].headers)
    kept = b"".join(path.read_bytes() for path in judge.settings.home.rglob("*") if path.is_file())
    assert KEY.encode() not in kept and KEY not in caplog.text + "".join(capfd.readouterr()) + repr(judge.settings)


@pytest.mark.parametrize(
    ("protocol", "path", "body", "complaint"),
    [
        (
            "openai",
            "/chat/completions",
            {"messages": [{"role": "assistant", "tool_calls": [{"id": "a"}]}, {"role": "user", "content": "Go on."}]},
            "did not have response",
        ),
        (
            "anthropic",
            "/v1/messages",
            {"messages": [{"role": r, "content": [{"type": "text", "text": "x"}]} for r in ("user", "assistant")]},
            "was changed",
        ),
        (
            "anthropic",
            "/v1/messages",
            {
                "messages": [{"role": "user", "content": [{"type": "text", "text": "x"}]}],
                "output_format": {"schema": {"type": "integer", "minimum": 1}},
            },
            "minimum",
        ),
        (
            "gemini",
            "/models/m:generateContent",
            {"contents": [{"role": "model", "parts": [{"function_call": {"name": "zoom"}}]}]},
            "thought_signature",
        ),
    ],
)
def test_the_servers_do_refuse(protocol, path, body, complaint):
    with Provider(protocol=protocol) as provider:
        response = httpx.post(provider.url + path, json=body)
    assert response.status_code == 400 and complaint in response.text


@pytest.mark.parametrize("model", ["openai/my-model", "hosted_vllm/my-model"])
def test_the_short_way_to_ones_own_server_sends_what_litellm_would(hosted, clip, model, monkeypatch):
    script = [call("zoom", box=BOX, at=1), Reply("<think>Hm.</think>看完了。"), banded(4)]
    runs = []
    for is_short in (True, False):
        if not is_short:
            monkeypatch.setattr(OwnServer, "at", lambda **_: None)
        monkeypatch.setattr("tests.support.protocols._ids", count())
        judge, provider = hosted(script, model=model)
        verdict = judge.score(clip, PLAIN)
        assert isinstance(getattr(judge.model.endpoint.route.complete, "__self__", None), OwnServer) == is_short
        requests = [(seen.body, seen.headers["authorization"]) for seen in provider.seen]
        runs.append((verdict.band, requests, [step.said for step in judge.trace(verdict.id).steps]))
    assert runs[0] == runs[1] and runs[0][0] == 4


@pytest.mark.parametrize("model", ["openai/gpt-5.99", "openai/o3", "openai/responses/my-model"])
def test_a_name_that_litellm_has_rules_for_goes_the_long_way(model):
    assert OwnServer.at(model, "http://127.0.0.1:1/v1", KEY) is None
