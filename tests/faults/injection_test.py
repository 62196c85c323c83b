"""Injects seeded faults. WARPLINE_FAULTS is their number (default: 30) or a range of seeds, such as 200-299."""

import collections
import os
import random
import shutil
import sys
import unittest

from command_case import CommandTest
from faults import usable_faults
from ledger_run import LedgerRun


class InjectionTest(CommandTest):
    def test_no_fault_loses_an_event_hangs_or_gives_a_wrong_number(self):
        first, dash, last = os.environ.get("WARPLINE_FAULTS", "30").partition("-")
        faults, counts = usable_faults(), collections.Counter()
        for seed in range(int(first), int(last) + 1) if dash else range(int(first)):
            fault = faults[seed % len(faults)]
            (self.folder / "run").mkdir()
            run = LedgerRun(self.folder / "run", self.environment | {"QT_QPA_PLATFORM": "offscreen", "DISPLAY": ":"})
            with self.subTest(fault.__name__, seed=seed):
                fault(run, random.Random(seed))
                counts[fault.__name__] += 1
            for child in run.children:
                child.kill()
                child.wait()
            shutil.rmtree(run.folder)
        print(f"Passed {counts.total()}:", dict(counts), file=sys.stderr)


if __name__ == "__main__":
    unittest.main()
