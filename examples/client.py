"""Judges a folder of clips on a running service: python examples/client.py FOLDER [URL]"""

import sys
from pathlib import Path

from judge import Client

client = Client(*sys.argv[2:])
batch = client.start_batch(sorted(Path(sys.argv[1]).glob("*.mp4")), ["shot.motion_smoothness"])
for verdict in client.follow(batch.id):
    print(verdict.item_id, verdict.band or verdict.status, verdict.reason)
