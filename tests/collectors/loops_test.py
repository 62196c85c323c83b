"""The loop profile and memory traces of programs whose loops are known."""

import json
import signal
import unittest

from hybrid_case import line_of
from probes_case import ProbesTest, corners, scenarios

BUILDS = [("gcc", "-O0"), ("gcc",), ("gcc", "-O3", "-fno-pie", "-no-pie"), ("clang-14",), ("clang-14", "-O3")]

# Each instruction's addresses, from its first one, since two runs get different memory.
DIGEST = """
local recording = warpline.recording(arg[1])
for _, trace in ipairs(recording:sql("SELECT id, address FROM memory_traces WHERE function != 'main' ORDER BY 2")) do
  local addresses, digest = recording:addresses(trace.id), 0
  for _, address in ipairs(addresses) do digest = digest * 1000003 + (address - addresses[1]) end
  print(trace.address, #addresses, digest)
end"""


def line(site):
    return line_of("memory_scenarios.c", site)


class LoopsTest(ProbesTest):
    def test_entries_and_trips_are_the_source_s(self):
        for compiler, *flags in [("gcc", "-O0"), ("gcc", "-O1"), ("gcc",), ("clang-14", "-O0"), ("clang-14", "-O1")]:
            with self.subTest((compiler, flags)):
                self.record("--loops=Triangle", "--", scenarios(*flags, compiler=compiler), "triangle", 100, 3)
                self.assertEqual(
                    self.show("loops", "function", "line", "depth", "entries", "iterations"),
                    [
                        ("fillTriangle", line("triangle-outer"), 1, 3, 300),
                        ("fillTriangle", line("triangle-inner"), 2, 300, 15150),
                    ],
                )
                self.assertWhole()

    def test_the_summary_of_a_vector_loop(self):
        self.record("--loops=fillVectors", "--", scenarios(), "aligned", 1000)
        self.assertEqual(self.show("loops", "vector_bytes", "loads", "stores", "flops"), [(16, 1, 1, 2)])

    def test_verdicts_name_the_next_step(self):
        self.record("--loops", "--", scenarios(), "across", 150, 20)
        rows = self.rows("loops")
        inner = next(row for row in rows if row["line"] == line("across-inner"))
        self.assertEqual((inner["verdict"], inner["verdict_basis"]), ("memory-bound", "measured"))
        self.assertIn("--memory=fluxAcross", inner["next_step"])
        # Samples in the moved code belong to the original, and unwind into its callers.
        self.assertEqual(self.rows("hotspots")[0]["function"], "fluxAcross")
        self.assertGreaterEqual(
            max(row["total_ns"] for row in rows if row["function"] == "main"), 0.9 * inner["total_ns"]
        )
        self.record("--loops=divide", "--", scenarios(), "divide", 30_000_000)
        self.assertEqual(self.show("loops", "verdict", "verdict_basis"), [("compute-bound", "measured")])

    def test_regions_keep_their_lines_in_moved_code(self):
        regions = []
        for options in ([], ["--loops", "--memory"]):
            self.record(*options, "--", scenarios(), "exchange", 3)
            regions.append(sorted(self.show("regions", "kind", "line", "visits")))
        self.assertEqual(*regions)
        self.assertEqual(len(regions[0]), 4)


