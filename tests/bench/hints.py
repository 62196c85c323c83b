#!/usr/bin/env python3
"""Compares predicted and measured block-size hints with an exhaustive search, on programs that take their block.

Usage: hints.py [--warpline PATH] [--rounds N] "PROGRAM X Y"…
`PROGRAM X Y` must run with blocks of X by Y, which is the poor start. `PROGRAM N` must run N times with every block
that it can take. Every time comes from that search, and so from the program's own launches and not from a replay.
"""

import argparse
import collections
import json
import re
import sqlite3
import statistics
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def run(*command):
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def medians(recording):
    times = collections.defaultdict(lambda: collections.defaultdict(list))
    with sqlite3.connect(recording) as connection:
        for name, x, y, time in connection.execute("SELECT name, block_x, block_y, duration_ns FROM kernel_launches"):
            times[name][x, y].append(time)
    return {name: {block: statistics.median(all) for block, all in blocks.items()} for name, blocks in times.items()}


def hints(warpline, recording, basis):
    advice = json.loads(run(warpline, "advise", recording, "--format", "json"))
    chosen = [one for one in advice if one["rule"] == "block-size" and one["basis"] == basis]
    return {one["subject"]: tuple(one["suggested_block"][:2]) for one in chosen}


def label(block):
    return str(block[0]) if block[1] == 1 else f"{block[0]} × {block[1]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warpline", type=Path, default=ROOT / "build/bin/warpline")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("commands", nargs="+")
    options = parser.parse_args()
    counts = collections.Counter()
    print("| Program | Kernel | Best | Start | Predicted hint | Measured hint |\n|---|---|---|---|---|---|")
    for command in map(str.split, options.commands):
        with tempfile.TemporaryDirectory() as scratch:
            search, plain, tuned = (Path(scratch) / f"{name}.warpline" for name in ("search", "plain", "tuned"))
            run(options.warpline, "record", "-o", search, "--", command[0], options.rounds)
            run(options.warpline, "record", "-o", plain, "--", *command)
            run(options.warpline, "tune", "--kernel", ".", "-o", tuned, "--", *command)
            predicted, measured = (
                hints(options.warpline, plain, "predicted"),
                hints(options.warpline, tuned, "measured"),
            )
            start = (int(command[1]), int(command[2]))
            for name, times in medians(search).items():
                if start not in times:
                    continue  # The program does not let this kernel's block be chosen.
                best = min(times, key=times.get)
                blocks = [start, predicted.get(name, start), measured.get(name, start)]
                if not all(block in times for block in blocks):
                    print(f"| {name} | a hint is outside the search: {blocks} |")
                    counts["outside the search"] += 1
                    continue
                before, guess, proof = (times[block] / times[best] for block in blocks)
                counts["kernels"] += 1
                counts["predicted within 10%"] += guess <= 1.1
                counts["measured within 3%"] += proof <= 1.03
                counts["slower"] += max(guess, proof) > before
                cells = [f"{label(block)}: {times[block] / times[best]:.3f}" for block in blocks]
                cells[1:] = [
                    cell if block != start else f"none: {before:.3f}" for cell, block in zip(cells[1:], blocks[1:])
                ]
                kernel = re.search(r"(\w+)(<.*>)?\(", name + "(").group(1)
                fastest = f"{label(best)}: {times[best] / 1000:.1f} µs"
                print(f"| {Path(command[0]).name} | `{kernel}` | {fastest} | {' | '.join(cells)} |", flush=True)
    print(", ".join(f"{what}: {count}" for what, count in counts.items()))


main()
