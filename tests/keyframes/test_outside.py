"""The command, the routes, the client, the model's mapping and the planters."""

import json

import pytest
import yaml
from PIL import Image
from typer.testing import CliRunner

from judge import BadInput, Client, Item, Judge
from judge.analysis.probe.trials import Probe, find_planters
from judge.cli.main import make_app
from tests.keyframes.films import shot, view
from tests.support.models import RulesOnly
from tests.support.providers import Provider, Reply
from tests.support.service import problem_of, serving


def command(*arguments):
    """In this process, which has the embedder loaded."""
    done = CliRunner().invoke(make_app(), ["keyframes", *map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def test_the_command_gives_json_a_table_and_a_timeline(faithful, tmp_path):
    item, plot = tmp_path / "item.yaml", tmp_path / "timeline.png"
    item.write_text(yaml.safe_dump({"context": json.loads(json.dumps(faithful["context"], default=str))}))
    report = json.loads(command(faithful["artefact"], "--item", item, "--plot", plot, "--json"))
    assert [report[name] for name in ("HR", "KPA", "KOC", "PAK", "RU")] == [1] * 5
    assert [(key["matched"], key["time"]) for key in report["keyframes"]] == [(True, 0), (True, 1), (True, 2)]
    with Image.open(plot) as picture:
        assert picture.format == "PNG" and picture.width > 1000
    keyframe = faithful["context"]["keyframes"][0]["image"]
    assert "Order needs two keyframes" in command(faithful["artefact"], "-k", keyframe)
    with pytest.raises(BadInput, match="one of the inputs"):
        command(faithful["artefact"], "--item", item, "--plot", keyframe)


def test_fitted_thresholds_are_saved_and_then_decide(judge, studio, tmp_path):
    """This user takes a pan of a few pixels for another picture."""
    rows = [
        f"{key};{studio.picture(view(n, step))};{label}"
        for n, key in enumerate(studio.keys)
        for step, label in ((0, "Yes"), (2, "no"))
    ]
    (tmp_path / "pairs.csv").write_text("My pairs\n\nKeyframe;Frame;Match\n" + "\n".join(rows))
    fit = json.loads(command("--fit", tmp_path / "pairs.csv", "--out", tmp_path / "mine.json", "--json"))
    assert fit["accuracy_before"] < 0.7 and fit["accuracy"] == 1
    item = studio.item(shot(1, 3, before=-2), keyframes=[studio.keys[1]])
    assert judge.keyframes(item).HR == 1
    assert Judge(keyframe_thresholds=tmp_path / "mine.json").keyframes(item).HR == 0
    (tmp_path / "pairs.csv").write_text("keyframe,frame,match\na.png,b.png,maybe")
    with pytest.raises(BadInput, match="line 2: match must be yes or no"):
        command("--fit", tmp_path / "pairs.csv")


def test_bad_input_is_named(judge, studio, faithful):
    for item, cause in (
        ({"artefact": faithful["artefact"]}, "no keyframes"),
        (faithful | {"artefact": studio.keys[0]}, "need a video"),
        (faithful | {"artefact": [faithful["artefact"]] * 2}, "need one video"),
        (faithful | {"context": {"keyframes": studio.keys[:1] * 101}}, "limit is 100"),
    ):
        with pytest.raises(BadInput, match=cause):
            judge.keyframes(item)
    with pytest.raises(BadInput, match="cosin"):
        Judge(keyframe_thresholds='{"cosin": 0.5}')


def test_the_service_and_the_client_answer_as_the_process_does(judge, studio, faithful):
    video = ("artefact", ("take.mp4", faithful["artefact"].read_bytes()))
    keys = [("files", (key.name, key.read_bytes())) for key in studio.keys[:3]]
    with serving(judge, worker=False) as http, Client(str(http.base_url)) as client:
        remote = client.keyframes(faithful, plot=True)
        assert http.get(f"/v1/files/{remote.plot}").content.startswith(b"\xff\xd8")
        assert remote.keyframes == judge.keyframes(faithful).keyframes
        assert http.post("/v1/keyframes", files=[video, *keys]).json()["HR"] == 1
        named = {"context": json.dumps({"keyframes": [str(studio.keys[0])]})}
        assert "not among the uploaded" in problem_of(http.post("/v1/keyframes", files=[video], data=named), 422)


def test_only_a_hosted_model_is_asked_and_only_when_the_counts_differ(studio, faithful):
    item = studio.item(shot(0, 6), shot(3, 6), shot(4, 6), shot(2, 6))
    with Provider(Reply("Shot 2 was restaged: [1, 3, 4]")) as provider:
        judge = Judge(**provider.settings)
        assert (judge.keyframes(faithful).mapped_by, provider.seen) == ("count", [])
        report = judge.keyframes(item)
        assert (report.mapped_by, [key.segment for key in report.keyframes]) == ("model", [1, 3, 4])
        assert len(provider.seen) == 1 and len(provider.seen[0].pictures()) == 2 and report.usage.input_tokens
    embedded = Judge(model="hf:/no/such/folder").keyframes(item)
    assert (embedded.mapped_by, embedded.HR) == ("similarity", report.HR)


@pytest.fixture(scope="module")
def probe(studio, tmp_path_factory):
    judge = Judge(model=RulesOnly(), keyframe_thresholds={"patches": 28})  # For speed.
    probe = Probe([judge], tmp_path_factory.mktemp("probe"))
    probe.add(Item(artefact=[studio.film(shot(0, 12, speed=3), fps=12)]))
    return probe


@pytest.mark.parametrize("planter", find_planters(["keyframes"]), ids=lambda planter: planter.name)
def test_each_planted_defect_is_caught_and_costs_score(probe, planter):
    (trial,) = probe.defects([planter])
    assert (trial.outcome, trial.accusations) == ("caught", [])
    assert [pair.scores[0] > pair.scores[1] for pair in trial.pairs] == [True]
