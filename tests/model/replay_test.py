"""Predictions from recordings, `calibrate` and the C library. Made-up traces have times that are known."""

import contextlib
import os
import sqlite3
import unittest

import tomllib
from command_case import ROOT, WARPLINE
from hybrid_case import EXAMPLES, HybridTest, built, launcher

CHOOSING = r"""
#include <stdio.h>
#include <warpline_model.h>
int main(void)
{
    const char* text = "local p = parameter('p', 1)\nmeasured(parameter('work', 1) / p + p)";
    warpline_model* model = warpline_model_open(text, 0);
    warpline_model_set(model, "work", 16);
    printf("%d ", warpline_model_choose(model, "p", (const char*[]){"1", "2", "4", "8"}, 4));
    printf("%g ", warpline_model_seconds(model));
    warpline_model_set(model, "work", -100);
    printf("%g ", warpline_model_seconds(model));
    puts(warpline_model_error(model));
    warpline_model_close(model);
}
"""
BRANCHY = """
double total;
void scan(int n, const int* values)
{
    for (int i = 0; i < n; ++i) {
        if (values[i] == 0) {
            total += i;
        }
    }
}
int main(void)
{
    static int values[100000];
    for (int i = 0; i < 100000; ++i) values[i] = i % 5;
    scan(100000, values);
}
"""


def event(kind, name, start, duration, correlation, **more):
    on_device = kind != "cuda_runtime"
    arguments = {"correlation": correlation} | ({"device": 0, "stream": 7} if on_device else {}) | more
    place = {"pid": 0, "tid": 7} if on_device else {"pid": 50, "tid": 50}
    return {"ph": "X", "cat": kind, "name": name, "ts": 1000 + start, "dur": duration, "args": arguments} | place


def steps(waits, kernel=1000, host=600):
    """Ten launches, in microseconds. A launch takes 5, and its kernel starts 10 after it, or 1 after the one before."""
    events, now, free = [], 0, -1000
    for step in range(10):
        start = max(now + 10, free + 1)
        free = start + kernel
        events += [
            event("cuda_runtime", "cudaLaunchKernel", now, 5, step + 1),
            event("kernel", "work", start, kernel, step + 1),
        ]
        now += 5
        if waits:
            events.append(event("cuda_runtime", "cudaStreamSynchronize", now, free + 5 - now, 100 + step))
            now = free + 5
        now += host
    start = max(now + 10, free + 1)
    events.append(event("cuda_runtime", "cudaMemcpy", now, start + 2005 - now, 50))
    events.append(event("gpu_memcpy", "Memcpy DtoH (Device -> Pinned)", start, 2000, 50, bytes=20_000_000))
    return {"traceEvents": events, "deviceProperties": [{"id": 0, "name": "NVIDIA H200"}], "schemaVersion": 1}


