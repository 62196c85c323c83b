"""Keeps a stalled machine out of tests whose programs work or wait for known times.

A thread that loses its processor is late in truth, and a recorder that does loses samples: both are rightly reported.
So such a run is made again. Only the watchers' own clocks decide that, never what the run gave, and no assertion is
tried twice.
"""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

TICK_S = 0.005
STALL_S = 0.015
MOST_RUNS = 20


def longest_stall(cpu, ended):
    longest, last, is_over = 0, time.monotonic(), False
    os.sched_setaffinity(0, {cpu})  # After the first reading, since the processor may be stalled already.
    while not is_over:
        is_over = ended.wait(TICK_S)
        now = time.monotonic()
        longest, last = max(longest, now - last - TICK_S), now
    return longest


def without_stall(run, *words):
    """Calls run(*words) until no processor stalled meanwhile. On a machine that is never calm, the last run stands."""
    cpus = os.sched_getaffinity(0)
    for _ in range(MOST_RUNS):
        ended = threading.Event()
        with ThreadPoolExecutor(len(cpus)) as pool:
            stalls = pool.map(longest_stall, cpus, [ended] * len(cpus))
            try:
                result = run(*words)
            finally:
                ended.set()
            if max(stalls) < STALL_S:
                break
    return result
