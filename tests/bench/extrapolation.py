#!/usr/bin/env python3
"""Holds predictions against real runs.

Usage: extrapolation.py replay ALTERNATING TRIPS     a build of alternating.c, and trips that take about a millisecond
       extrapolation.py network VOLLEYS              a build of volleys.c with Open MPI
       extrapolation.py gpu NAME BEFORE AFTER…       pairs of recordings of a program, the second made on that GPU
       extrapolation.py sizes PART N COMMAND…        {n} in the command is the side of a square problem

`sizes` fits five sizes from N / 2 to N, and predicts 8 times the elements. With --model, a C file or its saved model is
also scaled to the run at N. PART is a kernel or a range. Extra-P gets the same times, where it is installed.
Each time is the quickest of its rounds, since other programs can only slow it.
"""

import argparse
import contextlib
import importlib.util
import itertools
import json
import math
import os
import sqlite3
import subprocess
import tempfile
from pathlib import Path

from prediction import extra_p

ROOT = Path(__file__).resolve().parents[2]
WARPLINE = os.environ.get("WARPLINE", ROOT / "build/bin/warpline")


def warpline(*words):
    return subprocess.run([WARPLINE, *map(str, words)], check=True, capture_output=True, text=True).stdout


def table(*words):
    return json.loads(warpline(*words, "--format", "json"))


def number(recording, query, *values):
    with contextlib.closing(sqlite3.connect(recording)) as connection:
        return connection.execute(query, values).fetchone()[0]


def replay(folder, options):
    """From the first kernel to the last, which leaves out the driver's start."""
    program, trips = options.words[0], int(options.words[1])
    span = "SELECT max(start_ns + duration_ns) - min(start_ns) FROM kernel_launches"

    def recorded(*arguments):
        warpline("record", "-qfo", folder / "run.warpline", "--", program, *arguments, 200)
        return number(folder / "run.warpline", span)

    def replayed(*settings):
        changes = [word for one in settings for word in ("--set", one)]
        warpline("predict", folder / "before.warpline", "-fo", folder / "after.warpline", *changes)
        return number(folder / "after.warpline", span)

    for before, cases in {
        (trips, 600, 1): [
            ((trips // 2, 600, 1), ["kernel:climb=2"]),
            ((trips, 600, 0), ["wait:clFinish=0"]),
            ((trips // 4, 300, 0), ["kernel:climb=4", "host=2", "wait:clFinish=0"]),
        ],
        (trips, 600, 0): [((trips // 4, 600, 0), ["kernel:climb=4"]), ((trips, 2400, 0), ["host=0.25"])],
    }.items():
        measured = recorded(*before)
        (folder / "run.warpline").replace(folder / "before.warpline")
        print(f"{before}: {measured / 1e6:.1f} ms, unchanged {replayed() / measured - 1:+.2%}")
        for after, settings in cases:
            predicted, real = replayed(*settings), recorded(*after)
            print(f"  {' '.join(settings):40} {real / 1e6:6.1f} ms: {predicted / real - 1:+.1%}")


def network(folder, options):
    """Shared memory and TCP within this machine stand for two networks. A run on each is replayed on the other."""
    span = """SELECT max(start_ns) - min(start_ns + duration_ns) FROM api_calls
              WHERE name = 'MPI_Barrier' AND rank = 0"""
    others = {"vader": "tcp", "tcp": "vader"}
    os.environ["OMPI_MCA_btl_tcp_if_include"] = "lo"
    for transport in others:
        os.environ["OMPI_MCA_btl"] = f"self,{transport}"
        warpline("calibrate", "-o", folder / f"{transport}.toml")
    for pattern, size in itertools.product(("pingpong", "halo", "allreduce"), (64, 1 << 20)):
        real = dict.fromkeys(others, math.inf)
        for _, transport in itertools.product(range(options.rounds), others):
            os.environ["OMPI_MCA_btl"] = f"self,{transport}"
            warpline("record", "-qfo", folder / "run", "--", "mpirun", "-n", 2, options.words[0], pattern, size)
            if (took := number(folder / "run", span)) < real[transport]:
                real[transport] = took
                (folder / "run").replace(folder / transport)
        for before, after in others.items():
            warpline("predict", folder / before, "--hardware", folder / f"{after}.toml", "-fo", folder / "run")
            error = number(folder / "run", span) / real[after] - 1
            print(f"{pattern:10}{size:8} bytes, {before:5} to {after:5} {real[after] / 1e6:7.1f} ms: {error:+.1%}")


def gpu(folder, options):
    name, *files = options.words
    busy = "SELECT sum(duration_ns) FROM kernel_launches"
    for before, after in zip(files[::2], files[1::2], strict=True):
        warpline("predict", before, "-fo", folder / "after.warpline", "--set", f"gpu={name}")
        was, real, predicted = (number(one, busy) for one in (before, after, folder / "after.warpline"))
        print(f"{Path(before).stem:16} kernels {was / 1e6:8.3f} ms to {real / 1e6:8.3f}: {predicted / real - 1:+.1%}")


def sizes(folder, options):
    part, largest, *command = options.words
    sides = [int(largest) * eighths // 8 for eighths in range(4, 9)]
    target = round(sides[-1] * 8**0.5 / options.multiple) * options.multiple
    query = (
        "SELECT sum(duration_ns) FROM (SELECT name, duration_ns FROM kernel_launches UNION ALL "
        "SELECT name, duration_ns FROM ranges) WHERE instr(name, ?) = 1"
    )

    def measured(side):
        times = {}
        for turn in range(options.rounds):
            path = folder / f"{side}-{turn}.warpline"
            warpline("record", "-qfo", path, "--", *(word.format(n=side) for word in command))
            times[number(path, query, part)] = path
        return list(times), times[min(times)]

    runs = {side: measured(side) for side in sides}
    real = min(measured(target)[0])
    rows = [f"{side},{min(times)}" for side, (times, _) in runs.items()]
    (folder / "times.csv").write_text("\n".join(["n,time", *rows, ""]))
    (fitted,) = table("fit", folder / "times.csv", "--at", f"n={target}")
    print(f"{part} at {target}: {real / 1e6:.2f} ms; fit {fitted['predicted'] / real - 1:+.1%}", end="")
    if importlib.util.find_spec("extrap"):
        theirs = extra_p("n", {(side,): [min(times)] for side, (times, _) in runs.items()}, [target])
        print(f"; Extra-P {theirs / real - 1:+.1%}", end="")
    if options.model:
        words = ["predict", options.model, "--set", f"n={target}", "--hardware", options.hardware]
        words += ["--function", part] if options.model.endswith(".c") else []
        for title, more in (("model", []), ("scaled", ["--measured", runs[sides[-1]][1], "--at", f"n={sides[-1]}"])):
            print(f"; {title} {sum(row['time_ns'] for row in table(*words, *more)) / real - 1:+.1%}", end="")
    print("\n  points:", json.dumps({side: times for side, (times, _) in runs.items()} | {target: [real]}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--multiple", type=int, default=1, help="that the large side must be of")
    parser.add_argument("--model")
    parser.add_argument("--hardware", help="from warpline calibrate")
    parser.add_argument("benchmark", choices=["replay", "network", "gpu", "sizes"])
    parser.add_argument("words", nargs="+")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        globals()[arguments.benchmark](Path(scratch), arguments)
