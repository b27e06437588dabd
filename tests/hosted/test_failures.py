"""What providers do wrong, and what comes of it."""

import random
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import wraps

import pytest

from judge import BadInput, Judge
from judge.errors import Unavailable
from judge.evidence import lab
from tests.hosted.cases import PLAIN, SMOOTH, THREE_PROTOCOLS, banded
from tests.support.providers import Reply, call, deciding

each_protocol = pytest.mark.parametrize("protocol", THREE_PROTOCOLS)
CUT_OFF = Reply('{"band": 2, "reason": "The pic', finish="length")


@each_protocol
def test_passing_failures_are_retried_by_one_layer(hosted, clip, protocol):
    failures = [*(Reply(status=status) for status in (429, 500, 502, 503, 529)), Reply(finish="none"), Reply("")]
    judge, provider = hosted([*failures, banded(4)], protocol, attempts=8)
    verdict = judge.score(clip, PLAIN)
    assert (verdict.band, len(provider.seen), provider.refused) == (4, 9, [])
    assert sum(bool(step.note) for step in judge.trace(verdict.id).steps) == 7


@each_protocol
def test_a_lasting_failure_is_an_error_and_is_never_reused(hosted, clip, protocol):
    judge, provider = hosted(Reply(status=503), protocol, attempts=3)
    verdict = judge.score(clip, PLAIN)
    assert (verdict.status, verdict.band, len(provider.seen)) == ("error", None, 3) and "503" in verdict.reason
    assert [check.answer for check in verdict.checks] == ["unsure"]
    provider.script = banded(5)
    again = judge.score(clip, PLAIN)
    assert (again.band, again.reused_from) == (5, None)


@each_protocol
def test_retry_after_is_honoured_and_capped(hosted, clip, protocol, monkeypatch):
    pauses = []
    monkeypatch.setattr("tenacity.nap.time", type("Clock", (), {"sleep": staticmethod(pauses.append)}))
    judge, provider = hosted([Reply(status=429, headers={"Retry-After": "17"}), banded(5)], protocol)
    assert (judge.score(clip, PLAIN).band, pauses) == (5, [17])
    provider.script = Reply(status=429, headers={"Retry-After": "86400"})
    assert (judge.score(clip, PLAIN, fresh=True).status, pauses) == ("error", [17])


@each_protocol
@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply("insufficient_quota: You exceeded your current quota", status=429), "quota is used up"),
        (Reply("Unknown parameter", status=400), "rejected"),
        (Reply("No such key", status=401), "401"),
        (Reply("Not for you", status=403), "403"),
        (Reply("No such model", status=404), "404"),
        (Reply(banded(5).text, finish="filter"), "refused"),
    ],
)
def test_what_cannot_succeed_is_not_retried(hosted, clip, protocol, reply, cause):
    judge, provider = hosted(reply, protocol)
    verdict = judge.score(clip, PLAIN)
    assert (verdict.status, verdict.band, len(provider.seen)) == ("error", None, 1) and cause in verdict.reason


def test_a_refusal_is_reported_and_never_scored(hosted, clip):
    judge, _ = hosted(deciding(Reply(refusal="I cannot judge this.")))
    verdict = judge.score(clip, PLAIN)
    assert (verdict.status, verdict.band) == ("error", None) and "I cannot judge this." in verdict.reason


@each_protocol
def test_a_cut_off_reply_is_kept_named_and_asked_for_with_more_room(hosted, clip, protocol):
    judge, _ = hosted(deciding(CUT_OFF, banded(4), CUT_OFF), protocol, attempts=2)
    verdict = judge.score(clip, PLAIN)
    cut, whole = [step for step in judge.trace(verdict.id).steps if step.kind == "verdict"]
    assert verdict.band == 4 and cut.said["content"] == CUT_OFF.text and "truncated" in cut.note
    assert whole.request["max_tokens"] == 2 * cut.request["max_tokens"] and verdict.usage.output_tokens == 300
    failed = judge.score(clip, PLAIN, fresh=True)
    assert (failed.status, failed.band) == ("error", None) and "truncated" in failed.reason


@each_protocol
@pytest.mark.parametrize("refusal", [Reply("prompt is too long: 9 tokens > 8 maximum", status=400), Reply(status=413)])
def test_too_large_a_request_starts_a_smaller_conversation(hosted, clip, protocol, refusal):
    judge, provider = hosted([call("frame", at=1), refusal, Reply("Seen."), banded(4)], protocol)
    assert (judge.score(clip, PLAIN).band, provider.refused) == (4, [])
    _, large, small, _ = provider.seen
    assert (large.turn, small.turn) == (1, 0) and "Your earlier calls" in small.text
    assert len(small.of("picture")) < len(large.of("picture")) and max(small.pictures()[0].size) <= 1024
    provider.script = refusal
    assert "too large" in judge.score(clip, PLAIN, fresh=True).reason


