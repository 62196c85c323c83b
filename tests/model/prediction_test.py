"""`warpline predict`: models whose times can be worked out by hand, and models from C."""

import json
import unittest

from command_case import ROOT, CommandTest

HARDWARE = """
[[computer]]
count = 64
caches = []
operation_ns = { add = 1, multiply = 2, divide = 10, loop = 0, branch = 0, load = 0, store = 0, integer = 0, fft = 7 }
gpu = { fp64_gflops = 10, memory_gb_per_s = 100, link_gb_per_s = 1, launch_ns = 0, latency_ns = 0 }

[[network]]
latency_ns = 100
gb_per_s = 1
eager_bytes = 0
"""


class PredictionTest(CommandTest):
    def words(self, model, hardware=HARDWARE, name="model.lua"):
        self.write("machine.toml", hardware)
        return ["predict", self.write(name, model).name, "--hardware", "machine.toml"]

    def times(self, model, *options, **files):
        rows = self.table(*self.words(model, **files), *options)
        return {(row["part"], row["resource"]): row["time_ns"] for row in rows}

    def total(self, model, *options, **files):
        return sum(self.times(model, *options, **files).values())

    def refused(self, model, *options, **files):
        return self.warpline(*self.words(model, **files), *options, status=2).stderr


class LanguageTest(PredictionTest):
    def test_control_flow_by_part_and_resource(self):
        model = """
        local n = parameter("n", 10)
        local inner = subtask("inner", function(i) loop(1, i, function() compute{multiply = 1} end) end)
        subtask("outer", function()
          loop(1, n, function(i)
            inner(i)
            branch(0.25, function() compute{divide = 2} end, function() compute{fft = 4} end)
          end)
          measured(1e-6, "tape")
        end)()"""
        self.assertEqual(
            self.times(model, "--set", "n=100"),
            {("inner", "cpu"): 2 * 5050, ("outer", "cpu"): 100 * (5 + 21), ("outer", "tape"): 1000},
        )

    def test_units_and_misses_overlap_within_a_loop_only(self):
        hardware = HARDWARE.replace("caches = []", "overlap = 2\ncaches = [{bytes = 64, ways = 1, miss_ns = 12}]")
        model = """
        local a = array{100, 8, bytes = 8}
        loop(0, 99, function(i) compute{add = 3, multiply = 2} read(a, i, 0) end)
        loop(0, 99, function() compute{divide = 1, fft = 1} end)"""
        # 3 and 4 give 5, and that with a miss of 12 gives 13. What the hardware has no unit for overlaps with nothing.
        self.assertEqual(self.times(model, hardware=hardware), {("main", "cpu"): 500 + 1700, ("main", "memory"): 800})
        self.assertIn("overlap", self.refused(model, hardware=hardware.replace("overlap = 2", "overlap = 0.5")))

    def test_templates(self):
        work = "work = function() measured(1e-6) end"
        for model, wanted in {
            f"templates.pipeline{{ranks = 2, items = 3, bytes = 400, {work}}}": 1000 + 3 * (500 + 1000),
            f"templates.halo{{ranks = 8, dimensions = 1, steps = 2, bytes = 400, {work}}}": 2 * (100 + 800 + 1000),
            "templates.halo{ranks = 16, edges = 'periodic', bytes = 400}": 100 + 1600,
            "templates.wavefront{ranks = 4, blocks = 1, bytes = 400}": 3 * 500 + 500,
            f"templates.master_workers{{ranks = 3, tasks = 2, task_bytes = 400, {work}}}": 2 * 500 + 1000 + 100,
            f"templates.master_workers{{ranks = 1, tasks = 5, {work}}}": 5000,
            "templates.collective{ranks = 16, bytes = 400, steps = 3}": 3 * 4 * 500,
            "templates.collective{ranks = 8, bytes = 400, operation = broadcast}": 3 * 500,
            "templates.collective{ranks = 8, bytes = 400, operation = reduce}": 3 * 500,
            "templates.collective{ranks = 7, bytes = 400, operation = alltoall}": 6 * 500,
            "templates.collective{ranks = 5, bytes = 400, operation = allgather}": 4 * 500,
            "templates.collective{ranks = 3, operation = barrier}": 3 * 100,
        }.items():
            with self.subTest(model):
                self.assertEqual(self.total(model), wanted)

    def test_offload_overlaps_with_streams(self):
        model = """templates.offload{kernel = {fp64 = 80000}, upload_bytes = 4000, download_bytes = 4000, chunks = 4,
                                     streams = parameter("streams")}"""
        self.assertEqual(self.total(model, "--set", "streams=1"), 16000)
        self.assertEqual(
            self.times(model, "--set", "streams=4"), {("kernel", "gpu"): 8000, ("offload", "transfer"): 2000}
        )

    def test_contention_sizes_and_eager_messages(self):
        pairs = "parallel(8, function(rank) if rank < 4 then send(rank + 4, 400) else receive(rank - 4) end end)"
        self.assertEqual(self.total(pairs), 500)
        self.assertEqual(self.total(pairs, hardware=HARDWARE + "backbone_gb_per_s = 2"), 900)
        self.assertEqual(self.total(pairs, hardware=HARDWARE + "sizes = [{from_bytes = 400, gb_per_s = 4}]"), 200)
        late = "parallel(2, function(rank) if rank == 0 then send(1, 400) else measured(1e-6) receive(0) end end)"
        self.assertEqual(self.total(late), 1500)
        self.assertEqual(self.total(late, hardware=HARDWARE.replace("eager_bytes = 0", "")), 1000)

    def test_unlike_computers_and_their_load(self):
        hardware = """
        [[computer]]
        operation_ns = { add = 1 }
        [[computer]]
        operation_ns = { add = 3 }
        load = [{ from_s = 1e-6, share = 0.5 }]"""
        model = "parallel(2, function() compute{add = 1000} end)"
        self.assertEqual(self.times(model, hardware=hardware), {("main", "cpu"): 3000, ("main", "load"): 2000})

    def test_curves_and_the_map_of_the_best(self):
        words = self.words("""local n, p = parameter("n"), parameter("p")
            templates.collective{ranks = p, work = function() compute{add = n / p} end}""")
        words += ["--set", "n=100,6400", "--set", "p=1,4,64"]
        self.assertEqual([row["time_ns"] for row in self.table(*words)][3:], [6400, 1800, 700])
        self.assertEqual([(row["n"], row["p"]) for row in self.table(*words, "--best", "p")], [(100, 1), (6400, 64)])

    def test_a_predicted_trace_is_a_recording(self):
        model = """templates.pipeline{ranks = 3, items = 2, bytes = 400, work = function() measured(1e-6) end}
                   templates.offload{kernel = {name = "k", seconds = 1e-5}, upload_bytes = 64}"""
        total = self.total(model, "-o", "run.warpline")
        self.assertEqual(self.show("summary", "duration_ns", "processes", "transfer_bytes"), [(total, 3, 64)])
        self.assertEqual(self.show("kernels", "name", "total_ns"), [("k", 10_000)])
        self.assertEqual(self.show("messages", "from_rank", "messages", "bytes"), [(0, 2, 800), (1, 2, 800)])
        self.assertIn("is predicted", self.warpline("show", "ranges", "run.warpline").stderr)
        self.warpline("export", "run.warpline", "--as", "otf2", "-o", "trace")

    def test_far_outside_is_said(self):
        words = self.words('measured(parameter("n", 8, 4, 16))')
        self.assertNotIn("far outside", self.warpline(*words, "--set", "n=128").stderr)
        self.assertIn("n = 500 is far outside 4 to 16", self.warpline(*words, "--set", "n=500").stderr)

    def test_the_example(self):
        folder = ROOT / "examples/prediction"
        words = [
            "--hardware",
            folder / "cluster.toml",
            "--set",
            "method=cpu,gpu",
            "--set",
            "ranks=1",
            "--best",
            "method",
        ]
        self.assertEqual([row["method"] for row in self.table("predict", folder / "heat.lua", *words)], ["gpu"])

    def test_bad_models(self):
        for second_line, message in {
            "compute{add = -1}": "the count of add is -1",
            "measured(0 / 0)": "a time is",
            "compute{sub = 1}": 'the hardware has no cost for "sub"',
            "loop(1, size, print)": '"size" is unknown',
            'parameter("n")': "it needs --set n=VALUE",
            "loop(1, 9, function(i) loop(1, i * i, print) end)": "this is not affine",
            "branch(2, print)": "a probability is from 0 to 1",
            "parallel(2, function(rank) send(1 - rank, 8) receive(1 - rank) end)": "it deadlocks: rank 0 waits",
            "parallel(2, function(rank) receive(1 - rank) end)": "it deadlocks",
            "parallel(2, function(rank) send(2, 8) end)": "there is no rank 2 among 2",
            "parallel(65, print)": "it asks for 65 ranks",
            "loop(1, 2, function() upload(8) end)": "a message, a GPU's work",
            "templates.halo{ranks = 2}": "halo needs bytes",
            'io.open("model.lua")': '"io" is unknown',
            "while true do end": "it was stopped after 10 seconds",
        }.items():
            with self.subTest(second_line):
                self.assertIn(f"model.lua:2: {message}", self.refused(f"-- A model.\n{second_line}\n"))
        self.assertIn('model.lua:1: it is given the unknown parameter "m"', self.refused("", "--set", "m=1"))

    def test_hardware_with_any_line_ends(self):
        totals = {self.total("compute{add = 5}", hardware=HARDWARE.replace("\n", end)) for end in ("\n", "\r\n", "\r")}
        self.assertEqual(totals, {5})

    def test_bad_hardware(self):
        for second_line, message in {
            "operation_ns = { add = -1 }": "add must be a number from 0",
            "caches = [{ bytes = 1000, ways = 3 }]": "a cache's line",
            "core = 4": 'a computer has no "core"',
            'gpu = "none such"': "no GPU is called",
            'network = "x"': "no network is called",
            "count = ": "",
        }.items():
            with self.subTest(second_line):
                self.assertIn(f"machine.toml:2: {message}", self.refused("", hardware=f"[[computer]]\n{second_line}\n"))


