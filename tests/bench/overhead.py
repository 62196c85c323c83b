#!/usr/bin/env python3
"""Measures what recording costs, as ratios to the bare program and to Nsight Systems in the same run.

Usage: overhead.py [--warpline PATH] [--programs FOLDER] [--nsys PATH] [--rounds N] [--models LIST] BENCHMARK…
Contenders take turns, and each figure is the median of its rounds.
"""

import argparse
import contextlib
import json
import re
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAUNCHES = 200_000


def run(command):
    start = time.perf_counter()
    # Not a pipe, which a helper that a profiler leaves behind would keep open.
    with tempfile.TemporaryFile("w+") as output:
        subprocess.run([str(word) for word in command], check=True, stdout=output, stderr=subprocess.STDOUT)
        elapsed = time.perf_counter() - start
        output.seek(0)
        return elapsed, output.read()


def seconds(command):
    return run(command)[0]


def steps_in_turns(commands, scratch, turns):
    """Step times drift by a factor of two within seconds, so all contenders stay alive and take short turns."""
    processes, peers, samples = [], {}, {name: [] for name in commands}
    with contextlib.ExitStack() as sockets:
        for number, (name, command) in enumerate(commands.items()):
            peers[name] = sockets.enter_context(socket.socket(socket.AF_UNIX))
            (scratch / f"turns{number}").unlink(missing_ok=True)
            peers[name].bind(str(scratch / f"turns{number}"))
            peers[name].listen()
            peers[name].settimeout(60)
            words = [*command, "--steps", 8, "--turns", peers[name].getsockname()]
            processes.append(subprocess.Popen([str(word) for word in words], stdout=subprocess.DEVNULL))
        peers = {name: sockets.enter_context(server.accept()[0]) for name, server in peers.items()}
        for _ in range(turns):
            for name, peer in peers.items():
                peer.sendall(b".")
                samples[name].append(float(peer.recv(64)))
    assert all(process.wait() == 0 for process in processes)
    return samples


def count(database, table):
    with sqlite3.connect(database) as connection:
        exists = connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone()
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0] if exists else 0


