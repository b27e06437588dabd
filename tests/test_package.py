"""Installed away from the checkout, the package is whole."""

import os
import shutil
import subprocess
import sys

import httpx

from tests.conftest import ROOT
from tests.support.servers import Running, free_ports

PACKAGES = {"judge": "judge"} | {name: f"judge_{name}" for name in ("tools", "rubrics", "prompts", "examples")}


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


def test_a_built_copy_has_every_file_and_judges_a_clip_and_serves_its_page(tmp_path, clip):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for folder in PACKAGES:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    offline = ("--no-deps", "--no-build-isolation", "--no-index", "--no-compile", "--quiet")
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", installed, source], check=True)
    for folder, package in PACKAGES.items():
        assert files_in(installed / package) == files_in(source / folder)

    (port,) = free_ports(1)
    command = [sys.executable, installed / "bin/judge", "serve", "--no-worker", "--port", port]
    environment = os.environ | {"PYTHONPATH": str(installed), "JUDGE_HOME": str(tmp_path / "home")}
    with (
        Running(command, tmp_path / "log", cwd=tmp_path, env=environment) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=300) as http,
    ):
        server.until_it_says("startup complete")
        (installed / "judge/web/static/installed.txt").touch()
        assert http.get("/static/installed.txt").is_success, "The checkout is served, not the installed copy."
        sent = {"artefact": (clip.name, clip.read_bytes())}
        verdict = http.post("/v1/verdicts", files=sent, data={"dimension": "shot.motion_smoothness"}).json()
        assert verdict["band"] == 5
        assert "Motion smoothness" in http.get(f"/verdicts/{verdict['id']}").text
