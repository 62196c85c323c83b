"""Comparing runs, and the gate."""

import itertools
import random
import unittest

from command_case import CommandTest


class Diff(CommandTest):
    numbers = itertools.count()

    def trace(self, kernels, block=64):
        """`kernels` has the microseconds of each one's 4 launches."""
        shape = {"grid": [4096 // block, 1, 1], "block": [block, 1, 1]}
        events = [
            {"ph": "X", "cat": "kernel", "name": name, "ts": 1 + turn, "dur": time, "args": shape}
            for name, time in kernels.items()
            for turn in range(4)
        ]
        return self.write(f"{next(self.numbers)}.json", events)

    def rows(self, *words):
        return {row["name"]: row for row in self.table("diff", *words)}

    def test_it_tells_what_changed_and_what_is_new_or_gone(self):
        rows = self.rows(
            self.trace({"a": 100, "b": 50, "old": 1}), self.trace({"a": 150, "b": 51, "young": 2}, block=256)
        )
        self.assertEqual(
            {
                name: (row["before_ns"], row["after_ns"], row["significant"], row["status"])
                for name, row in rows.items()
            },
            {
                "a": (400000, 600000, True, "slower"),
                "b": (200000, 204000, False, "within noise"),
                "old": (4000, None, None, "gone"),
                "young": (None, 8000, None, "new"),
                "(all kernels)": (604000, 812000, True, "slower"),
            },
        )
        self.assertEqual(
            (rows["a"]["change"], rows["a"]["before_block"], rows["a"]["after_grid"]), (0.5, [64, 1, 1], [16, 1, 1])
        )
        self.assertTrue(0 < rows["a"]["change_low"] < 0.5 < rows["a"]["change_high"])

    def test_kernels_match_when_generated_parts_of_their_names_change(self):
        pairs = {
            "k_KRN__a1B2c3D4e5F6g7H8i9J0kL": "k_KRN__Z9y8X7w6V5u4T3s2R1q0pO",
            "triton_poi_add_0": "triton_poi_add_3",
            "solve_279_gpu": "solve_285_gpu",
            "__omp_offloading_fd01_8a3bc2_main_l12": "__omp_offloading_fd01_77e1f0_main_l14",
            "pass_1": "pass_1",
        }
        rows = self.rows(self.trace(dict.fromkeys(pairs, 5)), self.trace(dict.fromkeys([*pairs.values(), "pass_2"], 5)))
        self.assertEqual({row["before_name"]: name for name, row in rows.items() if row["before_name"]}, pairs)

    def test_kernels_match_by_their_design_element(self):
        for name in ("x", "y"):
            trace_map = {
                "format": "warpline-trace-map",
                "version": 1,
                "steps": [],
                "elements": [{"id": name, "type": "Task", "name": "blur"}],
                "symbols": [{"element": name, "name": name}],
            }
            self.warpline("import", self.trace({name: 5}), "--trace-map", self.write("map", trace_map), "-o", name)
        self.assertEqual(
            [(row["before_name"], row["matched_by"]) for row in self.table("diff", "x", "y")], [("x", "element")]
        )

    def test_the_gate_needs_a_slowdown_that_is_both_large_and_significant(self):
        def gate(before, after, status):
            sides = [[self.trace({"k": time}) for time in side] for side in (before, after)]
            return self.warpline("diff", *sides[0], "--vs", *sides[1], "--fail-over", "10", status=status).stdout

        gate([100, 101, 99], [120, 121, 119], 1)
        gate([100, 101, 99], [105, 106, 104], 0)
        gate([100, 160, 70], [120, 190, 85], 0)
        gate([120, 121, 119], [100, 101, 99], 0)
        self.assertIn("left out: 1", gate([100, 101, 99, 100, 100], [100, 101, 99, 100, 900], 0))
        gate([100], [150], 1)

    def test_false_alarms_stay_rare_among_many_kernels(self):
        chance = random.Random(6)
        runs = [
            self.trace({f"k{index}x": 100 * chance.lognormvariate(0, 0.1) for index in range(20)}) for _ in range(60)
        ]
        alarms = sum(
            any(row["significant"] for row in self.table("diff", *chosen[:3], "--vs", *chosen[3:]))
            for chosen in (chance.sample(runs, 6) for _ in range(40))
        )
        self.assertLessEqual(alarms, 5)

    def test_a_gate_that_cannot_judge_does_not_pass(self):
        one, empty = self.trace({"k": 1}), self.trace({})
        self.assertIn("cannot judge", self.warpline("diff", one, empty, "--fail-over", "5", status=2).stderr)
        self.assertIn(
            "incomplete",
            self.warpline("diff", one, self.write("cut", one.read_text()[:-9]), "--fail-over", "5", status=2).stderr,
        )
        untimed = [self.trace({"k": 9, "l": 1}), self.trace({"k": None, "l": 1})]
        self.assertIn("k has no time", self.warpline("diff", *untimed, "--fail-over", "5", status=2).stderr)
        self.assertEqual(self.rows(*untimed)["(all kernels)"]["status"], "untimed")
        self.assertIn("twice", self.warpline("diff", one, one, "--vs", empty, status=2).stderr)
        self.assertIn("--vs", self.warpline("diff", one, status=2).stderr)
        self.assertIn("percentage", self.warpline("diff", one, one, "--fail-over=-1", status=2).stderr)


unittest.main()
