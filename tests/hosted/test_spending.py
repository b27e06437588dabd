"""Cost, its limit, estimates, reuse and votes."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge import BadInput, Judge
from tests.hosted.cases import PLAIN, SMOOTH, banded, write_rubric
from tests.support.cli import json_lines, run_judge
from tests.support.media import moving_clip
from tests.support.providers import Reply, call, deciding, verdict

PRICES = {"input_price": 10, "output_price": 50}
A_REQUEST = (1000 * 10 + 100 * 50) / 1e6


def test_an_unknown_cost_or_count_is_null(hosted, clip):
    assert hosted(banded(5))[0].score(clip, PLAIN).usage.cost_usd is None
    assert hosted(banded(5), **PRICES)[0].score(clip, PLAIN).usage.cost_usd == pytest.approx(2 * A_REQUEST)
    listed = hosted(banded(5), model="gpt-4o")[0].score(clip, PLAIN).usage
    assert (listed.input_tokens, listed.output_tokens, listed.cost_usd) == (2000, 200, pytest.approx(0.007))
    uncounted = hosted(Reply(banded(5).text, counted=False), **PRICES)[0].score(clip, PLAIN).usage
    assert (uncounted.input_tokens, uncounted.output_tokens, uncounted.cost_usd) == (None, None, None)


def test_the_cost_limit_holds_with_many_at_once_and_a_rerun_goes_on(hosted, clip):
    judge, provider = hosted(banded(5), max_cost=0.3, **PRICES)
    items = [{"artefact": clip, "context": {"prompt": f"take {number}"}} for number in range(16)]
    with ThreadPoolExecutor(4) as pool:
        verdicts = list(pool.map(lambda item: judge.score(item, PLAIN), items))
    assert 0.15 < len(provider.seen) * A_REQUEST <= 0.3
    stopped = [one for one in verdicts if one.status == "error"]
    assert stopped and all("--max-cost" in one.reason and one.band is None for one in stopped)
    richer = Judge(judge.settings, max_cost=9)
    assert sum(not richer.score(item, PLAIN).reused_from for item in items) == len(stopped) < len(items)


def test_a_cost_limit_without_a_price_is_refused(hosted, clip):
    judge, provider = hosted(max_cost=1)
    with pytest.raises(BadInput, match="--input-price"):
        judge.score(clip, PLAIN)
    assert not provider.seen


def test_an_estimate_sends_nothing_and_knows_what_is_free(hosted, clip):
    judge, provider = hosted([call("frame", at=1), Reply("Seen."), banded(5)], **PRICES)
    plain, silent = judge.estimate(clip, [PLAIN, "shot.speech_quality"])
    assert (plain.plan, plain.calls, silent.plan, silent.calls, provider.seen) == ("judge", 3, "not_applicable", 0, [])
    assert plain.cost_usd == pytest.approx((plain.input_tokens * 10 + plain.output_tokens * 50) / 1e6)
    assert Judge(judge.settings, repeats=3).estimate(clip, [PLAIN])[0].calls == 9
    judge.score(clip, PLAIN)
    assert [(one.plan, one.cost_usd) for one in judge.estimate(clip, [PLAIN])] == [("reuse", 0)]


def test_a_repeat_is_reused_under_its_own_id_and_labels(hosted, clip, tmp_path):
    judge, provider = hosted(deciding(banded(3), banded(4)))
    first = judge.score({"id": "a", "artefact": clip, "labels": {"model": "one"}}, PLAIN)
    copy = shutil.copy(clip, tmp_path / "other name.mp4")
    second = judge.score({"id": "b", "artefact": copy, "labels": {"model": "two"}}, PLAIN)
    assert (second.band, second.reused_from, second.item_id, second.labels) == (3, first.id, "b", {"model": "two"})
    assert second.id != first.id and (second.usage.cost_usd, len(provider.seen)) == (0, 2)
    assert judge.score(clip, PLAIN, fresh=True).band == 4


def test_whatever_could_change_a_judgement_ends_its_reuse(hosted, clip, tmp_path, monkeypatch):
    judge, _ = hosted(banded(5))
    judge.score(clip, PLAIN)
    assert Judge(judge.settings, timeout=9, concurrency=1).score(clip, PLAIN).reused_from
    write_rubric(tmp_path, PLAIN, asks="Is it really sound?")
    others = [Judge(judge.settings, **change) for change in ({"model": "openai/other"}, {"rubrics": tmp_path})]
    assert not any(other.score(clip, PLAIN).reused_from for other in (*others, hosted(banded(5))[0]))
    items = [moving_clip(tmp_path / "b.mp4", seed=1), {"artefact": clip, "context": {"intended": "a held pose"}}]
    assert not any(judge.score(item, PLAIN).reused_from for item in items)
    for changed in ("prompts_hash", "code_version"):
        monkeypatch.setattr(f"judge.loop.engine.{changed}", lambda *_: "edited")
        assert not judge.score(clip, PLAIN).reused_from


def test_repeats_give_the_median_and_the_spread(hosted, clip):
    judge, _ = hosted(deciding(banded(4), banded(3), banded(3)), repeats=3)
    found = judge.score(clip, PLAIN)
    assert (found.band, found.score, found.spread, [vote.band for vote in found.votes]) == (3, 3.333, 1, [4, 3, 3])
    steps = judge.trace(found.id).steps
    assert [step.n for step in steps] == list(range(1, 10)) and steps[found.defects[0].evidence[0] - 1].vote == 1
    assert found.usage.input_tokens == 6000 and judge.score(clip, PLAIN).spread == 1


def test_a_band_needs_most_of_the_votes(hosted, clip):
    judge, _ = hosted(deciding(banded(5), verdict(None, "Too dark.")), repeats=3)
    found = judge.score(clip, PLAIN)
    assert (found.status, found.band, found.score, found.spread) == ("inconclusive", None, None, None)


def test_an_item_gets_the_same_requests_alone_and_among_others(hosted, clip):
    judge, provider = hosted(deciding(banded(4)))
    items = [{"artefact": clip, "context": {"prompt": prompt}} for prompt in ("ours", "b", "c", "ours")]
    judge.score(items[0], SMOOTH)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda item: judge.score(item, SMOOTH, fresh=True).band, items)) == {4}
    ours = [seen.body for seen in provider.seen if '"ours"' in seen.text]
    assert len(ours) == 6 and all(body in ours[:2] for body in ours)


def test_the_command_lets_several_models_vote_and_prints_only_json(hosted, clip, plain_rubrics, tmp_path):
    _, provider = hosted(lambda seen: Reply(status=503) if len(provider.seen) == 1 else banded(int(seen.body["model"])))
    models = [word for band in (2, 5, 4) for word in ("--model", f"openai/{band}")]
    options = ("-d", PLAIN, "--rubrics", plain_rubrics, "--home", tmp_path, "--json")
    (found,) = json_lines(run_judge("score", clip, *models, *options, env=os.environ | provider.environment))
    assert (found["band"], found["spread"], found["judge"]["model"]) == (4, 3, "openai/2,openai/5,openai/4")