class TracesTest(ProbesTest):
    def addresses(self, site):
        script = (
            "local r = warpline.recording(arg[1]) "
            "for _, t in ipairs(r:sql('SELECT id FROM memory_traces WHERE line = ? AND bytes = 8', arg[2] + 0)) do "
            "for _, a in ipairs(r:addresses(t.id)) do print(a) end end"
        )
        return list(map(int, self.script(script, "run.warpline", line(site))))

    def test_a_triangle_expands_to_its_addresses(self):
        for flags in ((), ("-O0",)):
            start = json.loads(self.record("--memory", "--", scenarios(*flags), "triangle", 60, 4).stdout)["out"]
            expected = [start + 8 * (row * 60 + column) for row in range(60) for column in range(row + 1)]
            self.assertEqual(self.addresses("triangle-store"), expected * 4)

    def test_a_gather_expands_to_its_addresses(self):
        start = json.loads(self.record("--memory", "--", scenarios(), "gather", 50_000).stdout)["in"]
        state, expected = 1, []
        for _ in range(50_000):
            state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
            expected.append(start + 8 * ((state >> 33) % 50_000))
        self.assertEqual(self.addresses("gather-load"), expected)

    def test_what_registers_tell_is_what_tracing_each_access_gives(self):
        for compiler, *flags in BUILDS[1:]:
            for case in (["across", 3], ["along", 3], ["transpose", 101, 3], ["misaligned", 77, 5], ["array", 1003, 3]):
                with self.subTest((compiler, flags, case)):
                    digests = []
                    for variables in ({}, {"WARPLINE_TRACE_EACH_ACCESS": "1"}):
                        self.environment.pop("WARPLINE_TRACE_EACH_ACCESS", None)
                        self.environment |= variables
                        self.record("--memory", "--", scenarios(*flags, compiler=compiler), *case)
                        digests.append(self.script(DIGEST, "run.warpline"))
                    self.assertEqual(*digests)
                    self.assertTrue(digests[0])

    def test_patterns_read_as_in_the_paper(self):
        for flags in ((), ("-O0",)):
            self.record("--memory=flux", "--", scenarios(*flags), "across", 150)
            (store,) = (row for row in self.rows("patterns") if row["access"] == "store")
            self.assertEqual((store["strides"], store["trips"], store["bytes"]), ([8, 102912, 512], [64, 150, 199], 8))
            self.assertEqual((store["pattern"], store["hits"]), ("8*i1 + 102912*i2 + 512*i3", 1))
            self.assertRegex(store["object"], r"^out \(heap at memory_scenarios.c:\d+\)$")

    def test_an_affine_trace_does_not_grow(self):
        for case, flags in (("transpose", ()), ("triangle", ()), ("triangle", ("-O0",))):
            sizes = []
            for side in (50, 1500):
                self.record(
                    f"--memory={case[1:]}", "--", scenarios(*flags), case, side, side // 10 if flags == () else 5
                )
                sizes += self.sql("SELECT sum(stored_bytes) FROM memory_traces")[0]
            self.assertLess(sizes[1], 1.3 * sizes[0])

    def test_an_irregular_trace_stops_and_says_so(self):
        done = self.record("--memory=gather", "--trace-limit", 64, "--", scenarios(), "gather", 100_000)
        self.assertIn("stopped at 64.0 KiB", done.stderr)
        ((accesses, kept),) = self.sql("SELECT accesses, kept_accesses FROM memory_traces WHERE bytes = 8")
        self.assertEqual(accesses, 100_000)
        self.assertBetween(kept, 4000, 8192)
        self.assertIn((None, False), self.show("patterns", "strides", "complete"))

    def test_working_sets_shares_and_intervals(self):
        self.record("--memory=weigh", "--", scenarios(), "structs", 10_000, 4)
        self.assertEqual(self.show("working-sets", "accesses", "working_set_bytes", "reuse"), [(40_000, 640_000, 0.5)])
        self.environment["OMP_NUM_THREADS"] = "4"
        self.record("--memory=exchange", "--", scenarios(), "exchange", 5)
        for thread, share in self.show("accesses", "thread", "share"):
            self.assertAlmostEqual(share, 0.25, delta=0.001, msg=thread)
        spans = {
            (row["first_interval"], row["last_interval"]) for row in self.rows("patterns") if row["accesses"] > 1000
        }
        self.assertEqual(spans, {(1, 9), (2, 10)})

    def test_the_matrix_on_a_described_machine(self):
        self.environment["OMP_NUM_THREADS"] = "4"
        self.record("--memory=exchange", "--", scenarios(), "exchange", 5)
        rows = self.rows("sharing-matrix", "--topology", "package:2 numa:1 core:2 pu:1")
        heavy = {(row["level"], row["from"], row["to"]) for row in rows if row["store_load_bytes"] > 100_000}
        between = {("threads", 0, 2), ("threads", 1, 3), ("sockets", 0, 1), ("numa-nodes", 0, 1)}
        self.assertEqual(heavy, between | {(level, other, one) for level, one, other in between})
        self.assertIn(
            "no topology", self.warpline("show", "sharing-matrix", "run.warpline", "--topology", "x", status=2).stderr
        )


class CornersTest(ProbesTest):
    def test_a_handler_runs_the_loop_that_it_interrupted(self):
        self.record("--loops=fill", "--memory=fill", "--", corners(), "handler")
        self.assertEqual(self.show("loops", "entries", "iterations"), [(2, 1024 + signal.SIGSEGV)])
        self.assertEqual(self.show("patterns", "accesses", "object"), [(1024 + signal.SIGSEGV, "guarded, left")])

    def test_short_threads_on_small_stacks_always_overlap(self):
        for _ in range(8):
            self.record("--memory", "--collectors", "ranges", "--", corners(), "threads")
            self.assertEqual(self.show("sharing", "kind", "object"), [("false-sharing", "parts")])

    def test_all_objects_of_a_pattern_are_named(self):
        self.record("--memory=fill", "--", corners(), "two")
        self.assertEqual(self.show("patterns", "accesses", "object"), [(150, "left, right")])
        self.record("--memory=fill", "--", corners(), "again")
        names = [f"{name} (heap at probe_corners.c:{line_of('probe_corners.c', name)})" for name in ("first", "second")]
        self.assertEqual(self.show("patterns", "object"), [(" or ".join(names),)])


if __name__ == "__main__":
    unittest.main()
