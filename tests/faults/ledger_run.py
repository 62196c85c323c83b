"""A run of the scenario "ledger", which writes down each launch that it has waited for, and the check against that."""

import bisect
import contextlib
import json
import os
import sqlite3
import subprocess
import time

from command_case import WARPLINE

SCENARIOS = WARPLINE.parents[1] / "tests/programs/opencl-scenarios"
HANG_S = 120
LAUNCHES = """
SELECT c.start_ns + (SELECT value FROM property WHERE key = 'origin_ns'), c.name, c.pid, k.name, k.items_x, k.pid,
       k.start_ns + k.duration_ns - c.start_ns
FROM kernel_launches k LEFT JOIN api_calls c ON c.id = k.api_call_id
"""


def expect(condition, *evidence):
    if not condition:
        raise AssertionError(*evidence)


def wait_until(condition):
    deadline = time.monotonic() + HANG_S
    while not condition():
        expect(time.monotonic() < deadline, "it hangs")
        time.sleep(0.002)


def is_running(pid):
    with contextlib.suppress(OSError), open(f"/proc/{pid}/stat") as status:
        return status.read().rpartition(")")[2].split()[0] != "Z" or len(os.listdir(f"/proc/{pid}/task")) > 1
    return False


class LedgerRun:
    def __init__(self, folder, environment):
        self.folder, self.environment = folder, environment
        self.path = folder / "run.warpline"
        self.unfinished = folder / "run.warpline.unfinished"
        self.children = []

    def start(self, *words, **streams):
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | streams
        self.children.append(subprocess.Popen(list(map(str, words)), cwd=self.folder, env=self.environment, **streams))
        return self.children[-1]

    def warpline(self, *words):
        command = [WARPLINE, *map(str, words)]
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, timeout=HANG_S)
        expect(done.returncode == 0 or (done.returncode == 2 and b"error: " in done.stderr), words, done)
        return done

    def record(self, launches, *options, around=()):
        """Returns the recorder once the program has started, and notes the program's pid."""
        self.launches = launches
        with open(self.folder / "ledger", "w") as ledger:
            words = [WARPLINE, "record", "-qo", self.path.name, *options, "--", SCENARIOS, "ledger", launches]
            recorder = self.start(*around, *words, stdout=ledger)
        wait_until(lambda: self.lines() or recorder.poll() is not None)
        self.pid = int(self.lines()[0]) if self.lines() else None
        return recorder

    def lines(self):
        return (self.folder / "ledger").read_text().split("\n")[:-1]

    def wait_for_launch(self, number):
        size = os.path.getsize
        wait_until(lambda: size(self.folder / "ledger") > 24 * number or not is_running(self.pid))

    def wait_for_program(self):
        wait_until(lambda: not is_running(self.pid))
        expect(len(self.lines()) == 1 + self.launches, "the program was harmed")

    def check(self, may_lose=False, was_interrupted=False, by_sqlite=True):
        """Every launch in the recording is one that happened. Those that were waited for are all there, or with
        `may_lose` the recording says that some are not. A recording that was recovered always says so."""
        shown = self.warpline("show", "summary", self.path.name, "--format", "json")
        expect(shown.returncode == 0, shown.stderr)
        (summary,) = json.loads(shown.stdout)
        with contextlib.closing(sqlite3.connect(self.path)) as connection:
            expect(not by_sqlite or connection.execute("PRAGMA quick_check").fetchall() == [("ok",)])
            rows = connection.execute(LAUNCHES).fetchall()
        kernels = json.loads(self.warpline("show", "kernels", self.path.name, "--format", "json").stdout)
        expect(summary["kernel_launches"] == sum(row["launches"] for row in kernels) == len(rows), summary, len(rows))

        ledger = [tuple(map(int, line.split())) for line in self.lines()[1:]]
        ends, seen = [after for _, after in ledger], set()
        for row in rows:
            called, call, caller, kernel, items, pid, span = row
            expect(pid == self.pid and 1 <= items <= 61, row)
            expect(kernel == "bump" or may_lose and kernel in (None, "", "(unknown)"), row)
            if called is None:
                expect(may_lose, row)
                continue
            number = bisect.bisect(ends, called)
            expect(number not in seen and items == 1 + number % 61 and caller == pid, number, row)
            expect(call == "clEnqueueNDRangeKernel" or may_lose and call in (None, "", "(unknown)"), row)
            if number < len(ledger):  # A millisecond is for the device's clock.
                expect(ledger[number][0] <= called and 0 <= span < ends[number] - called + 1e6, ledger[number], row)
            seen.add(number)
        expect(len(rows) <= len(ledger) + 1, len(rows), len(ledger))
        if not seen >= set(range(len(ledger))):
            expect(may_lose and not summary["complete"], "launches are missing", len(seen), len(ledger), summary)
            expect(was_interrupted or summary["lost_events"] > 0, "the loss is not counted", summary)
        return summary