class ReplayTest(HybridTest):
    def replayed(self, *settings, file="run.warpline"):
        rows = self.table("predict", file, *(word for one in settings for word in ("--set", one)))
        return sum(row["time_ns"] for row in rows)

    def length(self, trace):
        return self.table("show", "summary", self.write("other.json", trace))[0]["duration_ns"]

    def test_a_change_gives_the_run_that_has_it(self):
        for before, settings, after in (
            (steps(True), [], steps(True)),
            (steps(True), ["kernel:work=2"], steps(True, kernel=500)),
            (steps(True), ["wait:cudaStreamSynchronize=0"], steps(False)),
            (steps(True), ["host=3"], steps(True, host=200)),
            (steps(False), ["kernel:*=10"], steps(False, kernel=100)),
            (steps(False), ["host=2"], steps(False, host=300)),
            (steps(False, kernel=100), ["kernel:work=0.1"], steps(False)),
        ):
            with self.subTest(settings):
                self.load(self.write("trace.json", before))
                self.assertAlmostEqual(self.replayed(*settings) / self.length(after), 1, delta=0.005)

    def test_a_run_ends_with_its_kernels_and_threads_start_after_their_parents_calls(self):
        trace = steps(True, host=1)
        del trace["traceEvents"][-2:]
        for one in trace["traceEvents"]:
            one |= {"tid": 51} if one["tid"] == 50 else {}
        trace["traceEvents"] += [
            event("cuda_runtime", "cudaMalloc", -900, 800, 70),
            event("cuda_runtime", "cudaMalloc", -50, 100, 71) | {"tid": 52},
        ]
        self.load(self.write("trace.json", trace))
        self.assertAlmostEqual(self.replayed("wait:cudaStreamSynchronize=0") / 10_920_000, 1, delta=0.005)
        self.assertAlmostEqual(self.replayed() - self.replayed("host=2"), 54_500, delta=1000)

    def test_other_hardware_scales_kernels_and_copies(self):
        self.load(self.write("trace.json", steps(True)))
        before = self.replayed()
        self.assertAlmostEqual(before - self.replayed("link_gb_per_s=20"), 998_000, delta=10)
        self.write("half.toml", "[[computer]]\ngpu = { memory_gb_per_s = 2400, link_gb_per_s = 10 }")
        (kernel,) = [
            row for row in self.table("predict", "run.warpline", "--hardware", "half.toml") if row["resource"] == "gpu"
        ]
        self.assertEqual(kernel["measured_ns"], 10_000_000)
        self.assertAlmostEqual(kernel["time_ns"] / 20_000_000, 1, delta=0.01)
        self.assertGreater(self.replayed("gpu=T4"), 5 * before)
        self.assertNotIn(
            "transfer",
            [
                row["resource"]
                for row in self.table("predict", "run.warpline", "--set", "device:work=host")
                if row["time_ns"]
            ],
        )

    def test_only_a_kernel_that_fills_the_memory_bus_follows_its_bandwidth(self):
        self.record(EXAMPLES / "daxpy-opencl")
        for bandwidth, slower in ((0.003, 2), (900_000, 3)):
            with contextlib.closing(sqlite3.connect(self.folder / "run.warpline")) as recording, recording:
                peaks = {"memory_gb_per_s": bandwidth, "fp32_gflops": 900}
                recording.executemany("REPLACE INTO device_feature VALUES (0, ?, ?)", peaks.items())
            self.write("other.toml", f"[[computer]]\ngpu = {{ memory_gb_per_s = {bandwidth / 2}, fp32_gflops = 300 }}")
            rows = self.table("predict", "run.warpline", "--hardware", "other.toml")
            (kernel,) = [row for row in rows if row["resource"] == "gpu"]
            self.assertAlmostEqual(kernel["time_ns"] / kernel["measured_ns"], slower, delta=0.3)

    def test_the_replay_is_a_trace_a_curve_or_a_report(self):
        self.load(self.write("trace.json", steps(True)))
        self.warpline("predict", "run.warpline", "--set", "kernel:work=4", "-o", "fast.warpline")
        self.assertIn("each kernel's call", self.warpline("predict", "fast.warpline", status=2).stderr)
        self.assertIn("predicted", self.warpline("show", "kernels", "fast.warpline").stderr)
        self.assertEqual(self.table("show", "kernels", "fast.warpline")[0]["total_ns"], 2_500_000)
        curve = self.table("predict", "run.warpline", "--set", "kernel:work=1,2,4", "-o", "curve.html")
        self.assertEqual([one["time_ns"] - curve[-1]["time_ns"] for one in curve], [7_500_000, 2_500_000, 0])
        self.assertRegex((self.folder / "curve.html").read_text(), "(?s)Predicted time.*svg")

    def test_bad_changes_are_named(self):
        self.load(self.write("trace.json", steps(True)))
        for setting, cause in (
            ("kernel:other=2", "The recording has work"),
            ("kernel:work=-1", "a number from"),
            ("wait:nowhere.c:3=0", "no wait to drop"),
            ("gpu=Abacus", "Abacus"),
            ("speed=2", "A recording takes"),
        ):
            self.assertIn(cause, self.warpline("predict", "run.warpline", "--set", setting, status=2).stderr)
        self.record("--mode", "profile", EXAMPLES / "daxpy-opencl")
        self.assertIn("needs a trace", self.warpline("predict", "run.warpline", status=2).stderr)

    def test_real_runs_replay_as_they_were(self):
        for command in ([EXAMPLES / "cg-opencl"], [*launcher("openmpi", 3), EXAMPLES / "jacobi", 0.5, 256, 20]):
            self.record("--", *command)
            self.assertAlmostEqual(self.replayed() / self.rows("summary")[0]["duration_ns"], 1, delta=1e-4)
        # Each of 20 steps has two exchanges in turn, which a slow network cannot hide.
        self.assertBetween((self.replayed("network_latency_ns=1e9") - self.replayed()) / 1e9, 20, 90)

    def test_a_send_takes_the_new_networks_time(self):
        def quickest_send(size, gb_per_s):
            self.record("--", *launcher("openmpi", 2), built("mpicc.openmpi", "../bench/volleys.c"), "pingpong", size)
            network = ["--set", f"network_gb_per_s={gb_per_s}", "--set", "network_latency_ns=0"]
            self.warpline("predict", "run.warpline", *network, "-fo", "other.warpline")
            with contextlib.closing(sqlite3.connect(self.folder / "other.warpline")) as other:
                times = sorted(other.execute("SELECT duration_ns FROM api_calls WHERE name = 'MPI_Send'"))
            self.assertEqual(len(times), 2000)
            return times[0][0]  # The others may also wait for their receiver.

        self.assertLessEqual(quickest_send(64, 64), 2)
        self.assertLessEqual(quickest_send(256_000, 1000), 302)
        self.assertGreaterEqual(quickest_send(256_000, 0.1), 2_559_998)

    def test_the_advisor_gains_only_what_the_host_does_not_hide(self):
        def advice(**times):
            trace = steps(False, **times)
            for one in trace["traceEvents"]:
                if one["cat"] == "kernel":
                    one["args"] |= {"grid": [1 << 18, 1, 1], "block": [16, 1, 1], "registers per thread": 16}
            self.load(self.write("trace.json", trace))
            return self.advice("block-size")[0]

        self.assertGreater(advice(host=10)["gain_ns"], 5_000_000)
        hidden = advice(host=5000)
        self.assertEqual(hidden["gain_ns"], 0)
        self.assertIn("other work hides", str(hidden))


