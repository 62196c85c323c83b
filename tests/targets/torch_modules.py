"""Trains with PyTorch on the CPU, and launches an OpenCL kernel for each operator as a GPU build would.

The kernel has the operator's name. Usage: torch_modules.py train|checkpoint|thread|replaced
"""

import copy
import sys
import threading

import pyopencl as cl
import torch
import torch.utils.checkpoint
from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode

torch.set_num_threads(2)
torch.ones(1 << 20).exp()  # So the collector of OpenMP meets PyTorch first.
queue = cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))
NAMES = ["addmm", "mm", "relu", "threshold_backward", "select_backward", "pow", "tanh", "randn", "other"]
program = cl.Program(queue.context, "".join(f"kernel void k_{name}() {{}}" for name in NAMES)).build()
kernels = {name: cl.Kernel(program, f"k_{name}") for name in NAMES}

# Compiled under a name that is no file, so that it is not the script's own code.
DEVICE = """
class Device(TorchDispatchMode):
    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        kernel = kernels.get(operator.overloadpacket.__name__, kernels["other"])
        if operator.overloadpacket.__name__ not in ("select", "t", "detach", "view"):
            cl.enqueue_nd_range_kernel(queue, kernel, (1,), (1,))
        return operator(*args, **(kwargs or {}))
"""
scope = {"TorchDispatchMode": TorchDispatchMode, "kernels": kernels, "cl": cl, "queue": queue}
exec(compile(DEVICE, "<device>", "exec"), scope)
Device = scope["Device"]


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(4, 4)
        self.ñorm = nn.ReLU()

    def forward(self, x):
        return self.ñorm(self.linear(x))  # site:block


class Net(nn.Module):
    def __init__(self, checkpoints=False):
        super().__init__()
        self.blocks = nn.ModuleList(copy.deepcopy(Block()) for _ in range(2))
        self.checkpoints = checkpoints

    def forward(self, x):
        for block in self.blocks:
            x = torch.utils.checkpoint.checkpoint(block, x, use_reentrant=True) if self.checkpoints else block(x)
        x = nn.Tanh()(x)
        return x[0]  # site:view


def train(model):
    optimiser = torch.optim.SGD(model.parameters(), 0.1)
    with Device():
        for _ in range(3):
            output = model(torch.randn(2, 4).requires_grad_())  # site:data
            loss = output.pow(2).sum()  # site:loss
            loss.backward()
            optimiser.step()  # site:step
    print(loss.item())


def replace_layers():
    """Each new layer may take the address of the one that it replaces, under the other name."""
    model = nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 4))
    for _ in range(2):
        with torch.no_grad(), Device():
            model[0].forward(model(torch.ones(2, 4)))
        model[0], model[1] = None, None
        model[1], model[0] = nn.Linear(4, 4), nn.Linear(4, 4)


torch.manual_seed(0)
if sys.argv[1] == "thread":
    worker = threading.Thread(target=train, args=[Net()])
    worker.start()
    worker.join()
elif sys.argv[1] == "replaced":
    replace_layers()
else:
    train(Net(sys.argv[1] == "checkpoint"))
queue.finish()
