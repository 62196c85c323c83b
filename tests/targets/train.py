"""Trains a small model on a GPU, and prints the median time of a step and the last loss.

With --turns it takes turns with other copies: for each byte that it reads from that socket it runs the steps again, and
answers with their median.
"""

import argparse
import contextlib
import socket
import statistics
import time

import torch
from torch.profiler import ProfilerActivity, profile


def profile_once():
    with profile(activities=[ProfilerActivity.CUDA]) as profiler:
        torch.ones(8, device="cuda").add_(1)
        torch.cuda.synchronize()
    print("own profiler saw", sum(event.device_type.name == "CUDA" for event in profiler.events()))


def transformer():
    layer = torch.nn.TransformerEncoderLayer(256, 4, 1024, batch_first=True)
    model = torch.nn.TransformerEncoder(layer, 6).cuda()
    return model, torch.optim.AdamW(model.parameters()), torch.randn(8, 64, 256), lambda output: output.square().mean()


def resnet():
    import torchvision

    model = torchvision.models.resnet18().cuda()
    labels = torch.randint(1000, (16,)).cuda()
    optimiser = torch.optim.SGD(model.parameters(), 0.001, momentum=0.9)
    return (
        model,
        optimiser,
        torch.randn(16, 3, 96, 96),
        lambda output: torch.nn.functional.cross_entropy(output, labels),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", choices=["transformer", "resnet"], default="transformer")
    parser.add_argument("--steps", type=int, default=5)
    parser.add_argument("--compile", action="store_true", help="with torch.compile(fullgraph=True)")
    parser.add_argument("--profiler", choices=["early", "late", "stacks"], help="torch.profiler: once, or on all steps")
    parser.add_argument("--turns", metavar="SOCKET")
    options = parser.parse_args()
    if options.profiler == "early":
        profile_once()
    torch.manual_seed(0)
    model, optimiser, batch, loss_of = globals()[options.model]()
    if options.compile:
        model = torch.compile(model, fullgraph=True)
    losses = []

    def median_step_ms():
        times = []
        # What the profiler does once it is stopped is not counted.
        with profile(with_stack=True) if options.profiler == "stacks" else contextlib.nullcontext():
            for _ in range(options.steps):
                start = time.perf_counter()
                loss = loss_of(model(batch.cuda()))
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
                losses.append(loss.item())
                times.append(time.perf_counter() - start)
        return statistics.median(times[options.steps // 4 :]) * 1000

    step_ms = median_step_ms()
    if options.profiler == "late":
        profile_once()
    if options.turns:
        with socket.socket(socket.AF_UNIX) as turns:
            turns.connect(options.turns)
            while turns.recv(1):
                turns.sendall(f"{median_step_ms()}\n".encode())
    print(f"step_ms {step_ms:.4f} loss {losses[-1]:.5f}")


main()