class Bench:
    def __init__(self, options, scratch):
        self.options = options
        self.scratch = scratch
        self.ours = scratch / "run.warpline"
        self.theirs = scratch / "run.sqlite"
        self.record = [options.warpline, "record", "--quiet", "-o", self.ours, "--"]
        self.nsys = [options.nsys, "profile", "--export", "sqlite", "--force-overwrite", "true", "-o", scratch / "run"]

    def medians(self, measure, program, with_nsys):
        contenders = {"bare": [], "warpline": self.record} | ({"nsys": self.nsys} if with_nsys else {})
        samples = {name: [] for name in contenders}
        run(program)  # Fills the kernel and file caches.
        for _ in range(self.options.rounds):
            self.ours.unlink(missing_ok=True)
            for name, prefix in contenders.items():
                samples[name].append(measure(prefix + program))
                print(f"  {name} {samples[name][-1]:.3f}", file=sys.stderr, flush=True)
        for name, values in samples.items():
            print(f"  {name:9} median {statistics.median(values):.3f}, from {min(values):.3f} to {max(values):.3f}")
        return {name: statistics.median(values) for name, values in samples.items()}

    def compare_counts(self):
        for view, table in [("kernel_launches", "KERNEL"), ("transfers", "MEMCPY")]:
            ours, theirs = count(self.ours, view), count(self.theirs, f"CUPTI_ACTIVITY_KIND_{table}")
            print(f"  {view}: {ours}, and {theirs} in Nsight Systems")
            assert ours == theirs

    def opencl(self):
        for scenario in ["launch", "batches"]:
            print(f"{LAUNCHES} OpenCL launches ({scenario}), seconds")
            times = self.medians(seconds, [self.options.programs / "opencl-scenarios", scenario, LAUNCHES], False)
            assert count(self.ours, "kernel_launches") == LAUNCHES
            print(f"  warpline / bare = {times['warpline'] / times['bare']:.2f} (target: 1.5)")
            print(f"  {self.ours.stat().st_size / (2 * LAUNCHES):.1f} bytes an event")

    def memory(self):
        for launches in [LAUNCHES, LAUNCHES * 10, LAUNCHES * 125]:
            self.ours.unlink(missing_ok=True)
            command = [*self.record, self.options.programs / "opencl-scenarios", "batches", launches]
            recorder = subprocess.Popen([str(word) for word in command], stderr=subprocess.DEVNULL)
            peak = 0
            while recorder.poll() is None:
                found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{recorder.pid}/status").read_text())
                peak = max(peak, int(found.group(1)) if found else 0)
                time.sleep(0.005)
            assert count(self.ours, "kernel_launches") == launches
            assert count(self.ours, "api_calls") > launches and count(self.ours, "losses") == 0
            print(f"{launches} launches: the recorder's peak memory is {peak / 1024:.1f} MiB")

    def cuda(self):
        print(f"{LAUNCHES} empty CUDA launches until they can be queried, seconds")
        times = self.medians(seconds, [self.options.programs / "cuda-scenarios", "launch", LAUNCHES], True)
        self.compare_counts()
        print(f"  warpline / nsys = {times['warpline'] / times['nsys']:.2f} (target: 0.25)")

    def pytorch(self):
        for model in self.options.models.split(","):
            print(f"A PyTorch training step ({model}), milliseconds")
            self.ours.unlink(missing_ok=True)
            train = [sys.executable, ROOT / "tests/targets/train.py", "--model", model]
            contenders = {"bare": train, "warpline": self.record + train, "nsys": self.nsys + train}
            contenders["profiler"] = [*train, "--profiler", "stacks"]
            samples = steps_in_turns(contenders, self.scratch, 10 * self.options.rounds)
            added = {}
            for name, values in samples.items():
                added[name] = statistics.median(value - bare for value, bare in zip(values, samples["bare"]))
                print(f"  {name:9} median {statistics.median(values):.3f}, {added[name]:.3f} over bare in its turn")
            self.compare_counts()
            print(f"  added by warpline / added by nsys = {added['warpline'] / added['nsys']:.2f} (target: 0.5)")
            print(f"  … / added by torch.profiler = {added['warpline'] / added['profiler']:.2f} (target: 0.33)")
            self.print_attribution()

    def print_attribution(self):
        query = """SELECT scope, total(duration_ns),
                          total(iif(operator IS NOT NULL AND line IS NOT NULL, duration_ns, 0))
                   FROM kernel_launches LEFT JOIN launch_operators ON id = launch_id GROUP BY 1"""
        with sqlite3.connect(self.ours) as connection:
            rows = connection.execute(query).fetchall()
        whole = sum(row[1] for row in rows)
        print("  kernel time on:", ", ".join(f"{scope or 'nothing'} {time / whole:.2%}" for scope, time, _ in rows))
        assert sum(time for scope, time, _ in rows if scope) >= 0.99 * whole
        print(f"  with an operator and a line: {sum(row[2] for row in rows) / whole:.2%}")

    def ready(self):
        """From the program's start until its recording can be queried, and the part of that after the program's end."""
        train = [sys.executable, ROOT / "tests/targets/train.py", "--steps", 300]
        for title, program in {
            "empty launches": [self.options.programs / "cuda-scenarios", "launch", LAUNCHES],
            "300 training steps": train,
        }.items():
            print(f"Until a recording of {title} is ready, seconds")
            times = self.medians(seconds, program, False)
            self.ours.unlink()
            whole = seconds(self.record + program)
            summary = json.loads(run([self.options.warpline, "show", "summary", self.ours, "--format", "json"])[1])
            after = whole - summary[0]["duration_ns"] / 1e9
            print(f"  warpline / bare = {times['warpline'] / times['bare']:.2f} (target: 1.1)")
            print(f"  outside the program's own run: {after:.3f}, or {after / times['bare']:.1%} of the bare one")

    def counts(self):
        self.nsys.append("--cuda-graph-trace=node")
        print("Streams, NVTX and graphs")
        self.ours.unlink(missing_ok=True)
        for prefix in [self.record, self.nsys]:
            run([*prefix, self.options.programs / "cuda-scenarios", "mix"])
        self.compare_counts()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warpline", type=Path, default=ROOT / "build/bin/warpline")
    parser.add_argument("--programs", type=Path, default=ROOT / "build/tests/programs")
    parser.add_argument("--nsys", default="nsys")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--models", default="transformer,resnet")
    parser.add_argument("benchmarks", nargs="+", choices=["opencl", "memory", "cuda", "pytorch", "ready", "counts"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.benchmarks:
            getattr(Bench(options, Path(scratch)), name)()


if __name__ == "__main__":
    main()
