#!/usr/bin/env python3
"""Measures recording of host code against the bare program, perf and Open MPI's own counters, in the same run.

Usage: hybrid.py [--rounds N] cost|hotspots|messages -- COMMAND…
       hybrid.py [--rounds N] merge|share|profile
`cost` and `hotspots` take a program, and `messages` an Open MPI launch. Contenders take turns, and figures are medians.
"""

import argparse
import collections
import contextlib
import json
import os
import re
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WARPLINE = Path(os.environ.get("WARPLINE", ROOT / "build/bin/warpline"))
JACOBI = os.environ.get("JACOBI", ROOT / "build/examples/jacobi")


def run(*words):
    start = time.perf_counter()
    done = subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True)
    return time.perf_counter() - start, done.stdout


def peak_mib(*words):
    """Seconds, and the peak of the process itself while it runs."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) / 1024 if found else peak
            time.sleep(0.01)
    assert process.returncode == 0
    return time.perf_counter() - start, peak


def table(*words):
    return json.loads(run(WARPLINE, *words, "--format", "json")[1])


def recorder(scratch, *options):
    return [WARPLINE, "record", "-q", "-f", "-o", scratch / "run.warpline", *options, "--"]


def cost(scratch, command, rounds):
    perf = ["perf", "record", "-q", "-F", 1000, "--call-graph", "dwarf", "-o", scratch / "perf.data"]
    contenders = {"bare": [], "warpline": recorder(scratch, "--sample"), "perf": perf}
    times = collections.defaultdict(list)
    for _ in range(rounds):
        for name, prefix in contenders.items():
            times[name].append(run(*prefix, *command)[0])
    for name, own in times.items():
        ratios = sorted(one / bare for one, bare in zip(own, times["bare"], strict=True))
        quartiles = f"{ratios[len(ratios) // 4]:.3f} to {ratios[3 * len(ratios) // 4]:.3f}"
        print(
            f"{name}: {statistics.median(own):.2f} s, {statistics.median(ratios):.3f} of bare (quartiles {quartiles})"
        )
    ours, theirs = ((scratch / name).stat().st_size for name in ("run.warpline", "perf.data"))
    print(f"{ours / 1e6:.1f} MB against perf's {theirs / 1e6:.1f} MB: {ours / theirs:.3f}")


def hotspots(scratch, command, _):
    """Both watch the same run. perf has an address for each instruction of code without symbols."""
    run(
        "perf",
        "record",
        "-q",
        "-e",
        "cpu-clock:u",
        "-F",
        997,
        "-o",
        scratch / "perf.data",
        *recorder(scratch, "--sample"),
        *command,
    )
    rows = table("show", "hotspots", scratch / "run.warpline")
    modules = {Path(row["module"]).name for row in rows if row["module"]}
    theirs = collections.Counter()
    for line in run(
        "perf", "report", "-i", scratch / "perf.data", "--no-demangle", "-q", "-t", "\t", "-F", "sample,comm,dso,sym"
    )[1].splitlines():
        fields = [field.strip() for field in line.split("\t")]
        if len(fields) == 4 and fields[1] != "warpline" and Path(fields[2]).name in modules:
            symbol = fields[3].split("[.] ")[-1]
            theirs[f"[{Path(fields[2]).name}]" if symbol.startswith("0x") else symbol] += int(fields[0])
    for row, (symbol, samples) in zip(rows[:5], theirs.most_common(5), strict=False):
        name = run("c++filt", symbol)[1].strip()
        other = "the same" if name == row["function"] else name[:50]
        print(f"{row['share']:6.1%} {row['function'][:50]:50} {samples / theirs.total():6.1%} {other}")


def messages(scratch, command, _):
    monitor = [
        "--mca",
        "pml_monitoring_enable",
        2,
        "--mca",
        "pml_monitoring_enable_output",
        3,
        "--mca",
        "pml_monitoring_filename",
        scratch / "count",
    ]
    run(*recorder(scratch), command[0], *monitor, *command[1:])
    text = "".join(path.read_text() for path in scratch.glob("count*"))
    theirs = sorted(
        tuple(map(int, found)) for found in re.findall(r"^E\s+(\d+)\s+(\d+)\s+(\d+) bytes\s+(\d+) msgs", text, re.M)
    )
    ours = [
        (row["from_rank"], row["to_rank"], row["bytes"], row["messages"])
        for row in table("show", "messages", scratch / "run.warpline")
    ]
    for name, pairs in (("warpline", ours), ("Open MPI", theirs)):
        print(
            f"{name}: {len(pairs)} pairs, {sum(pair[3] for pair in pairs)} messages, {sum(pair[2] for pair in pairs)} "
            "bytes"
        )
    print("equal" if ours == theirs else "DIFFERENT")


def merge(scratch, _, rounds):
    """Pairs of ranks, each on a clock of its own, made from one real pair."""
    program = scratch / "volley"
    run("mpicc.openmpi", "-g", ROOT / "tests/targets/mpi_scenarios.c", "-o", program)
    each = 'exec "$0" record -q -o "$2/real$OMPI_COMM_WORLD_RANK.warpline" "$1" flood'
    run("mpirun.openmpi", "-n", 2, "sh", "-c", each, WARPLINE, program, scratch)
    parts = [scratch / f"{rank}.warpline" for rank in range(1024)]
    for rank, path in enumerate(parts):
        first = rank - rank % 2
        shutil.copy(scratch / f"real{rank % 2}.warpline", path)
        with contextlib.closing(sqlite3.connect(path)) as part:
            part.executescript(
                f"PRAGMA synchronous = OFF; UPDATE process SET rank = {rank}, host = 'node{rank}'; UPDATE "
                "rank_end SET world_size = 1024;"
                f"UPDATE property SET value = 'clock{rank}' WHERE key = 'clock'; UPDATE message SET key = key "
                f"/ 1024 * 1024 + {rank // 2};"
                + "".join(
                    f"UPDATE {name} SET from_rank = from_rank + {first}, to_rank = to_rank + {first};"
                    for name in ("message", "message_total")
                )
            )
    for count in (64, 256, 1024):
        taken = [
            peak_mib(WARPLINE, "import", "-f", "-o", scratch / "all.warpline", *parts[:count]) for _ in range(rounds)
        ]
        with contextlib.closing(sqlite3.connect(scratch / "all.warpline")) as whole:
            (events,) = whole.execute(
                "SELECT (SELECT count(*) FROM api_calls) + 2 * count(*) FROM messages WHERE received_ns >= sent_ns"
            ).fetchone()
        seconds, peak = map(statistics.median, zip(*taken, strict=True))
        print(
            f"{count} ranks: {events} events in {seconds:.2f} s, {seconds / events * 1e6:.2f} µs each, peak "
            f"{peak:.0f} MiB"
        )


def share(scratch, sizes, rounds):
    def advised(start):
        run(*recorder(scratch), JACOBI, start, *sizes)
        return next(
            (
                row["suggested"]
                for row in table("advise", scratch / "run.warpline")
                if row["subject"] == "offload share"
            ),
            start,
        )

    suggested = {start: advised(start) for start in (0.1, 0.5, 0.9)}
    times = {value: [] for value in sorted({step / 20 for step in range(21)} | set(suggested.values()))}
    for _ in range(rounds):
        for value, own in times.items():
            own.append(float(run(JACOBI, value, *sizes)[1].split()[-2]))
    medians = {value: statistics.median(own) for value, own in times.items()}
    print(" ".join(f"{value}:{seconds:.3f}" for value, seconds in medians.items()))
    best = min(medians, key=medians.get)
    for start, value in suggested.items():
        print(
            f"from {start} ({medians[start] / medians[best]:.2f}) to {value}: {medians[value] / medians[best]:.3f} "
            f"of the best, which is {best}"
        )


def profile(scratch, *_):
    for steps in (20_000, 200_000, 600_000):
        seconds, peak = peak_mib(*recorder(scratch, "--mode", "profile", "--sample"), JACOBI, 0.5, 128, steps)
        events = sum(row["events"] for row in table("show", "trace-size", scratch / "run.warpline"))
        size = (scratch / "run.warpline").stat().st_size
        print(f"{events} events in {seconds:.0f} s: peak {peak:.0f} MiB, {size / 1e6:.1f} MB")


def main():
    benchmarks = {one.__name__: one for one in (cost, hotspots, messages, merge, share, profile)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("command", nargs="*")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks[options.benchmark](Path(scratch), options.command, options.rounds)


if __name__ == "__main__":
    main()
