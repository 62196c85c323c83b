"""Usage: counted_scenarios.py SCENARIO. The ways in which a program can come to launch a kernel."""

import os
import sys
from pathlib import Path

import numpy as np
import pyopencl as cl

SOURCE = "kernel void add(global int* data, local int* room, int2 step)\n{\ndata[get_global_id(0)] += step.y;\n}\n"
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
data = np.zeros(128, np.int32)
buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data)


def built(source):
    program = cl._cl._Program(context, source)
    program._build(b"")
    return program


def ready(program, memory=buffer):
    kernel = cl.Kernel(program, "add")
    for position, argument in enumerate([memory, cl.LocalMemory(64), np.array([0, 3], np.int32)]):
        kernel.set_arg(position, argument)
    return kernel


def launch(kernel, **more):
    return cl.enqueue_nd_range_kernel(queue, kernel, (64,), (32,), **more)


def binary():
    binaries = built(SOURCE).get_info(cl.program_info.BINARIES)
    program = cl._cl._Program(context, context.devices, binaries)
    program._build(b"")
    launch(ready(program))


def linked():
    header = cl._cl._Program(context, "typedef struct { int by; } Step;\nint stepped(int value, Step step);\n")
    texts = [
        '#include "step.h"\nint stepped(int value, Step step) { return value + step.by; }\n',
        '#include "step.h"\n' + SOURCE.replace("+= step.y", "= stepped(data[get_global_id(0)], (Step){step.y})"),
    ]
    units = [cl._cl._Program(context, text) for text in texts]
    for unit in units:
        unit.compile(b"", headers=[("step.h", header)])
    launch(ready(cl._cl._Program.link(context, units, b"")))


def header_changes():
    Path("step.h").write_text("#define STEP step.y\n")
    program = built('#include "step.h"\n' + SOURCE.replace("step.y", "STEP"))
    Path("step.h").write_text("#define STEP 1000\n")
    os.chdir("/")
    launch(ready(program))


def user_event():
    gate = cl.UserEvent(context)
    kernel = ready(built(SOURCE))
    launch(kernel, wait_for=[gate])
    kernel.set_arg(2, np.array([0, 1000], np.int32))
    gate.set_status(cl.command_execution_status.COMPLETE)


def offset():
    launch(ready(built(SOURCE)), global_work_offset=(64,))


def shared_memory():
    shared = cl.csvm_empty(context, 64, np.int32)
    with cl.SVM(shared).map_rw(queue) as mapped:
        mapped[:] = 0
    launch(ready(built(SOURCE), cl.SVM(shared)))
    with cl.SVM(shared).map_ro(queue) as mapped:
        cl.enqueue_copy(queue, buffer, mapped.copy())


def refused_first():
    kernel = ready(built(SOURCE))
    try:
        cl.enqueue_nd_range_kernel(queue, kernel, (64,), (48,))
    except cl.Error as error:
        print(error)
    launch(kernel)


def sudden_end():
    launch(ready(built(SOURCE))).wait()
    os._exit(0)


globals()[sys.argv[1]]()
cl.enqueue_copy(queue, data, buffer)
print(data.sum())
