"""Generates, builds, runs and records a model's program, for the tests of the generator and its feedback."""

import shutil

import numpy as np
from command_case import ROOT, CommandTest


class ModelTest(CommandTest):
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
