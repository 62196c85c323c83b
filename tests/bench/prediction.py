#!/usr/bin/env python3
"""Holds predictions and schedules against their peers, on seeded cases.

Usage: prediction.py schedule    against the optimum of OR-Tools' CP-SAT (pip install ortools)
       prediction.py caches      against cachegrind
       prediction.py network     against SimGrid's SMPI (apt install libsimgrid-dev)
       prediction.py fit         against Extra-P (pip install extrap)
"""

import argparse
import itertools
import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/support"))
import cachegrind  # noqa: E402

WARPLINE = Path(os.environ.get("WARPLINE", ROOT / "build/bin/warpline"))


def table(*words):
    done = subprocess.run([WARPLINE, *map(str, words), "--format", "json"], check=True, capture_output=True, text=True)
    return json.loads(done.stdout)


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def caches(folder, options):
    cachegrind.build(folder, options.size)
    for first, last in [("16384,1,32", "262144,1,32"), ("32768,8,64", "1048576,16,64"), ("49152,12,64", "524288,2,64")]:
        for function in ("ijk", "ikj", "jik", "jki", "kij", "kji", "stencil", "transpose"):
            (accesses, *misses), theirs = timed(cachegrind.counts, folder, function, first, last)
            source, model = [folder / "nests.c", "--function", function], folder / "nest.lua"
            words = ["--cache", first, "--cache", last, "--table", "caches"]
            rows, with_clang = timed(table, "predict", *source, *words)
            subprocess.run([WARPLINE, "predict", *source, "-fo", model], check=True, capture_output=True)
            same, alone = timed(table, "predict", model, *words)
            assert same == rows
            ratios = [
                (row["misses"] / rows[0]["accesses"], one / accesses) for row, one in zip(rows, misses, strict=True)
            ]
            errors = "  ".join(f"{wanted:7.3%} {got / wanted - 1:+6.1%}" for got, wanted in ratios)
            speeds = [f"{ours * 1e3:3.0f} ms, {theirs / ours:4.0f} times as fast" for ours in (alone, with_clang)]
            print(f"{first:12} {function:10} {errors}  {speeds[0]}; from C {speeds[1]}", flush=True)


def network(folder, _):
    """The same messages as an MPI program under SMPI, with its correction factors and reverse traffic off."""
    subprocess.run(["smpicc", "-O2", ROOT / "tests/bench/exchanges.c", "-o", "exchanges"], cwd=folder, check=True)
    (folder / "platform.xml").write_text(
        """<?xml version='1.0'?><!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd"><platform version="4.1">
        <cluster id="c" prefix="n" suffix="" radical="0-1023" speed="1Gf" bw="10GBps" lat="1us" bb_bw="400GBps"
                 bb_lat="0s" sharing_policy="SPLITDUPLEX"/></platform>"""
    )
    (folder / "platform.toml").write_text(
        "[[computer]]\ncount = 1024\n"
        "[[network]]\nlatency_ns = 2000\ngb_per_s = 10\nbackbone_gb_per_s = 400\neager_bytes = 0\n"
    )
    settings = "bw-factor:0:1 lat-factor:0:1 simulate-computation:no send-is-detached-thresh:0 wtime:0".split()
    settings += ["allreduce:rdb", "bcast:binomial_tree", "alltoall:ring"]
    flags = [f"--cfg=smpi/{one}" for one in settings] + ["--cfg=network/crosstraffic:0", "--cfg=surf/precision:1e-12"]
    patterns = {
        "halo": "halo{edges = 'periodic', steps = 4,",
        "wavefront": "wavefront{blocks = 4,",
        "pipeline": "pipeline{items = 4,",
        "allreduce": "collective{operation = allreduce,",
        "broadcast": "collective{operation = broadcast,",
        "alltoall": "collective{operation = alltoall,",
    }
    for (name, template), ranks, size in itertools.product(patterns.items(), (64, 256, 1024), (1024, 262144)):
        if name == "alltoall" and ranks > 256:
            continue  # SimGrid takes many minutes.
        (folder / "model.lua").write_text(f"templates.{template} ranks = {ranks}, bytes = {size}}}")
        ours = sum(
            row["time_ns"] for row in table("predict", folder / "model.lua", "--hardware", folder / "platform.toml")
        )
        words = ["smpirun", "-np", ranks, "-platform", "platform.xml", *flags, "./exchanges", name, size]
        done = subprocess.run(list(map(str, words)), cwd=folder, check=True, capture_output=True, text=True)
        theirs = max(map(float, done.stdout.split()))
        print(f"{name:10} {ranks:5} {size:7} B {theirs / 1e3:10.1f} µs {ours / theirs - 1:+7.2%}", flush=True)


