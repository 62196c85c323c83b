"""Files that other people's profilers wrote. WARPLINE_CORPUS names their folder, which has an EXPECTED.tsv."""

import csv
import os
import unittest
from pathlib import Path

from command_case import CommandTest

CORPUS = Path(os.environ.get("WARPLINE_CORPUS", ""))
SUMMARY = ("kernel_launches", "kernel_time_ns", "transfers", "transfer_bytes")
COUNTS = {
    "memsets": "device_operations WHERE lower(name) LIKE '%memset%'",
    "nvtx_rows": "ranges",
    "graph_rows": "device_operations WHERE name = 'Graph'",
    "call_paths": "call_path",
    "locations": "thread",
}


@unittest.skipUnless("WARPLINE_CORPUS" in os.environ, "WARPLINE_CORPUS is not set")
class Corpus(CommandTest):
    def check(self, row):
        self.load(CORPUS / row["file"])
        found = dict(zip(SUMMARY, self.show("summary", *SUMMARY)[0]))
        names = self.sql("SELECT raw_name FROM kernel_launches GROUP BY 1 ORDER BY sum(duration_ns) DESC, 1")
        found |= {"distinct_kernel_names": len(names)} if names or row["kernel_launches"] == "0" else {}
        found |= {"top_kernel": names[0][0]} if row["top_kernel"] != "-" else {}
        self.assertEqual(
            {key: "-" if value is None else str(value) for key, value in found.items()},
            {key: row[key] for key in found},
        )
        other = dict(pair.split("=") for pair in row["other"].split(";") if "=" in pair)
        for key in other.keys() & COUNTS.keys():
            self.assertEqual(self.sql(f"SELECT count(*) FROM {COUNTS[key]}"), [(int(other[key]),)], key)
        if "runtime_rows" in other:
            self.assertEqual(
                self.sql("SELECT count(*) FROM api_calls"),
                [(int(other["runtime_rows"]) + int(other.get("driver_rows", 0)),)],
            )
        if "complete_slices" in other:
            spans = sum(
                int(other.get(key, 0))
                for key in ("complete_slices", "begin_end_pairs", "unclosed_begins", "async_begins")
            )
            self.assertEqual(
                self.sql(
                    "SELECT sum(count) FROM block b JOIN lane l ON l.id = lane WHERE parent IS NULL AND depth != -1"
                ),
                [(spans,)],
            )
        if "total_inclusive_time_s" in other:
            seconds = other["total_inclusive_time_s"]
            self.assertEqual(
                self.show("calltree", "total_ns")[0], (None if seconds == "-" else round(float(seconds) * 1e9),)
            )

    def test_each_file_gives_its_expected_values(self):
        with (CORPUS / "EXPECTED.tsv").open() as file:
            rows = [
                row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row["format"] != "uml"
            ]
        self.assertGreater(len(rows), 40)
        for row in rows:
            with self.subTest(row["file"]):
                self.check(row)

    def test_occupancy_equals_that_of_nsight_compute(self):
        paths = [*CORPUS.glob("ncu/raw*"), *CORPUS.glob("ncu/details*"), *CORPUS.glob("../gpu/ncu*")]
        self.assertGreater(len(paths), 5)
        for path in paths:
            lines = path.read_text().splitlines()
            rows = list(csv.DictReader(lines[next(at for at, line in enumerate(lines) if line.startswith('"ID"')) :]))
            theirs = [row["Metric Value"] for row in rows if row.get("Metric Name") == "Theoretical Occupancy"]
            theirs = theirs or [row["sm__maximum_warps_per_active_cycle_pct"] for row in rows[1:]]
            ours = [round(100 * row["occupancy"], 2) for row in self.table("show", "launches", path)]
            self.assertEqual(ours, list(map(float, theirs)), path)


unittest.main()
