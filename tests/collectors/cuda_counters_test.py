"""`record --counters` on CUDA: from tapes that were recorded on a GPU, or with WARPLINE_TEST_GPU on a GPU itself."""

import contextlib
import os
import shutil
import sqlite3
import sys
import unittest

from command_case import ROOT, WARPLINE
from hybrid_case import PROGRAMS, TARGETS, HybridTest, line_of

SOURCE = "cuda_counters.cu"
ON_GPU = "WARPLINE_TEST_GPU" in os.environ
NVDISASM = WARPLINE.parents[1] / "python-peers/nvidia/cu13/bin/nvdisasm"
ITEMS = 1 << 22


def bare(name):
    return name.split("(")[0]


class CudaCountersCase(HybridTest):
    def run_on_gpu(self, *arguments, flags=("--counters",), program="cuda-counters"):
        command = [PROGRAMS / program, *arguments]
        self.assertEqual(self.record(*flags, "--", *command).stdout, self.start(*command).stdout)
        self.assertWhole()

    def play(self, tape, *flags, twist=""):
        self.environment["WARPLINE_CUPTI"] = str(PROGRAMS / "replay/libcuda.so.1")
        if NVDISASM.exists():
            self.environment.setdefault("WARPLINE_NVDISASM", str(NVDISASM))
        shutil.copy(TARGETS / SOURCE, self.folder)  # The tape's cubin looks for it in the working folder.
        done = self.record(
            "--counters", *flags, "--", PROGRAMS / "cuda-replay", ROOT / f"tests/data/{tape}.tape", twist
        )
        self.assertWhole()
        return done

    def at(self, site, *columns):
        (row,) = [row for row in self.rows("lines") if row["line"] == line_of(SOURCE, site)]
        self.assertTrue(row["file"].endswith(SOURCE))
        return [row[column] for column in columns]

    def kernels(self, table):
        return {bare(row.get("kernel") or row["name"]): row for row in self.rows(table)}

    def marks(self):
        return [mark for (mark,) in self.sql("SELECT instrumented FROM kernel_launches ORDER BY start_ns")]


