#!/usr/bin/env python3
"""Runs every benchmark that this machine has the means for, and says what each of the others needs.

Usage: scripts/bench [--list] [NAME…]
Other people's programs are named by variables, which --list shows. The output is also kept in build/bench/.
"""

import argparse
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LOGS = ROOT / "build/bench"
VARIABLES = {
    "LULESH": "LULESH 2.0, built with Open MPI and OpenMP",
    "NAS": "a folder from `probes.py build`",
    "NAS_SMALL": "the same with --size S",
    "OPENCL_SUITES": "a folder from opencl_suites.py",
    "TORCH_TRACE": "a trace from torch.profiler, with stacks",
    "BLOCK_PROGRAMS": "a file with a case of hints.py on each line",
}
COMPILE = "cc -O2 -g -I$BUILD/include -DCL_TARGET_OPENCL_VERSION=120 -o program $BENCH/"
# Threads that spin at a barrier make a run take many times as long where the ranks outnumber the cores.
LULESH = "-- mpirun --oversubscribe -x OMP_NUM_THREADS=1 -n 8 $LULESH -s 30 -i 300"

# By name: what it needs beside its variables, which is a GPU, a program or a module of Python, and its commands.
BENCHMARKS = {
    "window": ("xvfb-run", "xvfb-run -a -s '-screen 0 1920x1080x24' window.py --rounds 3 ."),
    "writing": ("", "$BUILD/tests/bench-writing 1000000 small && $BUILD/tests/bench-writing 100000000 large"),
    "opencl": ("", "overhead.py --rounds 15 opencl"),
    "memory": ("", "overhead.py memory"),
    "cuda": ("GPU nsys", "overhead.py --rounds 3 counts cuda"),
    "pytorch": ("GPU nsys torch torchvision", "overhead.py --rounds 3 pytorch ready"),
    "host": ("perf", f"hybrid.py cost {LULESH} && hybrid.py hotspots -- $LULESH -s 30 -i 300"),
    "messages": ("", f"hybrid.py messages {LULESH}"),
    "merge": ("", "hybrid.py merge"),
    "profile": ("", "hybrid.py profile"),
    "share": ("", "hybrid.py share"),
    "counters": (
        "oclgrind",
        "counters.py exact $OPENCL_SUITES/small.cases && counters.py cost $OPENCL_SUITES/large.cases",
    ),
    "cuda-counters": ("GPU ncu", "cuda_counters.py -- $BUILD/tests/programs/cuda-counters five"),
    "probes": ("", "probes.py verify $NAS/*-O[23] && probes.py cost $NAS/*-O[23] && probes.py trace $NAS/*.g-O2"),
    "probe-counts": ("valgrind", "probes.py exact $NAS_SMALL/*-O[23]"),
    "tracing": ("valgrind", "probes.py loops"),
    "caches": ("valgrind", "prediction.py caches"),
    "network": ("smpirun", "prediction.py network"),
    "fit": ("extrap", "prediction.py fit"),
    "schedule": ("ortools", "prediction.py schedule --seconds 30"),
    "replay": ("GPU", f"{COMPILE}alternating.c -lOpenCL && extrapolation.py replay ./program 400000"),
    "network-replay": ("", "mpicc -O2 -g -o program $BENCH/volleys.c && extrapolation.py network ./program"),
    "extrapolation": (
        "",
        f"""{COMPILE}growing.c -ldl && $BUILD/bin/warpline calibrate -o here.toml &&
        for pair in product,512 stencil,1024 substitution,640 attraction,1024; do
          CPATH=$BUILD/include extrapolation.py --rounds 7 --hardware here.toml --model $BENCH/growing.c \\
            sizes ${{pair/,/ }} ./program ${{pair%,*}} {{n}}
        done""",
    ),
    "convolution": ("", "$BUILD/examples/convolution"),
    "importing": ("", "importing.py --rounds 3 $TORCH_TRACE ."),
    "comparing": ("", "comparing.py"),
    "hints": ("GPU", "xargs -a $BLOCK_PROGRAMS -d '\\n' hints.py --rounds 5"),
    "twins": ("", "twins.py --rounds 2 opencl"),
    "cuda-twins": ("GPU", "twins.py --rounds 2 cuda"),
}


def lacking(needs, commands):
    def has(need):
        if need == "GPU":
            return shutil.which("nvidia-smi") and subprocess.run(["nvidia-smi"], capture_output=True).returncode == 0
        return shutil.which(need) or importlib.util.find_spec(need.replace("-", "_"))

    unset = sorted(set(re.findall(r"\$(\w+)", commands)) & set(VARIABLES) - set(os.environ))
    return [need for need in needs.split() if not has(need)] + [f"${name} ({VARIABLES[name]})" for name in unset]


def run(name, commands):
    scratch = LOGS / "scratch"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    places = {"BUILD": ROOT / "build", "BENCH": ROOT / "tests/bench", "PYTHON": sys.executable, "PYTHONUNBUFFERED": "1"}
    script = re.sub(r"\b\w+\.py\b", r'"$PYTHON" -B "$BENCH"/\g<0>', commands)
    words = ["bash", "-eo", "pipefail", "-c", f'{{ {script}; }} 2>&1 | tee "$0"', LOGS / f"{name}.log"]
    start = time.monotonic()
    status = subprocess.run(words, cwd=scratch, env=os.environ | places).returncode
    shutil.rmtree(scratch)
    return f"ran in {time.monotonic() - start:.0f} s" if status == 0 else "FAILED"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--list", action="store_true", help="only say what would run")
    parser.add_argument("names", nargs="*", metavar="NAME")
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {unknown.pop()}. --list shows them")
    outcomes = {}
    for name in options.names or BENCHMARKS:
        if missing := lacking(*BENCHMARKS[name]):
            outcomes[name] = "needs " + ", ".join(missing)
        elif options.list:
            outcomes[name] = "can run"
        else:
            print(f"\n== {name}", flush=True)
            outcomes[name] = run(name, BENCHMARKS[name][1])
    print(*(f"{name:15}{outcome}" for name, outcome in outcomes.items()), sep="\n")
    sys.exit("FAILED" in outcomes.values())
