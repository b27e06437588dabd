"""VBench's temporal flickering, run with the Python of its own environment. Prints [CPU seconds, score] for each CLIP.

The metric's file is run as it ships. The helpers that it imports, and `cal_score` never calls, are left out: they
need torchvision and decord.
"""

import json
import runpy
import sys
import time
from importlib.metadata import distribution
from unittest.mock import Mock

import cv2

cv2.setNumThreads(1)
sys.modules |= {name: Mock() for name in ("vbench", "vbench.utils", "vbench.distributed")}
source = distribution("vbench").locate_file("vbench/temporal_flickering.py")
cal_score = runpy.run_path(str(source), run_name="vbench.temporal_flickering")["cal_score"]

for clip in sys.argv[1:]:
    started = time.process_time()
    score = cal_score(clip)
    print(json.dumps([time.process_time() - started, score]))