def test_one_bad_item_spoils_no_other_and_is_judged_again_alone(hosted, clip):
    items = [{"artefact": clip, "context": {"prompt": prompt}} for prompt in ("first", "spoilt", "hangs")]

    def script(seen):
        return Reply("?!") if '"spoilt"' in seen.text else Reply(delay=60) if '"hangs"' in seen.text else banded(5)

    judge, provider = hosted(script, timeout=2, attempts=1)
    verdicts = [judge.score(item, PLAIN) for item in items]
    assert [verdict.status for verdict in verdicts] == ["scored", "error", "error"]
    assert "timed out" in verdicts[2].reason
    provider.script, restarted = banded(4), Judge(judge.settings)
    assert [restarted.score(item, PLAIN).band for item in items] == [5, 4, 4]


def test_200_verdicts_with_30_percent_of_calls_failing(hosted, tmp_path):
    storyboard = tmp_path / "shots.csv"
    storyboard.write_text("shot,prompt\n1,Lin opens the door.\n")
    faults = [Reply(status=429), Reply(status=500), Reply(status=503), Reply(delay=60), Reply(""), CUT_OFF]
    tries, lock = Counter(), threading.Lock()

    def script(seen):
        number = int(re.search(r"take (\d+)", seen.text)[1])
        with lock:
            tries[number] += 1
            chance = random.Random(f"{number} {tries[number]}")
        if chance.random() < 0.3:
            tries["failed"] += 1
            return chance.choice(faults)
        return banded(3 + number % 3) if seen.is_last_round else Reply("Seen.")

    judge, provider = hosted(script, timeout=3, concurrency=32)
    with ThreadPoolExecutor(32) as pool:
        items = [{"artefact": storyboard, "context": {"prompt": f"take {number}"}} for number in range(200)]
        verdicts = list(pool.map(lambda item: judge.score(item, "storyboard.plain"), items))
    statuses = Counter(verdict.status for verdict in verdicts)
    print(f"{dict(statuses)}; {tries['failed']} of {len(provider.seen)} calls failed")
    assert 0.25 < tries["failed"] / len(provider.seen) < 0.35
    assert set(statuses) <= {"scored", "error"} and statuses["scored"] >= 198
    assert all(v.band == (3 + number % 3 if v.status == "scored" else None) for number, v in enumerate(verdicts))


def test_a_model_has_one_limit_on_calls_whoever_makes_them(hosted, clip):
    judge, provider = hosted(Reply(banded(5).text, delay=0.05), concurrency=2)
    judges = [judge, Judge(judge.settings)] * 4
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda one: one.score(clip, PLAIN, fresh=True).band, judges)) == {5}
    assert provider.most_at_once <= 2


def test_a_model_that_cannot_be_used_is_named_before_anything_is_sent(hosted, clip):
    judge, _ = hosted(model="no-such-model", api_base=None)
    with pytest.raises(BadInput, match="Unknown model 'no-such-model'"):
        judge.score(clip, PLAIN)
    judge, _ = hosted(model="gpt-3.5-turbo", api_base=None)
    with pytest.raises(BadInput, match="takes no pictures"):
        judge.score(clip, PLAIN)
    with pytest.raises(BadInput, match="must begin with http"):
        hosted(api_base="127.0.0.1:1/v1")


@pytest.mark.parametrize(
    ("fault", "said", "status", "band"),
    [
        (ZeroDivisionError, 5, "error", None),
        (Unavailable, 5, "inconclusive", None),
        (Unavailable, 2, "scored", 2),
    ],
)
def test_no_good_band_stands_without_the_tool_that_a_core_check_rests_on(
    hosted, clip, monkeypatch, fault, said, status, band
):
    find_tool = lab.find_tool

    @wraps(find_tool("optical_flow").function)
    def broken(bench, **_):
        raise fault("It is broken.")

    flow = replace(find_tool("optical_flow"), function=broken)
    monkeypatch.setattr(lab, "find_tool", lambda name: flow if name == flow.name else find_tool(name))
    judge, provider = hosted(banded(said))
    verdict = judge.score(clip, SMOOTH)
    assert (verdict.status, verdict.band, bool(provider.seen)) == (status, band, status != "error")
    assert ("Judged without optical_flow" if band else "It is broken.") in verdict.reason
