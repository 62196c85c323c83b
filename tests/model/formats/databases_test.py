"""Other tools' SQLite files."""

import gzip
import sqlite3
import unittest

from command_case import SAMPLES, CommandTest


class Databases(CommandTest):
    def make(self, name, more=""):
        path = self.folder / f"{name} ?%.db"
        path.unlink(missing_ok=True)
        connection = sqlite3.connect(path)
        connection.executescript((SAMPLES / f"{name}.sql").read_text() + more)
        connection.close()
        return path

    def test_each_gives_the_same_run(self):
        for name, call in (("nsys", "cudaLaunchKernel"), ("nvprof", "cudaLaunchKernel"), ("rocpd", "hipLaunchKernel")):
            for path in (self.make(name), self.write("packed", gzip.compress(self.make(name).read_bytes()))):
                self.load(path)
                self.assertEqual(
                    self.sql(
                        "SELECT k.name, k.start_ns, k.duration_ns, k.pid, device, stream, grid_x, block_x, "
                        "c.name, c.tid FROM kernel_launches k JOIN api_calls c ON c.id = api_call_id"
                    ),
                    [("scale(float*)", 4000, 4500, 5, 1, 7, 16, 64, call, 6)],
                )
                self.assertEqual(self.sql("SELECT direction, bytes, duration_ns FROM transfers"), [("d2h", 64, 1001)])
                self.assertEqual(self.show("design", "name", "total_ns")[0], ("step", 4500))

    def test_nsight_systems_gives_stacks_and_devices_and_merges_with_kineto(self):
        self.assertNotIn("warning", self.load(self.make("nsys"), SAMPLES / "kineto.json"))
        self.assertEqual(
            self.sql("SELECT start_ns, shared_bytes FROM kernel_launches ORDER BY 1 LIMIT 2"), [(4000, 48), (128901, 0)]
        )
        self.assertIn(("main", "./scale"), self.sql("SELECT function, module FROM call_stacks"))
        self.assertIn(("pinned",), self.sql("SELECT host_memory FROM transfers"))

    def test_reading_leaves_the_file_and_its_folder_alone(self):
        path = self.make("nsys", "PRAGMA journal_mode = WAL;")
        before = path.read_bytes(), set(self.folder.iterdir())
        self.environment["TMPDIR"] = str(self.folder)
        self.assertEqual(self.table("show", "kernels", path)[0]["occupancy"], 0.25)
        self.assertEqual((path.read_bytes(), set(self.folder.iterdir())), before)

    def test_it_is_not_trusted(self):
        endless = "DROP VIEW kernels; CREATE VIEW kernels AS "
        endless += "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"
        self.assertIn("far more work", self.refusal(self.make("rocpd", endless)))
        self.assertIn("far more work", self.refusal(self.make("rocpd", endless + " WHERE i < 0")))
        self.assertIn("damaged", self.refusal(self.write("cut", self.make("nsys").read_bytes()[:9000])))
        self.assertIn("another program", self.refusal(self.make("nsys", "DROP TABLE StringIds")))


unittest.main()
