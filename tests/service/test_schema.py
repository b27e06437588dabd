import subprocess
import sys
from pathlib import Path

from tests.support.service import serving


def test_schemathesis_finds_no_server_error(scripted, tmp_path):
    with serving(scripted, requests_per_second=10_000) as http:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{http.base_url}/openapi.json"]
        command += ["--checks=not_a_server_error", "--max-examples=15", "--seed=1", "--phases=fuzzing"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
