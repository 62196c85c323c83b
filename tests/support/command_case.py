"""Runs Warpline in a scratch folder, for the tests that are written in Python.

WARPLINE names the executable. Programs run on PoCL, or with WARPLINE_TEST_GPU on the first GPU.
"""

import contextlib
import json
import os
import sqlite3
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WARPLINE = Path(os.environ.get("WARPLINE", ROOT / "build/bin/warpline"))
SAMPLES = ROOT / "tests/data/formats"
HANG_S = 400  # So that a command that hangs is named, before CTest stops the whole suite.


class CommandTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a test ")))
        self.environment = os.environ | {"XDG_CONFIG_HOME": str(self.folder / "config")}
        if "WARPLINE_TEST_GPU" not in os.environ:
            self.environment["OCL_ICD_VENDORS"] = "/etc/OpenCL/vendors/pocl.icd"
            self.environment["XDG_CACHE_HOME"] = str(WARPLINE.parents[1] / "tests/cache")

    def start(self, *words, status=0):
        done = subprocess.run(
            list(map(str, words)), cwd=self.folder, env=self.environment, capture_output=True, text=True, timeout=HANG_S
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def warpline(self, *words, status=0):
        return self.start(WARPLINE, *words, status=status)

    def table(self, *words):
        return json.loads(self.warpline(*words, "--format", "json").stdout)

    def write(self, name, content):
        """Text, bytes, or anything else as JSON."""
        content = content if isinstance(content, (str, bytes)) else json.dumps(content)
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.folder / name

    def load(self, *inputs):
        """Imports them as run.warpline, and returns what was said."""
        return self.warpline("import", *inputs, "-o", "run.warpline", "--force").stderr

    def refusal(self, *inputs):
        before = set(self.folder.iterdir())
        message = self.warpline("import", *inputs, "-o", "refused.warpline", status=2).stderr
        self.assertEqual(set(self.folder.iterdir()), before)
        return message

    def sql(self, query):
        with contextlib.closing(sqlite3.connect(self.folder / "run.warpline")) as connection:
            return connection.execute(query).fetchall()

    def show(self, table, *columns):
        return [tuple(row[column] for column in columns) for row in self.table("show", table, "run.warpline")]

    def events(self):
        """All that an export must keep."""
        views = {
            "kernel_launches": "name, device, stream, grid_x, block_x, block_y, registers, shared_bytes, "
            "(SELECT start_ns FROM api_calls WHERE id = api_call_id)",
            "transfers": "direction, bytes, host_memory, device, stream",
            "device_operations": "name, bytes, stream",
            "api_calls": "name, tid, status",
            "ranges": "name, tid",
        }
        return {
            view: sorted(self.sql(f"SELECT start_ns, duration_ns, pid, rank, {columns} FROM {view}"), key=repr)
            for view, columns in views.items()
        } | {"messages": sorted(self.sql("SELECT from_rank, to_rank, tag, bytes, sent_ns, received_ns FROM messages"))}
