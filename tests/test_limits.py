"""Input past a limit is refused by the real command, in a process that has little memory and CPU time."""

import resource
import struct
import subprocess
import sys
import zipfile
import zlib

import numpy as np

from judge import limits
from judge.media.writing import write_video
from tests.support.media import save_picture

MOST_BYTES, MOST_CPU_SECONDS = 700 * 1024**2, 60

SCORE_EACH = """
import sys
from judge.cli.main import main

for line in sys.stdin.read().splitlines():
    sys.argv[1:] = ["score", *line.split()]
    try:
        main()
    except SystemExit as ended:
        print(ended.code)
"""


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))


def write_oversized(folder):
    """Yields the arguments for each input, and words of its refusal."""
    grey = np.full((64, 64, 3), 128, np.uint8)
    for name, size in (("heavy.mp4", limits.MEDIA_BYTES), ("heavy.csv", limits.TEXT_BYTES)):
        with (folder / name).open("wb") as sparse:
            sparse.truncate(size + 1)
        yield name, f"the limit is {size:,}"

    png = save_picture(folder / "small.png", grey).read_bytes()
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + png[24:29]
    (folder / "wide.png").write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    yield "wide.png", "pixels"
    yield " ".join(["small.png"] * (limits.FILES_PER_ITEM + 1)), f"{limits.FILES_PER_ITEM}"

    write_video(folder / "long.mp4", ((hour * 3600, grey) for hour in range(4)))
    yield "long.mp4", f"the limit is {limits.VIDEO_SECONDS:,}"

    (folder / "deep.json").write_text("[" * 100_000 + "]" * 100_000)
    yield "deep.json", "nest"
    aliases = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 12)]
    (folder / "aliases.yaml").write_text("\n".join(["a0: &a0 [x]", *aliases]))
    yield "--item aliases.yaml", "values"

    with zipfile.ZipFile(folder / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 60 * 1024**2)
    yield "packed.xlsx", "limit"


def test_what_is_past_a_limit_is_refused_within_little_memory(tmp_path):
    arguments, causes = zip(*write_oversized(tmp_path), strict=True)
    done = subprocess.run(
        [sys.executable, "-c", SCORE_EACH],
        input="\n".join(arguments),
        cwd=tmp_path,
        preexec_fn=capped,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == ["2"] * len(causes), done.stderr
    for cause, refusal in zip(causes, done.stderr.splitlines(), strict=True):
        assert cause in refusal
