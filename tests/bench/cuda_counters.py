#!/usr/bin/env python3
"""Holds `record --counters` against Nsight Compute, on a GPU: the figures of each kernel's first launch, and the time.

Usage: cuda_counters.py [--no-times] -- COMMAND…
"""

import argparse
import contextlib
import csv
import os
import sqlite3
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WARPLINE = os.environ.get("WARPLINE", ROOT / "build/bin/warpline")
METRICS = ("smsp__inst_executed.sum", "sm__warps_active.avg.pct_of_peak_sustained_active", "dram__bytes_read.sum")
OURS = """
SELECT kernel, (SELECT sum(warps) FROM kernel_instructions i WHERE i.counted_launch =
                (SELECT min(counted_launch) FROM kernel_instructions WHERE kernel = h.kernel)),
       100 * achieved_occupancy, dram_read_bytes FROM kernel_hardware h ORDER BY counted_launch
"""


def run(*words):
    start = time.perf_counter()
    done = subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True)
    return time.perf_counter() - start, done.stdout


def short(name):
    return name.split("(")[0].split("<")[0].split()[-1].split("::")[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-times", action="store_true", help="have ncu take only these figures, of first launches")
    parser.add_argument("command", nargs="+")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        recording, report = Path(scratch, "run.warpline"), Path(scratch, "run.ncu-rep")
        bare = min(run(*options.command)[0] for _ in range(2))
        ours = run(WARPLINE, "record", "-q", "--counters", "-o", recording, "--", *options.command)[0]
        what = ["--metrics", ",".join(METRICS), "--kernel-id", ":::1"] if options.no_times else ["--set", "full"]
        theirs = run("ncu", "--clock-control", "none", *what, "-o", report, *options.command)[0]
        rows = run(
            "ncu", "-i", report, "--csv", "--print-kernel-base", "demangled", "--page", "raw", "--print-units", "base"
        )[1].splitlines()
        first = {}
        for row in list(csv.DictReader(rows))[1:]:
            first.setdefault(row["Kernel Name"], [float(row[name].replace(",", "")) for name in METRICS])
        with contextlib.closing(sqlite3.connect(recording)) as connection:
            for kernel, instructions, occupancy, read in connection.execute(OURS):
                # The two write long names differently, and both have the kernels in the order of their first launch.
                match = next((name for name in first if short(name) == short(kernel)), None)
                if match is None:
                    print(f"  {short(kernel):28} NOT COMPARED: with --no-times, ncu takes one instance of a template")
                    continue
                other = first.pop(match)
                print(
                    f"  {short(kernel):28} instructions {instructions} / {other[0]:.0f}"
                    f"{'' if instructions == other[0] else ' DIFFERENT'}, occupancy {occupancy:.1f} / {other[1]:.1f}, "
                    f"MB read {read / 1e6:.2f} / {other[2] / 1e6:.2f}"
                )
    print(f"bare {bare:.2f} s, Warpline {ours:.2f} s", end="")
    print("" if options.no_times else f", ncu {theirs:.2f} s: {ours / theirs:.3f}")


if __name__ == "__main__":
    main()
