#!/usr/bin/env python3
"""Measures importing a large Kineto trace, beside Python's json.load of the same file.

Usage: importing.py [--warpline PATH] [--rounds N] [--megabytes N] TRACE FOLDER
The large traces repeat the events of TRACE, at later times and with new ids, grouped by kind as Kineto writes them.
"""

import argparse
import gzip
import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOVED = re.compile(r'("(?:ts|correlation|id|External id|Sequence number)": )(\d+)')


def enlarge(trace, path, size):
    """Returns the number of launches."""
    text = (gzip.open if trace.suffix == ".gz" else open)(trace, "rt").read()
    head, rest = text.split('"traceEvents": [', 1)
    events = [match.group() for match in re.finditer(r'  \{\n    "ph": "[Xsfi]".*?\n  \},\n', rest, re.DOTALL)]
    parsed = [json.loads(event.rstrip(",\n")) for event in events]
    period = int(max(one["ts"] + one.get("dur", 0) for one in parsed) - min(one["ts"] for one in parsed)) + 100
    copies = size // sum(map(len, events)) + 1
    kinds = {"cpu_op": 0, "fwdbwd": 0, "user_annotation": 0, "python_function": 1}
    pairs = sorted(zip(events, parsed), key=lambda pair: kinds.get(pair[1].get("cat"), 2))
    with path.open("w") as output:
        output.write(head + '"traceEvents": [\n')
        for _, group in itertools.groupby(pairs, lambda pair: kinds.get(pair[1].get("cat"), 2)):
            whole = "".join(event for event, _ in group).replace("%", "%%")
            pattern, numbers = MOVED.sub(r"\1%d", whole), [int(number) for _, number in MOVED.findall(whole)]
            for copy in range(copies):
                output.write(pattern % tuple(number + copy * period for number in numbers))
        output.write('{"ph": "M", "name": "process_name", "pid": 0, "args": {"name": "python"}}]}\n')
    return copies * sum(one.get("cat") == "kernel" for one in parsed)


def measure(*command):
    """Seconds, and peak memory in MB."""
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warpline", type=Path, default=ROOT / "build/bin/warpline")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("trace", type=Path)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    small, large, output = (options.folder / name for name in ("small.json", "large.json", "out.warpline"))
    enlarge(options.trace, small, options.megabytes * 100_000)
    launches = enlarge(options.trace, large, options.megabytes * 1_000_000)
    load = "import json, os, sys; trace = json.load(open(sys.argv[1])); os._exit(0)"
    contenders = {
        "json.load": [sys.executable, "-c", load, large],
        "a tenth": [options.warpline, "import", small, "-o", output],
        "import": [options.warpline, "import", large, "-o", output],
    }
    samples = {name: [] for name in contenders}
    for _ in range(options.rounds):
        for name, command in contenders.items():
            output.unlink(missing_ok=True)
            samples[name].append(measure(*command))
    summary = json.loads(subprocess.check_output([options.warpline, "show", "summary", output, "--format", "json"]))
    assert summary[0]["kernel_launches"] == launches
    seconds = {name: statistics.median(one[0] for one in values) for name, values in samples.items()}
    for name, values in samples.items():
        print(f"{name:10} {seconds[name]:.2f} s, {max(one[1] for one in values):.0f} MB")
    print(f"import / json.load = {seconds['import'] / seconds['json.load']:.2f} (target: 0.33)")
    print(f"import / a tenth = {seconds['import'] / seconds['a tenth']:.1f} (target: 11)")


if __name__ == "__main__":
    main()
