"""Usage: run_kernels.py SOURCE.cl [--items X[,Y]] [--block X[,Y]|none] [--launches N] [--options=FLAGS]

Runs each kernel of the source on fresh buffers, and prints a hash of what it left in them. A kernel takes
(global int* ints, global float* reals, int n). ints[i] is i, reals[i] is i / 7, and n is 200.
"""

import argparse
import hashlib
from pathlib import Path

import numpy as np
import pyopencl as cl

ELEMENTS = 1 << 18


def sides(text):
    return None if text == "none" else tuple(map(int, text.split(",")))


parser = argparse.ArgumentParser()
parser.add_argument("source", type=Path)
parser.add_argument("--items", type=sides, default=(256,))
parser.add_argument("--block", type=sides, default=(64,))
parser.add_argument("--launches", type=int, default=1)
parser.add_argument("--options", default="")
given = parser.parse_args()

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl._cl._Program(context, given.source.read_text())
program._build(given.options.encode())
for kernel in sorted(program.all_kernels(), key=lambda one: one.function_name):
    arrays = [np.arange(ELEMENTS, dtype=np.int32), np.arange(ELEMENTS, dtype=np.float32) / np.float32(7)]
    buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array) for array in arrays]
    for position, argument in enumerate([*buffers, np.int32(200)]):
        kernel.set_arg(position, argument)
    for _ in range(given.launches):
        cl.enqueue_nd_range_kernel(queue, kernel, given.items, given.block)
    for array, buffer in zip(arrays, buffers, strict=True):
        cl.enqueue_copy(queue, array, buffer)
    print(kernel.function_name, kernel.num_args, hashlib.sha256(b"".join(map(bytes, arrays))).hexdigest())