class ModelFromRecordingTest(HybridTest):
    def test_a_function_is_found_by_its_name_in_a_parallel_region(self):
        self.write(
            "t.c",
            "int a[999];\nint main(int n, char** v) {\n#pragma omp parallel for\n"
            "for (int i = 0; i < 999; ++i) a[i] = i * n;\n}",
        )
        self.start("cc", "-O1", "-g", "-fopenmp", "t.c")
        self.warpline("record", "--loops", "-o", "run.warpline", "./a.out")
        self.assertEqual({row["part"] for row in self.table("predict", "run.warpline", "--function", "main")}, {"main"})

    def test_loops_give_a_model_and_probabilities(self):
        self.start("gcc", "-g", "-O0", self.write("branchy.c", BRANCHY).name, "-o", "branchy")
        self.record("--loops", "./branchy")
        self.write(
            "adds.toml",
            "[[computer]]\ncaches = []\n[computer.operation_ns]\nadd = 1\nflop = 1\n"
            + "".join(f"{name} = 0\n" for name in ("integer", "load", "store", "branch", "loop", "call")),
        )

        def total(*words):
            return sum(
                row["time_ns"] for row in self.table("predict", *words, "--function", "scan", "--hardware", "adds.toml")
            )

        self.assertEqual(total("branchy.c", "--set", "n=1000"), 500)
        self.assertAlmostEqual(total("branchy.c", "--set", "n=1000", "--profile", "run.warpline"), 200, delta=1)
        self.warpline("predict", "branchy.c", "--function", "scan", "--profile", "run.warpline", "-o", "saved.lua")
        self.assertRegex((self.folder / "saved.lua").read_text(), r'parameter\("taken_6", 0\.2\)')
        self.assertAlmostEqual(total("run.warpline") / 20_000, 1, delta=0.01)
        self.assertAlmostEqual(total("run.warpline", "--set", "trips_5=1000000") / 200_000, 1, delta=0.01)
        self.warpline("predict", "run.warpline", "--function", "*", "-o", "loops.lua")
        self.assertEqual({row["part"] for row in self.table("predict", "loops.lua")}, {"main", "scan"})
        self.assertIn(
            "no counted loop in absent",
            self.warpline("predict", "run.warpline", "--function", "absent", status=2).stderr,
        )

    def test_a_model_stands_beside_a_run_and_is_scaled_to_it(self):
        self.load(self.write("trace.json", steps(True)))
        self.write("m.lua", 'local n = parameter("n", 1) subtask("work", function() measured(0.005 * n * n) end)()')
        words = ["predict", "m.lua", "--measured", "run.warpline"]
        self.assertEqual(
            self.table(*words)[0], {"part": "work", "time_ns": 5_000_000, "measured_ns": 10_000_000, "error": -0.5}
        )
        self.assertEqual(self.table(*words, "--at", "n=1", "--set", "n=3")[0]["time_ns"], 90_000_000)
        self.assertIn("far outside", self.warpline(*words, "--at", "n=1", "--set", "n=100").stderr)

    def test_scaling_keeps_the_misses_that_operations_hide(self):
        self.load(self.write("trace.json", steps(True)))
        self.write("m.toml", "[[computer]]\noverlap = 2\ncaches = [{bytes = 64, ways = 1, miss_ns = 6e6}]\n")
        self.write(
            "m.lua",
            """local lines, a = parameter("lines", 1), array{0, 8, bytes = 8}
            subtask("work", function()
              loop(1, lines, function(i) read(a, i, 0) compute{add = 1e8 / lines} end)
            end)()""",
        )
        words = ["predict", "m.lua", "--hardware", "m.toml", "--measured", "run.warpline", "--at", "lines=1"]
        # Of the 10 ms, misses alone take 6 and so operations 8. Beside misses of 30 ms, those give the root of 964.
        total = sum(row["time_ns"] for row in self.table(*words, "--set", "lines=5"))
        self.assertAlmostEqual(total / 1e6, 964**0.5, places=3)

    def test_tasks_take_their_widths_from_models(self):
        self.write("even.lua", 'measured(8 / parameter("processors", 1))')
        self.write("serial.lua", "measured(4)")
        self.write("tasks.csv", "task,model\na,even.lua\nb,serial.lua\n")
        rows = self.table("schedule", "tasks.csv", "--processors", 3)
        self.assertEqual(
            sorted((row["task"], row["width"], row["end_ns"]) for row in rows), [("a", 2, 4e9), ("b", 1, 4e9)]
        )
        self.write("gap.csv", "task,model\na,\n")
        self.assertIn("without a model", self.warpline("schedule", "gap.csv", "--processors", 3, status=2).stderr)
        self.write("serial.lua", "\nmeasured(-1)")
        self.assertRegex(
            self.warpline("schedule", "tasks.csv", "--processors", 3, status=2).stderr, "tasks.csv:3.*serial.lua:2"
        )


