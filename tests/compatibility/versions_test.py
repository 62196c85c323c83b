"""A recording of each format, made by the last Warpline that wrote it, still gives the tables that it gave then."""

import json
import re
import subprocess
import unittest

from command_case import ROOT, CommandTest

KEPT = ROOT / "tests/data/versions"


class VersionsTest(CommandTest):
    def unpack(self, version):
        """Returns what `show` printed for it, by table."""
        subprocess.run(["tar", "--zstd", "-xf", KEPT / f"{version}.tar.zst"], cwd=self.folder, check=True)
        self.assertEqual(self.sql("PRAGMA user_version"), [(version,)])
        return json.loads((self.folder / "tables.json").read_text())

    def versions(self):
        self.warpline("record", "-qfo", "run.warpline", "true")
        return range(1, self.sql("PRAGMA user_version")[0][0] + 1)

    def test_the_tables_are_what_they_were(self):
        for version in self.versions():
            for table, then in self.unpack(version).items():
                with self.subTest(version=version, table=table):
                    now = self.table("show", table, "run.warpline")
                    self.assertEqual([{column: row[column] for column in then[0]} for row in now], then)

    def test_all_that_reads_them_works_and_changes_nothing(self):
        tables = re.findall(r"^  ([a-z-]+)  ", self.warpline("show", "--help").stdout.split("Tables:")[1], re.M)
        self.assertGreater(len(tables), 30)
        for version in self.versions():
            with self.subTest(version=version):
                launches = self.unpack(version)["summary"][0]["kernel_launches"]
                before = (self.folder / "run.warpline").read_bytes()
                for table in tables:
                    self.table("show", table, "run.warpline")
                self.table("advise", "run.warpline")
                self.table("diff", "run.warpline", "run.warpline")
                self.warpline("report", "run.warpline", "-fo", "run.html")
                self.warpline("export", "run.warpline", "--as", "chrome", "-fo", "run.json")
                self.assertEqual(self.table("show", "summary", "run.json")[0]["kernel_launches"], launches)
                self.assertEqual((self.folder / "run.warpline").read_bytes(), before)


if __name__ == "__main__":
    unittest.main()
