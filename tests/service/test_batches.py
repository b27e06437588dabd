import asyncio
import hashlib
import subprocess
import sys

import pytest

from judge import BadInput, Client, JudgeError
from tests.support.batches import ROOT
from tests.support.servers import free_ports
from tests.support.service import problem_of, serving


def test_a_file_is_kept_under_its_hash_and_never_served_as_a_page(http):
    body = b"<html><script>alert(1)</script>"
    place = f"/v1/files/{hashlib.sha256(body).hexdigest()}"
    assert "does not have the SHA-256" in problem_of(http.put(place, content=b"other"), 422)
    assert http.head(place).status_code == 404
    assert http.put(place, content=body).status_code == 201
    assert http.head(place).status_code == 200
    got = http.get(place)
    assert (got.content, got.headers["content-type"]) == (body, "application/octet-stream")
    assert got.headers["x-content-type-options"] == "nosniff"
    assert http.get(place, headers={"Range": "bytes=1-4"}).content == b"html"


def test_the_client_scores_like_the_judge_and_uploads_once(judge, clip):
    with serving(judge) as http:
        remote = Client(str(http.base_url)).score(clip, "shot.motion_smoothness")
        again = asyncio.run(Client(str(http.base_url)).ascore({"id": "x", "artefact": clip}, "shot.motion_smoothness"))
        local = judge.score(clip, "shot.motion_smoothness")
        assert (remote.item_id, remote.band, remote.checks) == (local.item_id, local.band, local.checks)
        assert (again.item_id, again.band) == ("x", local.band)
        assert Client(str(http.base_url)).trace(remote.id) == judge.trace(remote.id)
        with pytest.raises(BadInput, match="Nearest"):
            Client(str(http.base_url)).score(clip, "shot.motion")
        uploads = [line for line in http.get("/metrics").text.splitlines() if 'total{method="PUT"' in line]
        assert sum(float(line.split()[-1]) for line in uploads) <= 1


def test_the_client_names_a_service_that_is_not_there(clip):
    with pytest.raises(JudgeError, match="does not answer"):
        Client(f"127.0.0.1:{free_ports(1)[0]}", patience=0).score(clip, "shot.motion_smoothness")


def test_the_example_script_runs_and_loads_no_heavy_library(http, clip):
    command = [sys.executable, "-X", "importtime", ROOT / "examples/client.py", clip.parent, str(http.base_url)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.startswith(("clip 5 ", "clip 4 "))
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert not loaded & {"numpy", "av", "sqlalchemy", "torch", "fastapi"}