def fits(tasks, processors, limit, seconds):
    """Whether any schedule ends by the limit, or None if the solver runs out of time. It proves this far sooner than
    a bound on the least makespan, since a limit rules out the narrow widths, which waste least."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    intervals, widths, areas = [], [], []
    for task in tasks:
        chosen = {width: model.new_bool_var("") for width, duration in task.items() if duration <= limit}
        model.add_exactly_one(chosen.values())
        start, duration, end = (model.new_int_var(0, limit, "") for _ in range(3))
        widths.append(model.new_int_var(1, processors, ""))
        model.add(duration == sum(task[width] * used for width, used in chosen.items()))
        model.add(widths[-1] == sum(width * used for width, used in chosen.items()))
        intervals.append(model.new_interval_var(start, duration, end, ""))
        areas += [width * task[width] * used for width, used in chosen.items()]
    model.add_cumulative(intervals, widths, processors)
    model.add(sum(areas) <= processors * limit)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    return {cp_model.OPTIMAL: True, cp_model.INFEASIBLE: False}.get(solver.solve(model))


def optimum(tasks, processors, known, seconds):
    """The best makespan that the solver finds below a known one, else that one, and the bound that it proves."""
    best = bound = known
    while (answer := fits(tasks, processors, bound - 1, seconds)) is not False:
        bound -= 1
        best = bound if answer else best
    return best, bound


def schedule(folder, options):
    for seed in range(20):
        generator = random.Random(seed)
        tasks = []
        for _ in range(15):  # Amdahl's law with a cost of communication, at some of the widths.
            work, serial, talk = generator.uniform(20, 200), generator.uniform(0, 0.3), generator.uniform(0, 1)
            widths = range(1, 11) if seed % 2 == 0 else generator.sample(range(1, 11), 3)
            tasks.append({p: round(work * (serial + (1 - serial) / p) + talk * (p - 1)) for p in widths})
        rows = [f"t{number},{width},{time}" for number, task in enumerate(tasks) for width, time in task.items()]
        (folder / "tasks.csv").write_text("\n".join(["task,processors,seconds", *rows, ""]))
        start = time.perf_counter()
        ours = max(row["end_ns"] for row in table("schedule", folder / "tasks.csv", "--processors", 10)) / 1e9
        took = time.perf_counter() - start
        best, bound = optimum(tasks, 10, round(ours), options.seconds)
        print(f"{seed:2}  {ours:4.0f} in {took:.1f} s  best {best:4.0f}  bound {bound:4.0f}  {ours / bound - 1:+.2%}")


def extra_p(names, rows, target):
    from extrap.entities.callpath import Callpath
    from extrap.entities.coordinate import Coordinate
    from extrap.entities.measurement import Measurement
    from extrap.entities.metric import Metric
    from extrap.modelers.multi_parameter.multi_parameter_modeler import MultiParameterModeler
    from extrap.modelers.single_parameter.basic import SingleParameterModeler

    points = [Measurement(Coordinate(*point), Callpath("a"), Metric("t"), values) for point, values in rows.items()]
    modeler = SingleParameterModeler() if len(names) == 1 else MultiParameterModeler()
    function = modeler.model([points])[0].hypothesis.function
    return float(function.evaluate(target[0] if len(names) == 1 else target))


def fit(folder, options):
    log = math.log2
    families = {
        "n": ("n", lambda n: n),
        "n log n": ("n", lambda n: n * log(n)),
        "n^2": ("n", lambda n: n**2),
        "n^3": ("n", lambda n: n**3),
        "n^1.5": ("n", lambda n: n**1.5),
        "n^(4/3)": ("n", lambda n: n ** (4 / 3)),
        "n^0.75 log n": ("n", lambda n: n**0.75 * log(n)),
        "log^2 n": ("n", lambda n: log(n) ** 2),
        "n^2 + 300 n": ("n", lambda n: n**2 + 300 * n),
        "n^2 p": ("np", lambda n, p: n**2 * p),
        "n + 60 log p": ("np", lambda n, p: n + 60 * log(p)),
        "n sqrt(p)": ("np", lambda n, p: n * p**0.5),
    }
    for noise in (0.01, 0.05):
        every, inside = [], []
        for name, (names, growth) in families.items():
            errors = []
            for seed in range(10):
                generator = random.Random(f"{name}{seed + options.seed}")
                axes = [(64, 128, 256, 512, 1024), (4, 8, 16, 32, 64)][: len(names)]
                constant = growth(*(axis[0] for axis in axes)) * generator.choice((0, 0.3, 3))
                rows = {
                    point: [(constant + growth(*point)) * generator.gauss(1, noise) for _ in range(3)]
                    for point in itertools.product(*axes)
                }
                lines = [",".join(map(str, [*point, value])) for point, values in rows.items() for value in values]
                (folder / "points.csv").write_text("\n".join([",".join([*names, "time"]), *lines, ""]))
                target = [8 * axis[-1] for axis in axes]
                at = [word for pair in zip(names, target, strict=True) for word in ("--at", "{}={}".format(*pair))]
                (ours,) = table("fit", folder / "points.csv", *at)
                truth = constant + growth(*target)
                errors.append([abs(value / truth - 1) for value in (ours["predicted"], extra_p(names, rows, target))])
                inside.append(ours["low"] <= truth * generator.gauss(1, noise) <= ours["high"])
            every += errors
            print(f"{noise:.0%}  {name:14}", *(f"{statistics.mean(side):7.1%}" for side in zip(*errors, strict=True)))
        for title, average in (("mean", statistics.mean), ("median", statistics.median)):
            print(f"{noise:.0%}  {title:14}", *(f"{average(side):7.1%}" for side in zip(*every, strict=True)))
        print(f"{noise:.0%}  inside the interval: {statistics.mean(inside):.0%}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=["schedule", "fit", "caches", "network"])
    parser.add_argument("--seconds", type=float, default=20, help="for the solver, on each question")
    parser.add_argument("--seed", type=int, default=200, help="of the first case to fit")
    parser.add_argument("--size", type=int, default=500, help="of the matrices")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        {"schedule": schedule, "fit": fit, "caches": caches, "network": network}[arguments.benchmark](
            Path(scratch), arguments
        )
