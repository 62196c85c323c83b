"""Cachegrind's data accesses and misses for one function of tests/targets/loop_nests.c."""

import re
import subprocess
from collections import Counter
from pathlib import Path

NESTS = Path(__file__).resolve().parents[1] / "targets/loop_nests.c"


def build(folder: Path, size: int) -> None:
    (folder / "nests.c").write_text(re.sub(r"#define N \d+", f"#define N {size}", NESTS.read_text()))
    subprocess.run(["gcc", "-O1", "-fno-inline", "nests.c", "-o", "nests"], cwd=folder, check=True)


def counts(folder: Path, function: str, first: str, last: str) -> tuple[int, int, int]:
    """Its accesses, and its misses in the first cache and in the last."""
    options = ["--tool=cachegrind", "--cache-sim=yes", f"--D1={first}", f"--LL={last}", "--cachegrind-out-file=counts"]
    subprocess.run(["valgrind", *options, "./nests", function], cwd=folder, check=True, capture_output=True)
    total: Counter[str] = Counter()
    events: list[str] = []
    inside = False
    for line in (folder / "counts").read_text().splitlines():
        if line.startswith("events:"):
            events = line.split()[1:]
        elif line.startswith("fn="):
            inside = line == f"fn={function}"
        elif inside and line[:1].isdigit():
            total.update(dict(zip(events, map(int, line.split()[1:]), strict=False)))
    return total["Dr"] + total["Dw"], total["D1mr"] + total["D1mw"], total["DLmr"] + total["DLmw"]
