"""Launches a kernel of its own 12 times through PyOpenCL, then two that PyOpenCL generates."""

import numpy as np
import pyopencl as cl
import pyopencl.array

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
data = cl.array.to_device(queue, np.zeros(1024, dtype=np.float32))  # site:upload
bump = cl.Program(context, "kernel void bump(global float* data) { data[get_global_id(0)] += 1; }").build().bump
for _ in range(12):
    bump(queue, (1024,), (64,), data.data)  # site:bump
print(cl.array.sum(data * 2).get())
