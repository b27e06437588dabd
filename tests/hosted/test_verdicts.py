"""Which replies stand, and which go back."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.models.hosted.reading import read_judgement
from judge.models.interface import Malformed
from judge.records.verdict import CheckResult
from tests.hosted.cases import PLAIN, SMOOTH, STUTTER, banded, frozen_clip
from tests.support.providers import Reply, deciding, verdict

CHECKS = [CheckResult(id=name, question="?", core=True) for name in ("holds", "line.1", "line.2")]


def read(reply):
    text = reply if isinstance(reply, str) else json.dumps(reply)
    return read_judgement(text, CHECKS, {check.id for check in CHECKS})


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [
        (Reply("A lovely clip, well worth keeping."), "no JSON object"),
        (Reply("{}"), "no JSON object"),
        (Reply('{"reason": "Good."}'), "no JSON object"),
        (Reply('{"band": 5, "reason": "Good.", "checks": [{"id": "holds"'), "not valid JSON"),
        (Reply('{"band": 5, "band": 2, "reason": "Good."}'), "two values"),
        (Reply(banded(5).text + banded(2).text), "several different"),
        (verdict(9), "outside 1 to 5"),
        (verdict(0), "outside 1 to 5"),
        (verdict(3.5, defects=[STUTTER]), "band"),
        (verdict(True), "band"),
        (verdict(5, " "), "reason is empty"),
        (verdict(3), "needs at least one defect"),
        (verdict(5, "Unusable.", defects=[STUTTER | {"severity": "severe"}]), "Band 5 means no defect"),
        (verdict(5, checks=[{"id": "holds", "answer": "fail"}]), "failed core check"),
        (verdict(5, checks=[{"id": "holds", "answer": "unsure"}]), "unsure of every core check"),
        (verdict(5, checks=[{"id": "holds", "answer": "not_applicable"}]), "no core check applies"),
        (verdict(5, checks=[{"id": "holds", "answer": "mostly"}]), "must be one of"),
        (verdict(5, checks=[{"id": "invented", "answer": "fail"}]), "not one id"),
        (verdict(4, defects=[STUTTER | {"severity": "major"}]), "band 2 or lower"),
        (verdict(3, defects=[STUTTER | {"start": 7, "end": 8}]), "outside the file"),
        (verdict(3, defects=[STUTTER | {"start": 1.5}]), "no later than it ends"),
        (verdict(3, defects=[STUTTER | {"box": [10, 10, 200, 100]}]), "its box"),
        (verdict(3, defects=[STUTTER | {"file": 1}]), "no file 1"),
        (verdict(3, defects=[STUTTER | {"evidence": [99]}]), "no step 99"),
        (verdict(3, defects=[STUTTER | {"tag": "av_offset"}]), "not one of this dimension's tags"),
    ],
)
def test_a_bad_verdict_goes_back_once_and_is_never_clamped(hosted, clip, reply, complaint):
    judge, provider = hosted(deciding(reply))
    failed = judge.score(clip, PLAIN)
    assert (failed.status, failed.band, failed.score, len(provider.seen)) == ("error", None, None, 3)
    assert complaint in failed.reason and complaint in provider.seen[-1].of("text")[-1]


def test_a_fenced_verdict_keeps_its_reason_intact(hosted, clip):
    reason = '招牌写着“深夜面馆”, then "深夜面官" {sic} ```'
    text = f"Here it is {{as asked}}:\n```json\n{verdict(4, reason, defects=[STUTTER]).text}\n```\nDone."
    judge, provider = hosted(deciding(Reply(text)))
    found = judge.score(clip, PLAIN)
    assert (found.band, found.reason, len(provider.seen)) == (4, reason, 2)
    assert (found.checks[0].answer, found.checks[0].note) == ("unsure", "The model gave no answer.")
    assert found.defects[0].evidence == [1]


def test_what_is_unambiguous_is_accepted():
    defect = {"file": None, "box": [], "against": {}, "severity": "Minor", "evidence": 1}
    found = read({"band": "4", "reason": "Judder.", "tags": "Stutter", "defects": [defect], "checks": {"line": "PASS"}})
    assert (found.band, found.defects[0].tag, found.defects[0].reason) == (4, "stutter", "Judder.")
    assert [check.answer for check in found.checks] == ["unsure", "pass", "pass"]
    assert read('<think>Perhaps {"band": 1}.</think>{"band": 5, "reason": "Fine."}').band == 5


def test_a_null_band_is_inconclusive(hosted, clip):
    judge, _ = hosted(deciding(verdict(None, "Too dark to tell.")))
    found = judge.score(clip, PLAIN)
    assert (found.status, found.band, found.score, found.reason) == ("inconclusive", None, None, "Too dark to tell.")


def test_a_major_finding_passed_over_is_put_to_the_model_once(hosted, tmp_path):
    judge, provider = hosted(deciding(banded(5)))
    found = judge.score(frozen_clip(tmp_path / "frozen.mp4"), SMOOTH)
    assert '"kind": "freeze"' in provider.seen[0].text and "says nothing of" in provider.seen[2].of("text")[-1]
    assert (found.band, len(provider.seen)) == (5, 3) and "not charged" in found.reason


_WORDS = st.sampled_from(["pass", "holds", "", "\ud800"])
_LEAVES = st.none() | st.booleans() | st.integers(-1, 6) | st.floats() | _WORDS
_FIELDS = st.sampled_from(["band", "reason", "tags", "defects", "checks", "id", "answer", "tag", "box", "against"])
_VALUES = st.recursive(_LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_FIELDS, inner, max_size=4))


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(_FIELDS, _VALUES, max_size=3), st.text(max_size=10))
def test_any_reply_is_malformed_or_has_the_band_that_it_gave(fields, prose):
    fields = {"band": 5, "reason": "Fine."} | fields
    try:
        found = read(prose + json.dumps(fields))
    except Malformed:
        return
    assert found.band == fields["band"] and [check.id for check in found.checks] == [check.id for check in CHECKS]
