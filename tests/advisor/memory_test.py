"""The rules on the host's memory: each finds its planted fault, and is silent on the twin."""

import unittest

from hybrid_case import line_of
from probes_case import ProbesTest, corners, scenarios


def line(site):
    return line_of("memory_scenarios.c", site)


class RulesTest(ProbesTest):
    def found(self, *case, compiler="gcc", flags=()):
        self.record("--memory", "--collectors", "ranges", "--", scenarios(*flags, compiler=compiler), *case)
        return [
            (row["rule"], row["line"], row["current"], row["suggested"]) for row in self.table("advise", "run.warpline")
        ]

    def test_loop_interchange(self):
        for compiler, flags in (("gcc", ()), ("gcc", ("-O0",)), ("gcc", ("-O3",)), ("clang-14", ())):
            with self.subTest((compiler, flags)):
                ((rule, where, _, suggested),) = self.found("across", 150, compiler=compiler, flags=flags)
                self.assertEqual((rule, where, suggested), ("loop-interchange", line("across-inner"), 8))
                self.assertIn(f"loop on line {line('across-outer')} the innermost", self.advice(rule)[0]["message"])
                self.assertEqual(self.found("along", 150, compiler=compiler, flags=flags), [])

    def test_no_order_helps_a_transpose(self):
        self.assertEqual(self.found("transpose", 1024), [])
        self.assertEqual(self.found("transpose", 1000, flags=("-O0",)), [])

    def test_a_short_table_of_rows_is_not_worth_splitting(self):
        for program in (corners(), corners("-O3", compiler="clang-14")):
            self.record("--memory", "--collectors", "ranges", "--", program, "rows")
            self.assertEqual([row["rule"] for row in self.table("advise", "run.warpline")], ["loop-interchange"])

    def test_array_split(self):
        self.assertEqual(self.found("structs", 100_000), [("array-split", line("structs-load"), 128, 8)])
        self.assertEqual(self.found("array", 100_000), [])

    def test_alignment(self):
        self.assertEqual(self.found("misaligned", 1000, 100), [("alignment", line("vectors-store"), 8, 16)])
        self.assertEqual(self.sql("SELECT max(split_accesses) FROM memory_traces"), [(25_000,)])
        self.assertEqual(self.found("aligned", 1000, 100), [])

    def test_false_sharing_is_found_with_its_variable(self):
        heap = f"sums (heap at memory_scenarios.c:{line('heap-allocation')})"
        cases = {"counters": "counters", "atomics": "counters", "heap": heap, "stack": "partial (stack)"}
        for compiler in ("gcc", "clang-14"):
            for case, variable in cases.items():
                with self.subTest((compiler, case)):
                    self.assertEqual(
                        [rule for rule, *_ in self.found(case, 100_000, compiler=compiler)], ["false-sharing"]
                    )
                    self.assertEqual(
                        set(self.show("sharing", "kind", "object", "threads")), {("false-sharing", variable, 2)}
                    )

    def test_padding_barriers_and_borders_are_no_false_sharing(self):
        for compiler in ("gcc", "clang-14"):
            for case in (["padded", 100_000], ["padded-atomics", 100_000], ["turns", 100_000], ["exchange", 300]):
                with self.subTest((compiler, case)):
                    self.assertNotIn("false-sharing", [rule for rule, *_ in self.found(*case, compiler=compiler)])
                    self.assertNotIn(("false-sharing",), self.show("sharing", "kind"))

    def test_true_sharing(self):
        self.assertEqual(self.found("together", 100_000), [])
        self.assertEqual(self.show("sharing", "kind", "object"), [("true-sharing", "total")])

    def test_affinity_puts_partners_on_one_socket(self):
        self.environment["OMP_NUM_THREADS"] = "4"
        self.found("exchange", 5)
        machine = "package:2 numa:1 l3:1 core:2 pu:2"
        self.start("lstopo-no-graphics", "--input", machine, "machine.xml")
        self.start("lstopo-no-graphics", "--input", machine, "--export-xml-flags", "v1", "old.xml")
        for topology in (machine, "machine.xml", "old.xml"):
            (advice,) = self.advice("affinity", "--topology", topology)
            self.assertEqual(advice["suggested"], "{0},{4},{2},{6}")
        self.assertEqual(self.advice("affinity", "--topology", "package:1 core:4 pu:1"), [])
        for huge in ("51510", "core:0x7fff pu:1", "core:+9999 pu:1", "2048" + " 1" * 99, "pu:2(indexes=0,4000000000)"):
            self.assertIn("2,048", self.warpline("advise", "run.warpline", "--topology", huge, status=2).stderr)

    def test_the_report_has_the_tables_and_the_advice(self):
        self.record("--memory", "--loops", "--", scenarios(), "counters", 100_000)
        self.warpline("report", "run.warpline", "-o", "report.md")
        report = (self.folder / "report.md").read_text()
        for text in ("## Loops", "## Host memory", "false-sharing", "a cache line of its own"):
            self.assertIn(text, report.replace("\\", ""))


class ThreadCountTest(ProbesTest):
    def tune(self, original, other, barriers=10_000):
        self.environment["OMP_NUM_THREADS"] = str(original)
        options = ["-o", "run.warpline", "--threads", other, "--budget", "0.1"]
        self.warpline("tune", *options, "--", scenarios(), "barriers", barriers)

    def test_fewer_threads_are_measured_to_be_faster(self):
        self.tune(16, 1)
        advice = self.advice("thread-count")
        self.assertEqual(
            [(row["current"], row["suggested"], row["basis"]) for row in advice],
            [(16, 1, "measured")],
            self.rows("thread-trials"),
        )
        medians = dict(self.show("thread-trials", "threads", "median_ns"))
        self.assertEqual(advice[0]["gain_ns"], medians[16] - medians[1])

    def test_more_threads_are_not_advised_where_they_are_slower(self):
        self.tune(1, 16)
        self.assertEqual(self.advice("thread-count"), [])
        self.assertEqual([threads for (threads,) in self.show("thread-trials", "threads")], [1, 16])

    def test_a_disturbed_run_does_not_hide_a_clear_gain(self):
        self.tune(1, 2, barriers=1)
        original = [250, 260, 255, 270, 251, 280, 265]
        cases = {
            "three rounds": ([80, 81, 82], True),
            "three rounds, one disturbed": ([80, 81, 385], False),
            "two of seven disturbed": ([80, 385, 81, 82, 283, 83, 84], True),
            "three of seven disturbed": ([80, 385, 81, 82, 283, 83, 290], False),
            "stalls that cost more than it gains": ([80, 2000, 81, 82, 2000, 83, 84], False),
            "no better": ([240, 262, 245, 275, 248, 249, 266], False),
        }
        for name, (other, is_advised) in cases.items():
            with self.subTest(name):
                runs = ", ".join(
                    f"(1, 1, {old}000000, NULL), (2, 0, {new}000000, NULL)"
                    for old, new in zip(original, other, strict=False)
                )
                self.start(
                    "sqlite3", "run.warpline", f"DELETE FROM thread_trial; INSERT INTO thread_trial VALUES {runs}"
                )
                self.assertEqual([row["suggested"] for row in self.advice("thread-count")], [2] * is_advised)


if __name__ == "__main__":
    unittest.main()
