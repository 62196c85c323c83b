"""Generates, builds, runs and records a model's program, for the tests of the generator and its feedback.

WARPLINE names the executable. The program runs on PoCL, or with WARPLINE_TEST_GPU on the first GPU.
"""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
WARPLINE = Path(os.environ.get("WARPLINE", ROOT / "build/bin/warpline"))


class ModelTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a model ")))
        self.environment = os.environ | {"XDG_CONFIG_HOME": str(self.folder / "config")}
        if "WARPLINE_TEST_GPU" not in os.environ:
            self.environment["OCL_ICD_VENDORS"] = "/etc/OpenCL/vendors/pocl.icd"
            self.environment["XDG_CACHE_HOME"] = str(WARPLINE.parents[1] / "tests/cache")

    def start(self, *words, status=0):
        done = subprocess.run(
            list(map(str, words)), cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def warpline(self, *words, status=0):
        return self.start(WARPLINE, *words, status=status)

    def table(self, *words):
        return json.loads(self.warpline(*words, "--format", "json").stdout)

    def example(self, name):
        return shutil.copytree(ROOT / "examples/models" / name, self.folder / name) / f"{name}.uml"

    def build(self, model):
        self.warpline("generate", model, "-o", "project", "--force")
        self.start("cmake", "-S", "project", "-B", "project/build", "-G", "Ninja")
        self.start("cmake", "--build", "project/build")
        self.program = self.folder / "project/build" / model.stem

    def compute(self, outputs, **inputs):
        """`outputs` has the type of each. An array's last axis is the model's first dimension."""
        words = [word for name in outputs for word in ("--out", f"{name}={name}.out")]
        for name, values in inputs.items():
            values.tofile(self.folder / f"{name}.in")
            words += ["--in", f"{name}={name}.in"]
        self.start(self.program, *words)
        return {name: np.fromfile(self.folder / f"{name}.out", kind) for name, kind in outputs.items()}

    def record(self, *arguments):
        self.warpline("record", "--force", "-o", "run.warpline", "--", self.program, *arguments)

    def design(self, recording="run.warpline"):
        return {row["name"]: row for row in self.table("show", "design", recording)}