class CalibrationTest(HybridTest):
    def test_its_description_serves_a_model(self):
        launch = " ".join(launcher("openmpi", 2))
        self.warpline("calibrate", "-o", "here.toml", "--mpicc", "mpicc.openmpi", "--mpirun", launch)
        described = tomllib.loads((self.folder / "here.toml").read_text())
        costs = described["computer"][0]["operation_ns"]
        self.assertTrue(0 < costs["add"] < costs["divide"] and costs["multiply"] < costs["function"], costs)
        self.assertGreater(len(described["network"][0]["sizes"]), 2)
        for setting, resource in (("ranks=1", "cpu"), ("method=gpu", "transfer")):
            rows = self.table(
                "predict", ROOT / "examples/prediction/heat.lua", "--hardware", "here.toml", "--set", setting
            )
            self.assertIn(resource, [row["resource"] for row in rows])

        self.environment["OCL_ICD_VENDORS"] = "/absent"
        said = self.warpline("calibrate", "-fo", "here.toml", "--mpicc", "absent-compiler").stderr
        self.assertRegex(said, "(?s)no gpu.*no network, since absent-compiler failed")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["here.toml"])


class LibraryTest(HybridTest):
    def test_a_program_chooses_by_its_model(self):
        (self.folder / "main.c").write_text(CHOOSING)
        build = WARPLINE.parents[1]
        flags = [f"-I{build}/include", f"-L{build}/lib", f"-Wl,-rpath,{build}/lib", "-lwarpline-model"]
        self.start("cc", "main.c", *flags, *os.environ.get("WARPLINE_TEST_CFLAGS", "").split())
        self.assertRegex(self.start("./a.out").stdout, "^2 8 -1 model:2: .*negative")

    def test_the_convolution_is_right_by_either_method(self):
        for width, method in ((1, "direct"), (63, "fft")):
            corner = sum(
                ((2 * 256**2 + v * width + u) % 7) * (((255 - v) * 256 + 255 - u) % 7)
                for v in range(width)
                for u in range(width)
            )
            self.assertRegex(self.start(EXAMPLES / "convolution", 256, width).stdout, f"^{method}: {corner}.0 in")


if __name__ == "__main__":
    unittest.main()
