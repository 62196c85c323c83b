#!/usr/bin/env python3
"""Checks and times probes in the host's code.

Usage: probes.py build NPB-OMP FOLDER [--size W]    the eight NAS benchmarks, from GCC and Clang at -O2 and -O3
       probes.py verify|exact|cost|trace PROGRAM…   on what `build` made
       probes.py loops                              tracing beside cachegrind, and the advice's gains
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/support"))
import callgrind  # noqa: E402

WARPLINE = Path(os.environ.get("WARPLINE", ROOT / "build/bin/warpline"))
BLOCKS = ["--probes", str(ROOT / "examples/probes/blocks.lua")]
CACHEGRIND = ["valgrind", "--tool=cachegrind", "--cache-sim=yes", "--cachegrind-out-file=/dev/null"]


def run(words: Sequence[object], folder: Path) -> str:
    return subprocess.run(list(map(str, words)), cwd=folder, check=True, capture_output=True, text=True).stdout


def recorded(*options: str) -> list[str]:
    return [str(WARPLINE), "record", "-qfo", "run.warpline", "--collectors", "ranges", *options, "--"]


def build(source: Path, folder: Path, size: str) -> None:
    (folder / "config").mkdir(parents=True, exist_ok=True)
    (folder / "config/make.def").write_text((source / "config/make.def").read_text())
    run(["g++", "-w", "-fopenmp", source / "sys/setparams.cpp", "-o", "setparams"], folder)
    common = [source / "common" / name for name in ("c_print_results.cpp", "c_randdp.cpp", "c_timers.cpp", "wtime.cpp")]
    for name in ("bt", "cg", "ep", "ft", "is", "lu", "mg", "sp"):
        place = folder / name
        place.mkdir(exist_ok=True)
        run([folder / "setparams", name, size], place)
        for compiler in ("g++", "clang++-14"):
            for level in ("-O2", "-O3"):
                program = folder / f"{name}.{size}.{compiler.partition('+')[0]}{level}"
                sources = [source / name.upper() / f"{name}.cpp", *common]
                run([compiler, level, "-gdwarf-4", "-w", "-fopenmp", "-I.", *sources, "-o", program], place)


def seconds(words: Sequence[object], folder: Path) -> float:
    """By the program's own clock. A NAS benchmark must have verified its result."""
    output = run(words, folder)
    if output.startswith("{"):
        return float(json.loads(output)["seconds"])
    rate = re.search(r"Mop/s total\s*=\s*([\d.]+)", output)
    if rate is None or not re.search(r"Verification\s*=\s*SUCCESSFUL", output):
        sys.exit(f"{words} did not verify:\n{output}")
    return 1 / float(rate[1])


def ratios(command: Sequence[object], ways: dict[str, list[str]], folder: Path, rounds: int) -> str:
    times: dict[str, list[float]] = {name: [] for name in ["bare", *ways]}
    for _ in range(rounds):
        for name, samples in times.items():
            samples.append(seconds([*ways.get(name, []), *command], folder))
    bare = statistics.median(times.pop("bare"))
    return "  ".join(f"{name} {statistics.median(samples) / bare:5.2f}" for name, samples in times.items())


def loops(folder: Path, rounds: int) -> None:
    run(["gcc", "-O2", "-g", "-fopenmp", ROOT / "tests/targets/memory_scenarios.c", "-o", "scenarios"], folder)
    cases = ["along 150 20", "array 2000 50000", "aligned 1000 200000", "transpose 1000 30", "triangle 1000 200"]
    for case in [*cases, "gather 1000000 20", "gather 2000 10000"]:
        command = ["./scenarios", *case.split()]
        whole = recorded("--memory", "--trace-limit", "262144")  # So that no trace is only counted.
        figures = ratios(command, {"cachegrind": CACHEGRIND, "memory": whole}, folder, rounds)
        print(f"{case:24}{figures}", flush=True)
    # Threads that start on one core do not contend, and may stay there for much of a short run.
    os.environ["OMP_PROC_BIND"] = "true"
    for before, after, size in [
        ("across", "along", "150 20"),
        ("structs", "array", "400000 100"),
        ("misaligned", "aligned", "1000 200000"),
        ("counters", "padded", "500000000"),
        ("atomics", "padded-atomics", "20000000"),
    ]:
        times = [[seconds(["./scenarios", name, *size.split()], folder) for name in (before, after)] for _ in range(5)]
        print(f"{before} → {after}: {statistics.median(one / other for one, other in times):.2f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=["build", "verify", "exact", "cost", "trace", "loops"])
    parser.add_argument("paths", nargs="*", type=lambda text: Path(text).resolve())
    parser.add_argument("--size", default="W")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if options.benchmark == "build":
        return build(options.paths[0], options.paths[1], options.size)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if options.benchmark == "loops":
            return loops(folder, options.rounds)
        for program in options.paths:
            if options.benchmark == "verify":
                seconds([*recorded(*BLOCKS), program], folder)
                result = run([WARPLINE, "show", "summary", "run.warpline", "--format", "json"], folder)
                result = f"verified, {json.loads(result)[0]['lost_events']} lost"
            elif options.benchmark == "exact":
                alone = os.environ | {"OMP_NUM_THREADS": "1"}
                result = "{} blocks ran, differences: {}".format(
                    *callgrind.differences(WARPLINE, [str(program)], folder, alone)
                )
            elif options.benchmark == "cost":
                ways = {"loops": recorded("--loops"), "blocks": recorded(*BLOCKS)}
                result = ratios([program], ways, folder, options.rounds)
            else:
                ways = {"cachegrind": CACHEGRIND, "memory": recorded("--memory")}
                result = ratios([program], ways, folder, options.rounds)
                result += f"  {(folder / 'run.warpline').stat().st_size:,} bytes"
            print(f"{program.name:18}{result}", flush=True)


if __name__ == "__main__":
    main()