class LinesTest(CudaCountersCase):
    def five(self):
        self.run_on_gpu("five") if ON_GPU else self.play("five")

    def test_each_line_has_what_its_source_does(self):
        self.five()
        branches = ("branch_taken", "branch_not_taken", "divergent")
        self.assertEqual(self.at("guard", *branches), [5000, 120, 1])
        self.assertEqual(self.at("loop", *branches, "loop_entries", "loop_trips"), [3920000, 5000, 0, 5000, 3920000])
        self.assertEqual(self.at("gather", "global_loads", "stride_bytes", "stride_is_least"), [7840000, 32, True])
        self.assertEqual(self.at("result", "global_stores", "coalescing", "active_items"), [5000, 1, None])
        self.assertEqual(self.at("axpy", "flops_double", "global_load_bytes"), [2 * ITEMS, 16 * ITEMS])
        self.assertEqual(self.at("product", "flops_single", "local_load_bytes"), [2 * 512**3, 8 * 512**3])
        self.assertEqual(self.at("barrier", "barriers"), [512 * 512 * 32])
        self.assertEqual(self.at("parted", *branches), [1 << 18, 1 << 18, 1 << 14])
        self.assertEqual(self.at("helper", "flops"), [400 << 18])
        self.assertEqual(self.at("inlined", "flops"), [400 << 18])
        self.assertEqual(self.at("vector", "global_loads", "global_load_bytes"), [ITEMS // 4, 4 * ITEMS])
        self.assertEqual(self.at("atomic", "atomics", "global_stores"), [ITEMS // 4, 0])

    def test_one_launch_gives_counts_samples_and_hardware_figures(self):
        self.five()
        self.assertEqual(self.marks(), [1] * 5)
        share, basis, stall = self.at("gather", "time_share", "time_basis", "stall")
        self.assertEqual((share > 0.7, basis, stall), (True, "measured", "long_scoreboard"))
        self.assertEqual(self.rows("stalls", "--match", "distances")[0]["waits_for"], "global memory")
        hottest = [row for row in self.rows("instructions", "--top", 400) if bare(row["kernel"]) == "distances"][0]
        self.assertEqual((hottest["warps"], hottest["line"]), (157 * 784, line_of(SOURCE, "gather")))

        counters = self.kernels("counters")
        self.assertBetween(counters["distances"]["achieved_occupancy"], 0.1, 0.3)
        self.assertEqual(counters["distances"]["occupancy"], 1 if ON_GPU else None)
        self.assertEqual(self.kernels("kernels")["axpy"]["achieved_occupancy"], counters["axpy"]["achieved_occupancy"])
        self.assertAlmostEqual(counters["distances"]["dram_read_bytes"] / (5000 * 784 * 4), 1, delta=0.03)
        total = self.sql("SELECT sum(warps) FROM kernel_instructions")[0][0]
        self.assertEqual(sum(row["instructions"] for row in counters.values()), total)
        self.assertEqual(sum(row["instructions"] for row in self.rows("lines")), total)
        roofline = self.kernels("roofline")
        self.assertEqual(roofline["axpy"]["bytes_basis"], "dram")
        if ON_GPU:
            self.assertEqual([roofline[name]["bound"] for name in ("axpy", "distances")], ["memory", "latency"])

    def test_the_text_and_the_rules_name_the_lines(self):
        self.five()
        text = self.warpline("show", "lines", "run.warpline").stdout
        self.assertRegex(text, r"// taken 5,000, not taken 120, divergent ≈ 1\n +\d+ +if \(image < rows\)")
        self.assertIn("shared loads", text)
        self.assertEqual([row["line"] for row in self.advice("divergence")], [line_of(SOURCE, "parted")])
        self.assertEqual(
            [(row["line"], row["current"]) for row in self.advice("uncoalesced")], [(line_of(SOURCE, "gather"), 32)]
        )

    def test_few_threads_are_advised_against_only_where_they_wait(self):
        self.play("five")
        axpy = "(SELECT id FROM name WHERE text LIKE 'axpy(%')"

        def advised(reason, blocks):
            with contextlib.closing(sqlite3.connect(self.folder / "run.warpline")) as connection, connection:
                features = [("compute_units", 132), ("threads_per_sm", 2048)]
                connection.executemany("INSERT OR REPLACE INTO device_feature VALUES (0, ?, ?)", features)
                connection.execute("INSERT OR IGNORE INTO name (text) VALUES (?)", [reason])
                connection.execute(
                    "UPDATE OR REPLACE instruction_sample SET reason = (SELECT id FROM name WHERE text = ?)", [reason]
                )
                connection.execute(
                    f"UPDATE launch_shape SET instrumented = 0, items_x = block_x * {blocks} "
                    f"WHERE id IN (SELECT shape FROM launch WHERE name IN {axpy})"
                )
                connection.execute(f"UPDATE launch SET duration_ns = 100000000 WHERE name IN {axpy}")
            return [(row["current"], row["suggested"]) for row in self.advice("small-grid") if "axpy" in row["subject"]]

        self.assertEqual(advised("long_scoreboard", 132), [(132, 132 * 2048 // 256)])
        self.assertEqual(advised("long_scoreboard", 528), [])
        self.assertEqual(advised("math_pipe_throttle", 132), [])

    def test_merged_recordings_add_up(self):
        self.five()
        before = self.kernels("counters")["axpy"]
        shutil.move(self.folder / "run.warpline", self.folder / "one.warpline")
        self.five()
        shutil.move(self.folder / "run.warpline", self.folder / "two.warpline")
        self.load("one.warpline", "two.warpline")
        after = self.kernels("counters")["axpy"]
        self.assertEqual((after["launches"], after["instructions"]), (2, 2 * before["instructions"]))
        self.assertEqual(self.at("gather", "stall"), ["long_scoreboard"])

    def test_pinned_memory_spreads_the_passes_and_instructions_stand_in_for_lines(self):
        self.run_on_gpu("pinned", 6, program="cuda-counters-bare") if ON_GPU else self.play("pinned")
        self.assertEqual(self.marks(), [1, 1, 1, 1, 0, 0])
        self.assertEqual(self.sql("SELECT counted_launch FROM kernel_hardware"), [(2,)])
        self.assertEqual(self.sql("SELECT DISTINCT counted_launch FROM kernel_stalls"), [(3,)])
        (row,) = self.rows("counters")
        self.assertEqual((row["launches"], row["file"], row["reason"]), (2, "climbAndBump.sass", None))
        self.assertIsNotNone(row["achieved_occupancy"])
        shown = self.warpline("show", "lines", "run.warpline").stdout
        self.assertRegex(shown, r"(?s)Compile with -lineinfo.*atomics \d+\n +\d+ +/\*0\w+\*/ .*RED")


@unittest.skipIf(ON_GPU, "These need a driver that fails.")
class ObstaclesTest(CudaCountersCase):
    def test_without_permission_tracing_goes_on(self):
        self.assertIn("NVreg_RestrictProfilingToAdminUsers=0", self.play("five", twist="no-rights").stderr)
        self.assertEqual(self.marks(), [0] * 5)
        self.assertEqual(self.show("counters", "launches"), [(0,)] * 5)

    def test_without_the_disassembler_the_hardware_figures_stay(self):
        self.environment["WARPLINE_NVDISASM"] = "/absent"
        self.assertIn("WARPLINE_NVDISASM names /absent", self.play("five").stderr)
        self.assertEqual(self.rows("lines"), [])
        self.assertGreater(self.kernels("kernels")["axpy"]["achieved_occupancy"], 0.5)

    def test_without_hardware_figures_the_counts_stay(self):
        self.assertIn("occupancy and DRAM traffic are unknown", self.play("five", twist="two-passes").stderr)
        self.assertEqual(self.at("gather", "global_loads"), [7840000])
        self.assertIsNone(self.kernels("counters")["axpy"]["achieved_occupancy"])
        self.assertEqual(self.kernels("roofline")["axpy"]["bytes_basis"], "requested")

    def test_counters_that_another_profiler_holds_leave_the_counts(self):
        self.assertIn("Another profiler may hold", self.play("five", twist="busy").stderr)
        self.assertEqual(self.at("gather", "global_loads", "time_basis"), [7840000, "estimated"])
        self.play("pinned", twist="busy")
        self.assertEqual(self.show("counters", "launches", "achieved_occupancy"), [(2, None)])

    def test_without_warps_their_figures_are_unknown(self):
        self.play("five", "--no-warps")
        self.assertEqual(self.at("gather", "global_loads", "coalescing"), [7840000, None])
        self.assertEqual(self.at("guard", "branch_taken", "divergent"), [5000, None])


@unittest.skipUnless(ON_GPU, "A tape cannot show what the program sees.")
class UnchangedProgramTest(CudaCountersCase):
    def test_flags_choose_kernels_and_launches(self):
        self.run_on_gpu("five", 20, flags=["--counters=^axpy$"])
        self.assertEqual([number for number, mark in enumerate(self.marks()[1::5], 1) if mark], [1, 4, 16])
        self.assertEqual((len(self.marks()), sum(self.marks())), (100, 3))
        self.assertEqual(self.at("axpy", "global_stores", "launches"), [3 * ITEMS, 3])

    def test_what_a_rehearsal_could_not_undo_happens_once(self):
        for scenario in ("printing", "managed"):
            self.run_on_gpu(scenario)
            self.assertEqual(self.show("counters", "launches", "achieved_occupancy"), [(1, None)])

    def test_threads_take_turns(self):
        self.run_on_gpu("threads", 200)
        self.assertEqual((len(self.marks()), sum(self.marks())), (800, 3))
        self.assertEqual(self.sql("SELECT DISTINCT threads FROM kernel_instructions WHERE offset = 0"), [(32,)])

    def test_processes_take_turns(self):
        six = 'for _ in 1 2 3 4 5 6; do "$0" five & done; wait'
        printed = self.record("--counters", "--", "sh", "-c", six, PROGRAMS / "cuda-counters").stdout
        self.assertEqual(printed, 6 * self.start(PROGRAMS / "cuda-counters", "five").stdout)
        self.assertWhole()
        self.assertEqual(self.marks(), [1] * 30)
        self.assertEqual(self.at("axpy", "global_stores"), [6 * ITEMS])

    def test_a_kernel_that_waits_for_the_host_ends(self):
        self.run_on_gpu("waiting")
        self.assertGreater(self.rows("counters")[0]["global_loads"], 0)

    def test_a_graph_is_named(self):
        self.run_on_gpu("graph", 3)
        self.assertEqual(self.marks(), [0] * 3)
        self.assertIn("CUDA graph", self.rows("counters")[0]["reason"])

    def test_errors_are_the_programs_own(self):
        self.run_on_gpu("refused")
        self.assertEqual(self.show("counters", "launches", "reason"), [(1, None)])
        done = self.record("--counters", "--", PROGRAMS / "cuda-counters", "faulting")
        self.assertTrue(done.stdout.endswith("cudaErrorIllegalAddress\n"))
        self.assertIn("It faulted", done.stderr)


if __name__ == "__main__":
    if not (PROGRAMS / "cuda-counters").exists() or not (ON_GPU or NVDISASM.exists() or shutil.which("nvdisasm")):
        sys.exit(77)
    if ON_GPU and not shutil.which("nvidia-smi"):
        sys.exit(77)
    unittest.main()
