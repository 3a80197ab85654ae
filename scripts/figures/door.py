"""Does a job of `doors.py` through the Python package, and prints its seconds."""

import json
import sys
import time

import fivefold

job = json.loads(sys.argv[1])
start = time.perf_counter()
if job["task"] == "convert":
    for record in fivefold.read(job["file"]):
        record.convert("sgf")
else:
    for game in job["games"]:
        getattr(fivefold, job["task"])(game, **job["limits"])
print(time.perf_counter() - start)
