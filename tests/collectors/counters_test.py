"""`record --counters`: which launches are counted, what the program sees, and where the counts go."""

import json
import unittest

from counters_case import PYTHON, CountersTest, kernel
from hybrid_case import EXAMPLES, TARGETS

KNN = EXAMPLES / "knn-opencl"


class RecordCountersTest(CountersTest):
    def test_the_nearest_neighbour_kernel_gives_the_published_figures(self):
        self.assertEqual(self.record("--counters", KNN).stdout, "knn: image 1234 is nearest, at 0\n")
        lines = {row["line"]: row for row in self.rows("lines")}
        self.assertEqual(self.show("counters", "global_loads", "global_stores"), [(7840000, 5000)])
        columns = ("active_items", "branch_taken", "branch_not_taken", "divergent", "loop_entries", "launches")
        self.assertEqual([lines[5][key] for key in columns], [5120, 5000, 120, 1, 0, 1])
        self.assertEqual([lines[7][key] for key in columns], [5000, 3920000, 5000, 0, 5000, 1])
        self.assertEqual(lines[8]["stride_bytes"], 3136)
        self.assertAlmostEqual(sum(row["time_share"] for row in lines.values()), 1)
        self.assertEqual(self.sql("SELECT sum(global_loads), sum(flops) FROM kernel_lines"), [(7840000, 0)])

        shown = self.warpline("show", "lines", "run.warpline")
        self.assertRegex(shown.stdout, r"// taken 5,000, not taken 120, divergent 1\n +5 +if \(image < count\) \{\n")
        self.assertRegex(shown.stdout, r"(?s) 1  kernel void distances.* 13  \}\n$")
        self.assertIn("estimated", shown.stderr)
        for report in ("run.md", "run.html"):
            self.warpline("report", "run.warpline", "-o", report)
            self.assertIn("// taken 5,000, not taken 120, divergent 1", (self.folder / report).read_text())

    def test_counted_launches_are_few_marked_and_not_timed(self):
        self.record("--counters", KNN, 1, 20)
        launches = self.sql("SELECT instrumented, duration_ns, start_ns FROM kernel_launches ORDER BY start_ns")
        self.assertEqual([number for number, launch in enumerate(launches, 1) if launch[0]], [1, 4, 16])
        self.assertTrue(all(duration > 0 for _, duration, _ in launches))
        bare = [duration for instrumented, duration, _ in launches if not instrumented]
        for options in ([], ["--from", "0.000001"]):
            (row,) = self.rows("kernels", *options)
            self.assertEqual(
                [row[key] for key in ("launches", "instrumented", "total_ns", "median_ns", "max_ns")],
                [20, 3, sum(bare), sorted(bare)[8], max(bare)],
            )
        self.assertEqual(sum(row["launches"] for row in self.rows("durations")), 17)
        self.assertEqual(self.show("counters", "launches", "global_stores"), [(3, 15000)])
        self.assertEqual(self.rows("lines", "--from", launches[1][2] / 1e9)[0]["launches"], 2)

    def test_flags_choose_kernels_and_launches(self):
        source = kernel("first", "ints[i] += 1;") + kernel("second", "ints[i] += 2;")
        for flags, counted in (
            (["--counters=^sec", "--counted-launches", "3"], [("second", 3)]),
            (["--counted-launches=all", "--mode=profile"], [("first", 5), ("second", 5)]),
            (["--counters=third"], []),
        ):
            self.count(source, "--launches=5", flags=flags)
            self.assertEqual(sorted(self.show("counters", "kernel", "launches")), counted)
        self.assertIn('no kernel\'s name matches "third"', self.warnings())
        for flags, cause in (
            (["--counters=("], "no regular expression"),
            (["--counted-launches=0"], "number from 1 or all"),
            (["--counters", "--collectors=mpi"], "needs the opencl or the cuda collector"),
        ):
            self.assertIn(cause, self.record(*flags, "true", status=2).stderr)

    def test_each_way_to_a_launch(self):
        for preload in ("auto", "always"):
            for scenario in ("linked", "header_changes", "user_event", "offset", "shared_memory", "sudden_end"):
                with self.subTest(scenario=scenario, preload=preload):
                    done = self.record(
                        "--counters", "--preload", preload, PYTHON, TARGETS / "counted_scenarios.py", scenario
                    )
                    self.assertEqual(done.stdout, "" if scenario == "sudden_end" else "192\n")
                    self.assertEqual(self.show("counters", "global_loads", "global_stores", "reason"), [(64, 64, None)])

    def test_a_refused_launch_gives_the_programs_own_error(self):
        done = self.record("--counters", PYTHON, TARGETS / "counted_scenarios.py", "refused_first")
        self.assertRegex(done.stdout, "INVALID_WORK_GROUP_SIZE\n192\n")
        self.assertEqual(self.show("counters", "launches", "reason"), [(1, None)])

    def test_a_binary_and_a_missing_clang_are_named(self):
        self.assertEqual(self.record("--counters", PYTHON, TARGETS / "counted_scenarios.py", "binary").stdout, "192\n")
        self.assertIn("arrived as a binary", self.rows("counters")[0]["reason"])
        self.environment["WARPLINE_CLANG"] = "/absent"
        self.assertIn("WARPLINE_CLANG names /absent", self.record("--counters", KNN).stderr)
        self.assertEqual(self.sql("SELECT instrumented FROM kernel_launches"), [(0,)])
        self.assertWhole()

    def test_exports_keep_the_mark(self):
        self.record("--counters", KNN, 1, 3)
        columns = ("launches", "instrumented", "total_ns", "max_ns")
        for kind, name in (("chrome", "out.json"), ("otf2", "out")):
            self.warpline("export", "run.warpline", "--as", kind, "-o", name)
            (row,) = json.loads(self.warpline("show", "kernels", name, "--format=json").stdout)
            self.assertEqual([tuple(row[key] for key in columns)], self.show("kernels", *columns))

    def test_kernels_of_one_name_are_told_apart(self):
        paths = [self.write(f"{size}.cl", kernel("same", f"reals[i] *= {size};" * size)) for size in (2, 3)]
        script = "; ".join(f"{PYTHON} '{TARGETS}/run_kernels.py' '{path}'" for path in paths)
        self.record("--counters", "--", "sh", "-c", script)
        self.assertEqual(self.show("counters", "file", "flops"), [(str(paths[1]), 768), (str(paths[0]), 512)])
        self.assertEqual(sorted(self.show("roofline", "file")), [(str(path),) for path in paths])

    def test_ranks_add_up(self):
        for rank in "01":
            self.environment |= {"RANK": rank, "WORLD_SIZE": "2"}
            self.warpline("record", "--counters", "-o", "run.warpline", KNN, 1, 2)
        self.assertEqual(self.show("counters", "launches", "global_stores", "divergent"), [(2, 10000, 2)])
        bare = self.sql("SELECT sum(duration_ns) FROM kernel_launches WHERE NOT instrumented")
        self.assertEqual(self.show("kernels", "total_ns"), bare)

    def test_the_roofline_has_measured_peaks(self):
        chain = "float16 x = vload16(i, reals);\nfor (int k = 0; k < n; ++k) x = x * 0.5f + 1;\nvstore16(x, i, reals);"
        self.count(kernel("chain", chain) + kernel("copy", "reals[i] = reals[i + 4096] + 1;"), "--items=4096")
        rows = {row["kernel"]: row for row in self.rows("roofline")}
        self.assertEqual([rows[name]["intensity"] for name in ("chain", "copy")], [50, 0.125])
        self.assertEqual([rows[name]["bound"] for name in ("chain", "copy")], ["compute", "memory"])
        self.assertEqual((rows["copy"]["peaks"], rows["copy"]["time_basis"]), ("measured", "instrumented"))

        self.count(kernel("alone", "reals[i] += 1;"), "--items=1", "--block=1", "--launches=3")
        self.assertEqual(self.show("roofline", "bound", "time_basis"), [("latency", "bare")])
        self.assertIn(
            self.rows("roofline")[0]["time_ns"],
            [one for (one,) in self.sql("SELECT duration_ns FROM kernel_launches")][1:],
        )

    def test_counters_reach_the_design(self):
        elements = [{"id": "c", "type": "Class", "name": "Search"}, {"id": "k", "type": "Kernel", "name": "distances"}]
        trace_map = {
            "format": "warpline-trace-map",
            "version": 1,
            "elements": elements,
            "steps": [{"name": "generate", "links": [{"from": ["c"], "to": ["k"]}]}],
            "symbols": [{"element": "k", "name": "distances"}],
            "attach": {"time": ["Class"], "uncoalesced": ["Class"]},
        }
        self.record("--counters", "--trace-map", self.write("map.json", trace_map), KNN, 1, 2)
        self.assertEqual(self.show("design", "name", "global_bytes", "divergent"), [("Search", 2 * 4 * 7845000, 2)])
        self.assertEqual([row["element"] for row in self.advice("uncoalesced")], ["c"])


if __name__ == "__main__":
    unittest.main()
