"""Profiles, the size of a trace that they foretell, and filters."""

import unittest

from hybrid_case import EXAMPLES, PROGRAMS, HybridTest, built

LOOP = """
#include <stdlib.h>
#include <warpline.h>
int main(int argc, char** argv) {
    for (int i = atoi(argv[1]); i > 0; --i) {
        warpline_range_push("step");
        warpline_range_push("a*b");
#pragma omp parallel num_threads(1)
        __asm__ volatile("");
        warpline_range_pop();
        warpline_range_pop();
    }
    warpline_mark("end");
}
"""


class ProfileTest(HybridTest):
    def build_loop(self):
        self.write("loop.c", LOOP)
        self.start("gcc", "-g", "-fopenmp", "-I", EXAMPLES.parent / "include", "loop.c", "-o", "loop")

    def size(self):
        return (self.folder / "run.warpline").stat().st_size

    def counts(self):
        tables = {
            "kernels": ("name", "launches"),
            "api": ("name", "calls"),
            "transfers": ("direction", "line", "transfers", "bytes"),
            "regions": ("kind", "line", "visits"),
            "calltree": ("path", "visits"),
            "summary": ("kernel_launches", "transfer_bytes"),
        }
        return {table: sorted(self.show(table, *columns), key=repr) for table, columns in tables.items()}

    def test_a_profile_has_the_totals_of_a_trace_and_no_events(self):
        for program in (
            [EXAMPLES / "cg-opencl"],
            [built("gcc", "openmp_constructs.c", "-fopenmp"), "even"],
            [PROGRAMS / "header-ranges"],
        ):
            with self.subTest(program):
                self.record(*program)
                traced = self.counts()
                self.record("--mode", "profile", *program)
                self.assertEqual(self.counts(), traced)
                self.assertEqual(self.events(), dict.fromkeys(self.events(), []))
                self.assertWhole()
                for words in (
                    ["advise"],
                    ["report", "-f", "-o", "out.html"],
                    ["export", "-f", "--as", "cube", "-o", "out.cubex"],
                ):
                    self.warpline(words[0], "run.warpline", *words[1:])
        self.assertIn(
            "cube or folded",
            self.warpline("export", "run.warpline", "--as", "chrome", "-o", "out.json", status=2).stderr,
        )
        self.assertIn("only totals", self.warpline("show", "launches", "run.warpline").stdout)

    def test_a_longer_run_makes_no_larger_profile(self):
        self.build_loop()
        self.record("--mode", "profile", "./loop", 100)
        short = self.size()
        self.record("--mode", "profile", "./loop", 300_000)
        self.assertEqual(self.size(), short)
        self.assertIn((["step", "a*b"], 300_000), self.show("calltree", "path", "visits"))

    def test_the_estimate_holds_and_the_proposed_filter_keeps_the_totals(self):
        self.build_loop()
        self.record("--mode", "profile", "./loop", 200_000)
        estimate = sum(size for (size,) in self.show("trace-size", "bytes"))
        empty = self.size()
        self.warpline("filter", "run.warpline", "-o", "my.filter")
        self.assertIn("exclude a\\*b\n", (self.folder / "my.filter").read_text())
        self.record("./loop", 200_000)
        self.assertBetween(estimate / (self.size() - empty), 0.75, 1.33)
        traced = self.counts()
        self.record("--filter", "my.filter", "./loop", 200_000)
        self.assertEqual(self.counts(), traced)
        self.assertEqual(self.sql("SELECT name FROM ranges"), [("end",)])
        self.assertLess(self.size(), 1.2 * empty)

    def test_filters_as_people_save_them(self):
        self.build_loop()
        for text in (
            "exclude *\ninclude s?ep",
            "\ufeff# mine\r\n\r\n  EXCLUDE\t*  \r\nInclude\xa0st*\r\n",
            "exclude a\\*b\rexclude end\r",
        ):
            self.record("--filter", self.write("my.filter", text), "./loop", 2)
            self.assertEqual(self.sql("SELECT name FROM ranges"), [("step",)] * 2)
        self.assertIn(
            "my.filter:2:", self.record("--filter", self.write("my.filter", "\nomit x"), "./loop", 1, status=2).stderr
        )
        self.assertIn("no such file", self.record("--filter", "absent", "./loop", 1, status=2).stderr)

    def test_a_kernel_keeps_its_line_when_its_call_is_left_out(self):
        self.record("--filter", self.write("my.filter", "exclude cl*"), EXAMPLES / "daxpy-opencl", 16, 1000)
        self.assertEqual(self.sql("SELECT count(line), count(api_call_id) FROM kernel_launches"), [(100, 0)])


if __name__ == "__main__":
    unittest.main()
