"""Runs the real command."""

import json
import subprocess
import sys
from pathlib import Path

JUDGE = str(Path(sys.executable).with_name("judge"))


def run_judge(*arguments, status=0, **options):
    done = subprocess.run([JUDGE, *map(str, arguments)], capture_output=True, text=True, timeout=600, **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
