"""Builds the programs of tests/targets with the compilers and MPIs that users have, and records them."""

import hashlib
import os
import subprocess
from pathlib import Path

from command_case import ROOT, WARPLINE, CommandTest

TARGETS = ROOT / "tests/targets"
PROGRAMS = Path(os.environ.get("WARPLINE_TEST_PROGRAMS", WARPLINE.parents[1] / "tests/programs"))
EXAMPLES = WARPLINE.parents[1] / "examples"
MPIS = ("openmpi", "mpich")


def built(compiler, source, *flags):
    key = hashlib.sha256(repr((compiler, flags)).encode() + (TARGETS / source).read_bytes()).hexdigest()[:12]
    program = PROGRAMS / f"{Path(source).stem}-{key}"
    if not program.exists():
        draft = f"{program}.{os.getpid()}"
        subprocess.run([compiler, "-O2", "-g", TARGETS / source, "-o", draft, *flags], check=True, cwd=PROGRAMS)
        os.rename(draft, program)
    return program


def line_of(source, site):
    lines = (TARGETS / source).read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if line.endswith(f"site:{site}"))


def launcher(mpi, ranks):
    return [f"mpirun.{mpi}", *(["--oversubscribe"] if mpi == "openmpi" else []), "-n", str(ranks)]


class HybridTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.environment |= {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
        self.environment |= {"OMP_WAIT_POLICY": "passive", "OMPI_MCA_mpi_yield_when_idle": "1"}

    def record(self, *words, status=0):
        return self.warpline("record", "-f", "-o", "run.warpline", *words, status=status)

    def rows(self, table, *options):
        return self.table("show", table, "run.warpline", *options)

    def advice(self, rule, *options):
        return [row for row in self.table("advise", "run.warpline", *options) if row["rule"] == rule]

    def warnings(self):
        return " ".join(message for (message,) in self.sql("SELECT message FROM warnings"))

    def assertWhole(self):
        self.assertEqual(self.show("summary", "complete", "lost_events"), [(True, 0)], self.warnings())

    def assertBetween(self, value, low, high):
        self.assertTrue(low <= value <= high, f"{value} is not between {low} and {high}")
