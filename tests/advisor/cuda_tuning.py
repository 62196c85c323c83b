#!/usr/bin/env python3
"""`warpline tune` and failed launches on a real NVIDIA GPU. Plain Python, since GPU nodes seldom have Qt.

Usage: cuda_tuning.py WARPLINE CUDA-ADVICE   Exits with 77, for skipped, where there is no GPU.
"""

import json
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

WARPLINE, PROGRAM = (str(Path(word).resolve()) for word in sys.argv[1:3])

# The scenario, a kernel, a verdict that one of its blocks must get, and whether it gets a hint.
TUNED = [
    ("guarded 16", "axpy", "same-output", True),
    ("unguarded 16", "unguarded", "overran", True),
    ("atomics 16", "atomicSum", "same-output", True),
    ("cube 2", "cube", "same-output", True),
    ("other-memory 16", "axpy", "same-output", True),
    ("warm-up 16", "mirror", "changed-output", False),
    ("block-size 0", "axpy", "same-output", True),
    ("writes-file 16", "axpy", "same-output", True),
    ("shorter-again 16", "axpy", "same-output", True),
    ("timing-loop 16", "unguarded", "same-output", True),
    ("short-timing-loop 16", "unguarded", "same-output", True),
    ("warm-ups-then-timing-loop 16", "mirror", "changed-output", False),
    ("hard-coded", "hardCoded", "faulted", False),
    ("reduction 32", "partials", "changed-output", False),
    ("variable 16", "writesVariable", "changed-output", False),
]
FAILED = [
    ("shared-too-large", "shared-memory", 232448),
    ("shared-without-opt-in", "shared-memory", 49152),
    ("block-too-large", "block-size", 256),
]


def run(folder, *command):
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)


def advice(folder):
    return json.loads(run(folder, WARPLINE, "advise", "run.warpline", "--format", "json").stdout)


def check_tuning(folder, scenario, kernel, verdict, has_hint):
    command = [PROGRAM, *scenario.split()]
    result = Path(folder) / "result.txt"
    bare = run(folder, *command).stdout.splitlines()[-1], result.exists() and result.read_text()
    tuned = run(folder, WARPLINE, "tune", "-o", "run.warpline", "--", *command)
    assert (tuned.stdout.splitlines()[-1], result.exists() and result.read_text()) == bare
    assert "warning" not in tuned.stderr, tuned.stderr
    with sqlite3.connect(Path(folder) / "run.warpline") as recording:
        query = "SELECT block_x, block_y, block_z, verdict FROM trials WHERE NOT original AND name LIKE ?"
        verdicts = {row[:3]: row[3] for row in recording.execute(query, [kernel + "(%"])}
    assert verdict in verdicts.values(), verdicts
    hints = [one for one in advice(folder) if one["rule"] == "block-size" and one["subject"].startswith(kernel)]
    assert len(hints) == has_hint, hints
    assert all(one["basis"] == "measured" and verdicts[tuple(one["suggested_block"])] == "same-output" for one in hints)


def check_failure(folder, scenario, rule, most):
    run(folder, WARPLINE, "record", "-o", "run.warpline", "--", PROGRAM, scenario, "0")
    first = advice(folder)[0]
    assert first["rule"] == rule and first["suggested"] <= most and first["gain_ns"] is None, first


def main():
    if not Path("/dev/nvidiactl").exists():
        return 77
    for check, cases in [(check_tuning, TUNED), (check_failure, FAILED)]:
        for case in cases:
            with tempfile.TemporaryDirectory() as folder:
                check(folder, *case)
            print("ok", case[0], flush=True)
    return 0


sys.exit(main())
