"""Files from someone else make Warpline run nothing, and touch nothing that the user did not name."""

import contextlib
import os
import shutil
import sqlite3
import stat
import struct
import unittest

from command_case import SAMPLES, WARPLINE, CommandTest
from ledger_run import LedgerRun


class StrangersTest(CommandTest):
    def interrupted(self):
        run = LedgerRun(self.folder, self.environment)
        recorder = run.record(20_000)
        recorder.kill()
        recorder.wait()
        run.wait_for_program()
        return run

    def test_spools_are_private_whatever_the_umask(self):
        self.addCleanup(os.umask, os.umask(0))
        run = self.interrupted()
        self.assertEqual(stat.S_IMODE(run.unfinished.stat().st_mode), 0o700)
        self.assertEqual({stat.S_IMODE(path.stat().st_mode) for path in run.unfinished.glob("*.spool")}, {0o600})

    def test_a_copied_run_folder_is_recovered_only_for_its_owner(self):
        run = self.interrupted()
        for name in ("own", "linked", "foreign"):
            shutil.copytree(run.unfinished, self.folder / f"{name}.unfinished")
        (self.folder / "linked.unfinished/recording").unlink()
        (self.folder / "linked.unfinished/recording").symlink_to(self.write("precious", ""))
        with open(self.folder / "foreign.unfinished/control", "r+b") as control:
            control.seek(-8, os.SEEK_END)
            control.write(b"stranger")
        self.assertEqual(self.table("show", "summary", "own")[0]["kernel_launches"], 20_000)
        for name in ("linked", "foreign"):
            self.assertIn("copied from elsewhere", self.warpline("show", "summary", name, status=2).stderr)
        self.assertEqual((self.folder / "precious").read_bytes(), b"")
        self.environment["WARPLINE_TRUST_SPOOLS"] = "1"
        self.assertEqual(self.table("show", "summary", "foreign")[0]["kernel_launches"], 20_000)

    def test_a_journal_cannot_have_another_file_deleted(self):
        self.load(SAMPLES / "kineto.json")
        name, magic = bytes(self.write("precious", "mine")), bytes.fromhex("d9d505f920a163d7")
        pages = (self.folder / "run.warpline").stat().st_size // 16384
        header = (magic + struct.pack(">5I", 0, 0, pages, 512, 16384)).ljust(512, b"\0")
        self.write("run.warpline-journal", header + bytes(4) + name + struct.pack(">2I", len(name), sum(name)) + magic)
        self.warpline("show", "summary", "run.warpline", status=2)
        self.assertEqual((self.folder / "precious").read_text(), "mine")

    def test_a_trace_map_embeds_only_what_is_in_its_folder(self):
        (self.folder / "map/.hidden").mkdir(parents=True)
        files = ["near.uml", "../far.uml", ".hidden/key", "link.c", str(self.folder / "far.c")]
        for name in ("map/near.uml", "far.uml", "map/.hidden/key", "far.c"):
            self.write(name, "text")
        (self.folder / "map/link.c").symlink_to("../far.c")
        elements = [{"id": name, "type": "Task", "name": name, "file": name, "line": 1} for name in files]
        self.write(
            "map/m.json",
            {"format": "warpline-trace-map", "version": 1, "elements": elements, "steps": [], "symbols": []},
        )
        self.load(SAMPLES / "kineto.json", "--trace-map", "map/m.json")
        self.assertEqual(
            self.sql("SELECT file FROM source_files WHERE text = 'text'"), [(str(self.folder / "map/near.uml"),)]
        )

    def test_reading_a_recording_opens_and_runs_nothing_that_it_names(self):
        bait = self.folder / "bait"
        os.mkfifo(bait)
        self.assertEqual(LedgerRun(self.folder, self.environment).record(10).wait(), 0)
        with contextlib.closing(sqlite3.connect(self.folder / "run.warpline")) as connection, connection:
            connection.execute("UPDATE source_file SET path = ? || id, text = NULL", [str(bait)])
            connection.execute("UPDATE name SET text = ? || id WHERE text LIKE '/%'", [str(bait)])
            connection.execute("UPDATE property SET value = ? WHERE key IN ('command', 'folder')", [str(bait)])
        commands = [
            [WARPLINE, "advise", "run.warpline"],
            [WARPLINE, "report", "run.warpline", "-o", "run.html"],
            [WARPLINE, "export", "run.warpline", "--as", "chrome", "-o", "run.json"],
            [WARPLINE, "predict", "run.warpline"],
            [WARPLINE.parent / "warpline-gui", "run.warpline", "--screenshot", "run.png"],
        ]
        self.environment["ASAN_OPTIONS"] = (
            self.environment.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        )  # It traces too.
        for command in filter(lambda words: words[0].exists(), commands):
            calls = self.start("strace", "-f", "-e", "trace=%file", *command).stderr
            self.assertIn("run.warpline", calls)
            self.assertNotIn("bait", calls)
            self.assertEqual(calls.count("execve("), 1)


class ChecksumTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.load(SAMPLES / "kineto.json")
        self.path = self.folder / "run.warpline"

    def test_one_changed_letter_is_refused(self):
        (name,) = self.show("kernels", "name")[0]
        self.path.write_bytes(self.path.read_bytes().replace(name.encode(), name.swapcase().encode()))
        self.assertIn("checksum", self.warpline("show", "kernels", self.path, status=2).stderr)

    def test_another_sqlite_may_change_a_recording(self):
        before = self.show("kernels", "name", "total_ns")
        for statement in ("CREATE INDEX mine ON launch(duration_ns)", "UPDATE property SET value = value", "VACUUM"):
            self.start("sqlite3", self.path, statement)
            self.assertEqual(self.show("kernels", "name", "total_ns"), before)


if __name__ == "__main__":
    unittest.main()