class SourceTest(PredictionTest):
    SOURCE = """#include <math.h>
    #define ROWS 10
    static double dot(const double* one, const double* other, int end)
    {
        double sum = 0;
        for (int k = 0; k < end; k++) sum += one[k] * other[k];
        return sum;
    }
    void apply(int n, double a[ROWS][n], double* x, double* y)
    {
        for (int i = ROWS - 1; i >= 0; i -= STEP) {
            y[i] = dot(a[i], x, n);
            if (y[i] > 0) y[i] /= 3;
        }
    }"""

    def test_counts_follow_parameters_macros_and_flags(self):
        words = [*self.words(self.SOURCE, name="a.c"), "--function", "apply"]
        settings = ["--set", "n=100", "--set", "ROWS=40", "--set", "taken_13=0.1", "--format", "json"]
        done = self.warpline(*words, *settings, "--", "-DSTEP=2")
        rows = [(row["part"], row["time_ns"]) for row in json.loads(done.stdout)]
        self.assertEqual(rows, [("dot", 20 * 100 * 3), ("apply", 20 * (1 + 1))])
        self.assertNotIn("half of the time", done.stderr)
        unset = self.warpline(*words, *settings[:4], "--", "-DSTEP=2")
        self.assertIn("the if on line 13 holds half of the time", unset.stderr)
        self.warpline(*words, "-o", "saved.lua", "--", "-DSTEP=2")
        self.assertEqual(self.warpline("predict", "saved.lua", *words[2:4], *settings).stdout, done.stdout)
        self.assertIn("a.c:9: it needs --set n=VALUE", self.warpline(*words, "--", "-DSTEP=2", status=2).stderr)
        self.assertIn("a.c:11: use of undeclared identifier 'STEP'", self.warpline(*words, status=2).stderr)

    def test_what_is_not_affine_has_its_line(self):
        for line, message in {
            "for (int i = 1; i < n; i *= 2) a[i] = 0;": "this loop is not affine",
            "for (int i = 0; i * i < n; ++i) a[i] = 0;": "this loop is not affine",
            "for (int i = 0; i < b[0]; ++i) a[i] = 0;": "this loop is not affine",
            "for (int i = 0; i < n; ++i) { a[i] = 0; i += b[i]; }": "this loop is not affine",
            "for (int i = 0; i < n; ++i) --n;": "this loop is not affine",
            "while (a[0] > 1) a[0] /= 2;": "this loop is not affine",
            "for (int i = 0; i < n; ++i) if (a[i]) break;": "the loop around this is not affine",
            "for (int i = 0; i < n; ++i) a[b[i]] = 0;": "this subscript is not affine",
            "for (int i = 0; i < n; ++i) a[i * i] = 0;": "this subscript is not affine",
            "for (int i = 0; i < n; ++i) *a++ = 0;": "this subscript is not affine",
        }.items():
            with self.subTest(line):
                source = f"void f(int n, double* a, int* b) {{\n{line}\n}}"
                self.assertIn(f"a.c:2: {message}", self.refused(source, "--set", "n=9", name="a.c"))


if __name__ == "__main__":
    unittest.main()
