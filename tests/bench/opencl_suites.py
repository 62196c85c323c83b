#!/usr/bin/env python3
"""Builds other people's OpenCL programs with made-up inputs, and lists them as cases for counters.py.

Usage: opencl_suites.py RODINIA POLYBENCH BABELSTREAM FOLDER
The first three are scratch checkouts of gpu-rodinia, polybenchGpu and BabelStream; the programs write into them.
FOLDER gets the programs, their inputs, `small.cases` for a simulator and `large.cases` for timing.
"""

import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np

RODINIA, POLYBENCH, BABELSTREAM, FOLDER = (Path(one).resolve() for one in sys.argv[1:5])
RANDOM = np.random.default_rng(1)
SIZES = ("small", "large")

# Each program's folder, sources, and arguments for both sizes. @ stands for the folder of that size's inputs.
PROGRAMS = {
    "b+tree": ("b+tree", "main.c kernel/*.c util/*/*.c", "file @/keys command @/queries", None),
    "backprop": ("backprop", "*.c *.cpp", "-n 256", "-n 65536"),
    "bfs": ("bfs", "bfs.cpp timer.cc", "@/graph", None),
    "cfd": ("cfd", "euler3d.cpp", "@/mesh -t cpu -p 0 -d 0", None),
    "dwt53": ("dwt2d", "main.cpp components.cpp", "-i @ -D 128x128 -f -5 -l 2 rgb", "-i @ -D 1024x1024 -f -5 -l 3 rgb"),
    "dwt53-grey": (
        "dwt2d",
        "main.cpp components.cpp",
        "-i @ -D 192x192 -c 1 -f -5 -l 1 rgb",
        "-i @ -D 768x768 -c 1 -f -5 -l 1 rgb",
    ),
    "gaussian": ("gaussian", "cl*.cpp gaussianElim.cpp utils.cpp ../util/timing.c", "-s 16", "-s 512"),
    "heartwall": ("heartwall", "main.c kernel/*.c util/*/*.c", "-f @/heart.avi -i @/heart -n 2", None),
    "hotspot": ("hotspot", "*.c", "64 2 4 @/heat @/heat out", "512 2 8 @/heat @/heat out"),
    "hotspot3D": ("hotspot3D", "*.c", "-n 64 -l 4 -i 2 -f @/heat @/heat out", "-n 256 -l 8 -i 4 -f @/heat @/heat out"),
    "hybridsort": ("hybridsort", "*.c", "@/floats", None),
    "kmeans": ("kmeans", "cluster.c rmse.c kmeans_clustering.c read_input.c kmeans.cpp", "-o -i @/points", None),
    "lavaMD": ("lavaMD", "main.c kernel/*.c util/*/*.c", "-boxes1d 1", "-boxes1d 4"),
    "leukocyte": ("leukocyte/OpenCL", "*.c ../meschach_lib/meschach.a", "@/cells.avi 1", None),
    "lud": ("lud", "ocl/lud.cpp common/common.c", "-s 64", "-s 512"),
    "myocyte": ("myocyte", "main.c kernel/*_wrapper.c util/*/*.c", "-time 1 -r @", None),
    "nn": ("nn", "cl*.cpp nearest*.cpp utils.cpp", "@/storms -r 5 -lat 30 -lng 90 -f @ -p 0 -d 0", None),
    "nw": ("nw", "nw.c", "64 10 ./nw.cl", "1024 10 ./nw.cl"),
    **{
        f"particles-{kind}": (
            "particlefilter",
            f"*_{kind}_seq.cpp",
            "-x 32 -y 32 -z 3 -np 512",
            "-x 128 -y 128 -z 5 -np 8192",
        )
        for kind in ("naive", "single", "double")
    },
    "pathfinder": ("pathfinder", "*.cpp ../util/timing.c", "-c 1000 -r 10 -h 4", "-c 100000 -r 40 -h 10"),
    "srad": (
        "srad",
        "main.c kernel/*_wrapper.c util/*/*.c",
        "-n 1 -l 0.5 -s 128 128 -p 0",
        "-n 4 -l 0.5 -s 502 458 -p 0",
    ),
    "streamcluster": (
        "streamcluster",
        "*.cpp",
        "10 20 4 256 256 64 none out 1 -p 0 -d 0",
        "10 20 32 4096 4096 500 none out 1 -p 0 -d 0",
    ),
}


def edit(path, pattern, replacement):
    path.write_text(re.sub(pattern, replacement, path.read_text(encoding="latin-1")), encoding="latin-1")


def build(name, folder, sources, *flags):
    """The sources mix C and C++ freely, so each is tried as both."""
    if not (FOLDER / name).exists():
        files = [file for pattern in sources.split() for file in sorted(folder.glob(pattern))]
        common = ["-O0", "-g", "-w", "-fcommon", "-fpermissive", f"-I{RODINIA}/opencl/util", f"-iquote{folder}", *flags]
        common += [f"-I{folder}/../meschach_lib", f"-I{folder}/common", "-no-pie", "-fopenmp", "-o", FOLDER / name]
        for compiler in (["gcc", "-std=gnu++98"], ["g++", "-std=gnu++98"], ["g++", "-std=gnu++17"]):
            words = [*compiler, *common, *files, "-lOpenCL", "-lstdc++", "-lm"]
            if (result := subprocess.run(words, capture_output=True, text=True)).returncode == 0:
                break
        else:
            print(f"{name} cannot be built:\n{result.stderr}", file=sys.stderr)
    return FOLDER / name


