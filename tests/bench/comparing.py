#!/usr/bin/env python3
"""Counts the false alarms of `warpline diff` on an unchanged program, and how often it catches a fifth more work.

Usage: comparing.py [--warpline PATH] [--programs FOLDER] [--comparisons N] [--runs N] [--keep FOLDER]
Each comparison has runs of its own, and the sides take turns.
"""

import argparse
import collections
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCKS = {"before": 320, "unchanged": 320, "slower": 384}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warpline", type=Path, default=ROOT / "build/bin/warpline")
    parser.add_argument("--programs", type=Path, default=ROOT / "build/tests/programs")
    parser.add_argument("--comparisons", type=int, default=100)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--keep", type=Path, help="a folder for the recordings")
    options = parser.parse_args()
    failures = collections.Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for comparison in range(options.comparisons):
            files = collections.defaultdict(list)
            for run in range(options.runs):
                for side, blocks in BLOCKS.items():
                    files[side].append((options.keep or Path(scratch)) / f"{comparison}-{side}-{run}.warpline")
                    program = [options.programs / "opencl-scenarios", "steady", str(blocks)]
                    subprocess.run(
                        [options.warpline, "record", "-f", "-o", files[side][-1], "--", *program],
                        check=True,
                        capture_output=True,
                    )
            for side in ("unchanged", "slower"):
                for runs in (1, options.runs):
                    words = [*files["before"][:runs], "--vs", *files[side][:runs], "--fail-over", "10"]
                    status = subprocess.run([options.warpline, "diff", *words], capture_output=True).returncode
                    assert status in (0, 1)
                    failures[runs, side] += status
    for (runs, side), count in sorted(failures.items()):
        print(f"{runs} a side, {side}: the gate failed {count} times of {options.comparisons}")


main()
