"""Real servers on loopback, each started for the caller alone: PostgreSQL, S3 (SeaweedFS) and our own commands."""

import json
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx


def wait_for(condition, what, seconds=240):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return found


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def postgres_programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


class Postgres:
    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="judge-postgres-"))
        self._user = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            os.chown(self._folder, self._user, -1)
        (port,) = free_ports(1)
        self.url = f"postgresql://judge@127.0.0.1:{port}/postgres"
        self._run("initdb", "--username=judge", "--auth=trust", "--encoding=UTF8", "--no-sync", "--no-locale")
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n")
        self.start()
        return self

    def __exit__(self, *_):
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--timeout=200", f"--log={self._folder}/log")

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [postgres_programs() / program, f"--pgdata={self._folder}/data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def s3_server(folder):
    """Yields the environment that points the judge at its bucket."""
    folder.mkdir()
    keys = {"AWS_ACCESS_KEY_ID": "judge", "AWS_SECRET_ACCESS_KEY": "only-for-tests", "AWS_REGION": "us-east-1"}
    credentials = [{"accessKey": keys["AWS_ACCESS_KEY_ID"], "secretKey": keys["AWS_SECRET_ACCESS_KEY"]}]
    identity = {"name": "judge", "credentials": credentials, "actions": ["Admin", "Read", "Write"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    names = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    command = ["weed", "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-s3"]
    command += ["-s3.config=s3.json", "-s3.port.iceberg=0", "-master.volumeSizeLimitMB=64", "-volume.max=20"]
    command += ["-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"]
    command += [f"-{name}={port}" for name, port in ports.items()]
    endpoint = f"http://127.0.0.1:{ports['s3.port']}"
    with Running(command, folder / "log", cwd=folder):
        wait_for(lambda: _answers("GET", f"{endpoint}/status"), "the S3 server")
        wait_for(lambda: _answers("POST", f"http://127.0.0.1:{ports['filer.port']}/buckets/drama/"), "its bucket")
        yield keys | {"AWS_ENDPOINT_URL": endpoint, "JUDGE_FILES_URL": "s3://drama/files"}


def _answers(method, url):
    with suppress(httpx.TransportError):
        return httpx.request(method, url).is_success
    return False


class Running:
    """A process in the background, which is killed at the end."""

    def __init__(self, command, log, **options):
        self._log = log
        with log.open("wb") as file:
            self.process = subprocess.Popen([*map(str, command)], stdout=file, stderr=file, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        return self._log.read_text()

    def until_it_says(self, words):
        wait_for(lambda: words in self.output or self.process.poll() is not None, repr(words))
        assert words in self.output, self.output
        return self

    def exit_status(self):
        status = self.process.wait(600)
        assert "Traceback" not in self.output, self.output
        return status

    def kill(self):
        self.process.kill()
        self.process.wait()
