from concurrent.futures import ThreadPoolExecutor

import pytest

from judge import Item
from judge.errors import BadCall
from judge.evidence import lab as lab_module
from judge.evidence.case import open_case
from judge.evidence.feed import Feed
from judge.evidence.lab import Lab
from judge.evidence.networks import network
from judge.evidence.tool import tool
from judge.media.media import Media
from judge.records.result import Result
from judge.settings import Settings
from judge.store.files import Files

calls = []


class Brightness(Feed):
    def add(self, frame):
        self.out.append("mean", frame.rgb(16).mean())


class Times(Feed):
    def add(self, frame):
        self.out.append("time", frame.time)


class Broken(Feed):
    def add(self, frame):
        raise ValueError("no good")


@network("/no/such/folder")
def absent_weights(folder):
    return folder


@tool(stages=("shot",), feeds=(Brightness,), reads=("prompt",))
def brightness(bench, scale: float = 1.0) -> Result:
    calls.append("brightness")
    return Result(summary=f"{bench.context.prompt}", values={"n": len(bench.feed(Brightness, bench.files[0])["mean"])})


@tool(stages=("shot",), feeds=(Times,))
def length(bench) -> Result:
    return Result(summary="", values={"last": bench.feed(Times, bench.files[0])["time"][-1]})


@tool(stages=("shot",), feeds=(Broken,))
def broken(bench) -> Result:
    calls.append("broken")
    return Result(summary=str(bench.feed(Broken, bench.files[0])))


@tool(stages=("shot",), networks=(absent_weights,))
def weightless(bench) -> Result:
    return Result(summary=str(bench.load(absent_weights)))


@pytest.fixture
def lab(tmp_path, monkeypatch):
    tools = {one.name: one for one in (brightness, length, broken, weightless)}
    monkeypatch.setattr(lab_module, "find_tool", tools.__getitem__)
    calls.clear()
    return Lab(Settings(home=tmp_path), Files(tmp_path / "files"))


def case_of(clip, **context):
    return open_case(Item(artefact=[clip], context=context))


def test_routed_tools_share_one_decoding_pass(lab, clip, monkeypatch):
    passes, frames = [], Media.frames
    monkeypatch.setattr(Media, "frames", lambda media: passes.append(1) or frames(media))
    first, second = lab.measure(case_of(clip), "shot", ["brightness", "length"])
    assert (first.result.values["n"], second.result.values["last"]) == (48, pytest.approx(47 / 24, abs=1e-3))
    assert len(passes) == 1


def test_a_result_is_kept_by_what_it_depends_on_and_nothing_else(lab, clip, tmp_path):
    def cached(path=clip, arguments=None, **context):
        return lab.run(case_of(path, **context), "shot", "brightness", arguments or {}).cached

    copy = tmp_path / "ep 1 (director's cut).mp4"
    copy.write_bytes(clip.read_bytes())
    assert not cached(prompt="a")
    assert cached(copy, prompt="a", props=["not read by this tool"])
    assert cached(arguments={"scale": 1}, prompt="a")
    assert not cached(prompt="b")
    assert not cached(arguments={"scale": 2}, prompt="a")


def test_callers_side_by_side_compute_once(lab, clip):
    case = case_of(clip)
    with ThreadPoolExecutor(6) as pool:
        steps = list(pool.map(lambda _: lab.run(case, "shot", "brightness", {}), range(6)))
    assert calls == ["brightness"]
    assert {step.result.values["n"] for step in steps} == {48}


def test_a_failure_spares_the_other_tools_and_is_not_kept(lab, clip):
    for _ in range(2):
        failed, fine = lab.measure(case_of(clip), "shot", ["broken", "length"])
        assert (failed.result.status, fine.result.status) == ("error", "ok")
    assert "no good" in failed.result.summary
    assert calls == ["broken", "broken"]


def test_a_half_written_result_is_computed_again(lab, clip):
    lab.run(case_of(clip), "shot", "brightness", {})
    for path in lab.cache.folder.glob("*/*"):
        if path.is_file() and not path.suffix:
            path.write_bytes(path.read_bytes()[:20])
    step = lab.run(case_of(clip), "shot", "brightness", {})
    assert (step.cached, step.result.values["n"]) == (False, 48)


def test_missing_weights_name_the_command_that_fetches_them(lab, clip):
    result = lab.run(case_of(clip), "shot", "weightless", {}).result
    assert result.status == "unavailable"
    assert "hf download" in result.summary


def test_bad_arguments_are_the_callers_fault(lab, clip):
    with pytest.raises(BadCall, match="scale"):
        lab.run(case_of(clip), "shot", "brightness", {"scale": "large"})
