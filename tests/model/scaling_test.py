"""`warpline fit`: formulas and forecasts from tables and from runs at several sizes."""

import itertools
import math
import random
import unittest

from command_case import CommandTest

SIZES = (64, 128, 256, 512, 1024)


class TablesTest(CommandTest):
    def fit(self, header, rows, *words):
        self.write("points.csv", "\n".join([header, *(",".join(map(str, row)) for row in rows), ""]))
        (row,) = self.table("fit", "points.csv", *words)
        return row

    def test_exact_values_give_their_formula(self):
        for formula, value in {
            "7": lambda n: 7,
            "3 * n": lambda n: 3 * n,
            "5 + 0.25 * n^3": lambda n: 5 + n**3 / 4,
            "100 + 2 * n * log2(n)": lambda n: 100 + 2 * n * math.log2(n),
            "4 * n^(3/2)": lambda n: 4 * n**1.5,
            "2 + 4096 * n^-1": lambda n: 2 + 4096 / n,
            "300 * n + 1 * n^2": lambda n: 300 * n + n * n,
        }.items():
            with self.subTest(formula):
                row = self.fit("n,time", [(n, value(n)) for n in SIZES], "--at", "n=8192")
                self.assertEqual((row["name"], row["formula"]), ("time", formula))
                for column in ("predicted", "low", "high"):
                    self.assertAlmostEqual(row[column] / value(8192), 1, 4)

    def test_two_parameters(self):
        rows = [(n, p, n * n / p + 50 * math.log2(p)) for n, p in itertools.product(SIZES, (2, 4, 8, 16))]
        row = self.fit("n,p,time", rows, "--at", "N=4096", "--at", "p=64")
        self.assertEqual(row["formula"], "50 * log2(p) + 1 * n^2 * p^-1")
        self.assertAlmostEqual(row["predicted"] / (4096**2 / 64 + 300), 1, 4)

    def test_the_interval_holds_most_new_runs_and_widens_with_noise(self):
        widths = []
        for noise in (0.005, 0.05):
            generator = random.Random(1)
            rows = [
                self.fit("n,t", [(n, (5000 + n * n) * generator.gauss(1, noise)) for n in SIZES], "--at", "n=4096")
                for _ in range(30)
            ]
            runs = [(5000 + 4096**2) * generator.gauss(1, noise) for _ in rows]
            self.assertGreaterEqual(sum(r["low"] <= run <= r["high"] for r, run in zip(rows, runs, strict=True)), 24)
            widths.append(sorted(row["high"] / row["low"] for row in rows)[15])
        self.assertLess(widths[0], 1.05)
        self.assertGreater(widths[1], 1.15)

    def test_one_wild_repetition_does_not_count(self):
        rows = [(n, 2 * n) for n in SIZES for _ in range(2)] + [(1024, 90_000)]
        self.assertEqual(self.fit("n,t", rows)["formula"], "2 * n")

    def test_a_table_as_spreadsheets_save_it(self):
        self.write("saved.csv", "\ufeffMy runs\r\n\r\nN;Time\r\n1;0,5\r\n2;1,0\r\n\r\n4;2,0\r\n8;4,0\r\n")
        (row,) = self.table("fit", "saved.csv", "--at", "n=32")
        self.assertAlmostEqual(row["predicted"], 16)

    def test_far_outside_is_said(self):
        self.fit("n,t", [(n, n) for n in SIZES])
        self.assertNotIn("far outside", self.warpline("fit", "points.csv", "--at", "n=8192").stderr)
        self.assertIn("far outside the measured 64 to 1024", self.warpline("fit", "points.csv", "--at", "n=1e6").stderr)

    def test_bad_input(self):
        good = "n,t\n1,1\n2,2\n3,3\n4,4\n"
        for text, words, message in [
            ("n,t\n1,1\n2,2\n2,3\n", [], "bad.csv:4: too few points to fit: n has 2"),
            ("n,t\n1,1\n2,-2\n", [], "bad.csv:3: it has the negative value -2"),
            ("n,t\n0,1\n", [], "bad.csv:2: it has 0 for n"),
            ("n,t\n1,1\n2,soon\n", [], "bad.csv:3:"),
            ("1,1\n2,2\n", [], "bad.csv:1:"),
            (good, ["--at", "m=3"], 'unknown parameter "m"'),
            (good, ["--at", "n=-3"], "--at takes NAME=VALUE"),
        ]:
            with self.subTest(message):
                self.write("bad.csv", text)
                self.assertIn(message, self.warpline("fit", "bad.csv", *words, status=2).stderr)


class RunsTest(CommandTest):
    def runs(self, name):
        for n in (10, 20, 40, 80):
            kernels = {"square": n * n, "line": 5 * n} | ({"late": 1} if n == 80 else {})
            events = [
                {"ph": "X", "cat": "kernel", "name": kernel, "pid": 0, "tid": 7, "ts": 10_000 * place, "dur": time}
                for place, (kernel, time) in enumerate(kernels.items(), 1)
            ]
            yield self.write(name(n), {"traceEvents": events}).name

    def test_each_kernel_gets_its_formula(self):
        rows = {row["name"]: row for row in self.table("fit", *self.runs("size{}.json".format), "--at", "size=160")}
        self.assertEqual((rows["square"]["formula"], rows["square"]["predicted"]), ("1000 * size^2", 25_600_000))
        self.assertEqual((rows["line"]["formula"], rows["line"]["predicted"]), ("5000 * size", 800_000))
        self.assertEqual((rows["late"]["formula"], rows["late"]["predicted"]), (None, None))

    def test_sizes_that_nothing_shows_must_be_given(self):
        names = list(self.runs(lambda n: "x" * (n // 10) + ".json"))
        self.assertIn("--parameter NAME=", self.warpline("fit", *names, status=2).stderr)
        self.assertIn("3 values of n, for 4", self.warpline("fit", *names, "--parameter", "n=1,2,4", status=2).stderr)
        rows = self.table("fit", *names, "--parameter", "n=1,2,4,8")
        self.assertIn(("square", 25_600_000), [(row["name"], row["predicted"]) for row in rows])

    def test_the_size_is_found_in_the_command(self):
        for size in (3, 5, 7, 9):
            self.warpline("record", "-qo", "x" * size + ".warpline", "--", "true", "--steps", 4, "--rows", size)
        self.assertIn("rows = 3, 5, 7, 9", self.warpline("fit", *sorted(self.folder.glob("*.warpline"))).stderr)


if __name__ == "__main__":
    unittest.main()
