#!/usr/bin/env python3
"""Measures `record --counters` on OpenCL programs, against the bare program and Oclgrind.

Usage: counters.py exact|cost CASES
CASES has a line for each program: its folder, a tab, and a shell command. opencl_suites.py writes such lists.

`exact` counts every launch. It compares all buffers after each launch with a bare run's, and each kernel's global loads
and stores with Oclgrind's. `cost` gives each kernel's instrumented time over its bare time, for the same launches.
"""

import argparse
import collections
import contextlib
import json
import os
import re
import sqlite3
import statistics
import subprocess
import tempfile
from fractions import Fraction
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WARPLINE = Path(os.environ.get("WARPLINE", ROOT / "build/bin/warpline"))
ROUNDS = 3
SHORTEST_NS = 20_000  # Below this, a launch's time is mostly the driver's.


class Case:
    def __init__(self, line, scratch):
        self.folder, self.command = line.split("\t")
        self.scratch = scratch
        self.recording = scratch / "run.warpline"

    def run(self, *prefix, **variables):
        script = f'export LD_PRELOAD="{self.scratch}/steady.so:$LD_PRELOAD"; {self.command}'
        words = [*map(str, prefix), "timeout", "600", "sh", "-c", script]
        # Some programs upload memory that they never set.
        variables |= {"GLIBC_TUNABLES": "glibc.malloc.perturb=255:glibc.malloc.tcache_count=0"}
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        return subprocess.run(
            words, cwd=self.folder, env=environment, capture_output=True, errors="replace", stdin=subprocess.DEVNULL
        ).stdout

    def record(self, *flags, **variables):
        self.run(WARPLINE, "record", "-f", "-o", self.recording, *flags, "--", **variables)

    def hashes(self, action, *flags):
        path = self.scratch / "hashes"
        path.write_text("")
        action(*flags, STEADY_HASHES=path)
        return path.read_text().splitlines()

    def simulated(self):
        """Loads, stores and launches. Oclgrind shows vector functions and the copies of structs as calls."""
        library = next(Path("/usr/lib").glob("oclgrind/liboclgrind-rt-icd.so"))
        output = self.run(
            OCL_ICD_VENDORS=library,
            OCLGRIND_INST_COUNTS=1,
            OCLGRIND_BUILD_OPTIONS="-cl-opt-disable",
            OCLGRIND_COMPUTE_UNITS=os.cpu_count(),  # Some programs size their launches by the device: this is PoCL's.
            OCLGRIND_MAX_WGSIZE=4096,
        )
        counts = collections.defaultdict(lambda: [0, 0, 0])
        for name, text in re.findall(r"Instructions executed for kernel '(\w+)':\n((?:.+\n)*)", output):
            counts[name][2] += 1
            for index, pattern in enumerate(
                (
                    r"load global|call \w*vload\w*AS1|call llvm.memcpy.p\di8.p1",
                    r"store global|call \w*vstore\w*AS1|call llvm.memcpy.p1",
                )
            ):
                numbers = re.findall(rf"([\d,]+) - (?:{pattern})", text)
                counts[name][index] += sum(int(one.replace(",", "")) for one in numbers)
        return counts

    def durations(self, *flags):
        self.record(*flags)
        found = collections.defaultdict(list)
        with contextlib.closing(sqlite3.connect(self.recording)) as connection:
            for name, duration, marked in connection.execute(
                "SELECT name, duration_ns, instrumented FROM kernel_launches ORDER BY start_ns"
            ):
                found[name].append((duration, marked))
        return found


def first_difference(hashes, others):
    return next((one.split()[0] for one, other in zip(hashes, others, strict=False) if one != other), None)


def exact(cases):
    verdicts = collections.Counter()
    for case in cases:
        bare = case.hashes(case.run)
        assert bare, f"{case.command} launches nothing, even without Warpline"
        counted = case.hashes(case.record, "--counted-launches=all")
        shown = subprocess.run([WARPLINE, "show", "counters", case.recording, "--format=json"], capture_output=True)
        changed = []
        later = counted
        # What follows a difference has other inputs, so it is judged in a run that leaves that kernel alone.
        while (name := first_difference(bare, later)) and name not in changed:
            changed.append(name)
            later = case.hashes(case.record, "--counted-launches=all", f"--counters=^(?!({'|'.join(changed)})$)")
        unsteady = name
        oracle = case.simulated()
        rows = json.loads(shown.stdout)
        print(f"{case.command}: {len(bare)} launches, {len(counted)} when counted", flush=True)
        for row in rows:
            name, ours = row["kernel"], [row["global_loads"], row["global_stores"], row["launches"]]
            if row["reason"] or name in changed:
                verdict = row["reason"] or ("differs between bare runs" if name == unsteady else "changed its results")
            elif ours == oracle[name]:
                verdict = "equal"
            else:  # A solver may take other steps where functions round otherwise.
                means = [[Fraction(one, max(both[2], 1)) for one in both] for both in (ours, oracle[name])]
                verdict = "equal in each launch" if means[0] == means[1] else "differs from Oclgrind"
            verdicts[verdict] += 1
            if verdict != "equal":
                print(f"  {name}: {verdict}: {ours} against {oracle[name]}", flush=True)
    print(dict(verdicts))


def cost(cases):
    modes = {"bare": [], "without warps": ["--no-warps"], "with warps": ["--counters"]}
    ratios = collections.defaultdict(list)
    for case in cases:
        runs = collections.defaultdict(list)
        for _ in range(ROUNDS):
            for mode, flags in modes.items():
                runs[mode].append(case.durations(*flags))
        for name, launches in runs["with warps"][0].items():
            chosen = [index for index, (_, marked) in enumerate(launches) if marked]
            times = {
                mode: statistics.median(
                    sum(run[name][index][0] for index in chosen if index < len(run[name])) for run in runs[mode]
                )
                for mode in modes
            }
            if chosen and times["bare"] >= SHORTEST_NS * len(chosen):
                for mode in list(modes)[1:]:
                    ratios[mode].append(times[mode] / times["bare"])
                print(
                    f"{name:40} {times['bare'] / len(chosen) / 1e3:10.0f} µs",
                    *(f"{one[-1]:6.2f}" for one in ratios.values()),
                    flush=True,
                )
    for mode, found in ratios.items():
        deciles = statistics.quantiles(found, n=10)
        figures = f"median {deciles[4]:.2f}, 90th percentile {deciles[8]:.2f}, worst {max(found):.2f}"
        print(f"{mode}: {figures}, of {len(found)} kernels")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["exact", "cost"])
    parser.add_argument("cases", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        shim = Path(__file__).with_name("steady_opencl.c")
        subprocess.run(
            ["cc", "-O2", "-w", "-shared", "-fPIC", shim, "-o", f"{folder}/steady.so", "-lOpenCL"],
            check=True,
            capture_output=True,
        )
        cases = [Case(line, Path(folder)) for line in given.cases.read_text().splitlines() if line]
        (exact if given.what == "exact" else cost)(cases)


if __name__ == "__main__":
    main()