def write_video(path, frames):
    def chunk(tag, data):
        return tag + struct.pack("<I", len(data)) + data

    count, height, width = frames.shape
    stream = chunk(b"strh", b"vids" + bytes(16) + struct.pack("<4I", 1, 25, 0, count) + bytes(20))
    stream += chunk(b"strf", struct.pack("<3I2H", 40, width, height, 1, 8) + bytes(24))
    head = chunk(b"LIST", b"hdrl" + chunk(b"avih", bytes(56)) + chunk(b"LIST", b"strl" + stream))
    movie = chunk(b"LIST", b"movi" + b"".join(chunk(b"00db", one.astype("u1").tobytes()) for one in frames))
    index = b"".join(
        b"00db" + struct.pack("<3I", 16, 4 + i * (8 + width * height), width * height) for i in range(count)
    )
    path.write_bytes(chunk(b"RIFF", b"AVI " + head + movie + chunk(b"idx1", index)))


def write_inputs(folder, count):
    def save(name, *parts):
        rows = (row for part in parts for row in part)
        (folder / name).write_text("".join(" ".join(map(str, np.atleast_1d(row))) + "\n" for row in rows))

    folder.mkdir(parents=True, exist_ok=True)
    save("keys", [count], range(count))
    save("queries", [f"j {count // 16} 30", f"k {count // 16}"])
    edges = [(one, 1) for one in RANDOM.integers(count, size=4 * count)]
    save("graph", [count], [(4 * one, 4) for one in range(count)], [0, len(edges)], edges)
    cells = count // 64
    faces = [f"{RANDOM.integers(-1, cells)} " + " ".join(map(str, RANDOM.normal(0, 1e-3, 3))) for _ in range(4 * cells)]
    save("mesh", [cells], [f"1 {' '.join(faces[4 * one : 4 * one + 4])}" for one in range(cells)])
    (folder / "rgb").write_bytes(RANDOM.bytes(3 << 20))
    save("heat", RANDOM.random(16 * count))
    save("floats", RANDOM.random(4 * count))
    save("points", [(one, *RANDOM.integers(100, size=8)) for one in range(count // 2)])
    save("y.txt", RANDOM.uniform(0.1, 0.9, 91))
    save("params.txt", RANDOM.uniform(0.1, 0.9, 18))
    save("storms", ["storms.db"])
    save("storms.db", [f"{'':28}{a:4.1f} {b:5.1f}{'':10}" for a, b in RANDOM.uniform(10, 90, (count, 2))])
    reach = 5 if count < 10_000 else 25
    save("heart", [f"{reach} {reach + 3} 3 0.87", (2, 2), (100, 110), (100, 120), (120, 130), (100, 120)])
    write_video(folder / "heart.avi", RANDOM.integers(256, size=(3, 256, 256)))
    rows, columns = np.mgrid[:480, : 96 if count < 10_000 else 640]
    distance = np.hypot(rows % 100 - 50, columns % 96 - 48)
    write_video(folder / "cells.avi", 60 + 120 / (1 + np.exp(distance - 9)) + RANDOM.integers(8, size=(3, *rows.shape)))


def polybench(size):
    """Their sizes are macros, in ADI's kernels too. The copy on the host is left out."""
    for original in sorted(header.parent for header in POLYBENCH.glob("OpenCL/*/*.h")):
        folder = shutil.copytree(original, POLYBENCH / size / original.name, dirs_exist_ok=True)
        side = {"3DCONV": (32, 128), "JACOBI1D": (256, 1 << 20)}.get(folder.name, (32, 512))[size == "large"]
        for source in (*folder.glob("*.[ch]"), *folder.glob("*.cl")):
            edit(source, r"(define\s+(?:N[A-Z]?|M))\s+\d+", rf"\1 {side}")
            edit(source, r"(define\s+(?:TSTEPS|TMAX))\s+\d+", r"\1 4")
            edit(source, "#define RUN_ON_CPU", "")
        yield folder, build(f"{folder.name}-{size}", folder, "*.c")


def cases(size):
    for name, (place, sources, small, large) in PROGRAMS.items():
        folder = RODINIA / "opencl" / place
        arguments = (large if size == "large" and large else small).replace("@", str(FOLDER / size))
        flags = ["-DTIMING"] if "timing.c" in sources else []
        yield folder, f"{build(name, folder, sources, *flags)} {arguments}"
    yield from polybench(size)
    flags = ("-DOCL", f"-I{BABELSTREAM}/src/ocl")
    stream = build("babelstream", BABELSTREAM / "src", "main.cpp ocl/*.cpp", *flags)
    yield FOLDER, f"{stream} -o All -n 2 -s {4096 if size == 'small' else 1 << 22}"
    tests = "--global-bandwidth --compute-sp --compute-dp --compute-integer --compute-intfast"
    yield FOLDER, f"STEADY_ITEMS={8 if size == 'small' else 1024} clpeak {tests}"


def main():
    edit(RODINIA / "opencl/cfd/euler3d.cpp", "iterations 2000", "iterations 6")
    edit(RODINIA / "opencl/hybridsort/hybridsort.c", "i < SIZE", "i < numElements")
    image = RODINIA / "data/srad/image.pgm"
    image.parent.mkdir(parents=True, exist_ok=True)
    image.write_text("P2\n458 502\n255\n" + " ".join(map(str, RANDOM.integers(256, size=502 * 458))))
    for size, count in zip(SIZES, (2048, 65536), strict=True):
        write_inputs(FOLDER / size, count)
        (FOLDER / f"{size}.cases").write_text("".join(f"{folder}\t{command}\n" for folder, command in cases(size)))


if __name__ == "__main__":
    main()
