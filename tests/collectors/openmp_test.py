"""OpenMP under GCC's and LLVM's runtimes, OpenACC, and the API for other runtimes."""

import os
import shutil
import subprocess
import unittest

from command_case import ROOT, WARPLINE
from hybrid_case import EXAMPLES, HybridTest, built, line_of
from stalls import without_stall

SOURCE = "openmp_constructs.c"
COMPILERS = ("gcc", "clang-14")
ON_GPU = "WARPLINE_TEST_GPU" in os.environ
OFFLOAD = ("-foffload=nvptx-none", "-foffload-options=nvptx-none=-misa=sm_80", "-no-pie")


class DirectiveTest(HybridTest):
    def region(self, kind, site, source=SOURCE):
        line = line_of(source, site)
        found = [row for row in self.rows("regions") if row["kind"] == kind and row["line"] == line]
        self.assertEqual(len(found), 1, (kind, line, [(row["kind"], row["line"]) for row in self.rows("regions")]))
        self.assertTrue(found[0]["file"].endswith(source))
        return found[0]


class OpenMpTest(DirectiveTest):
    def test_each_construct_has_its_line_and_its_visits(self):
        for compiler in COMPILERS:
            with self.subTest(compiler):
                program = built(compiler, SOURCE, "-fopenmp")
                self.assertEqual(self.record(program, "all").stdout, "24750 15 19 55 1235\n")
                self.assertWhole()
                visits = {
                    "parallel": 5,
                    "loop": 5,
                    "critical": 15,
                    "barrier": 5,
                    "lock": 15,
                    "task": 88,
                    "taskwait": 88,
                    "taskloop": 1,
                }
                for kind, count in visits.items():
                    self.assertEqual(self.region(kind, kind)["visits"], count, kind)
                self.assertEqual(self.region("barrier", "static")["visits"], 5)
                self.assertEqual(self.region("parallel", "parallel")["threads"], 3)
                self.assertEqual(
                    self.sql(
                        "SELECT sum(visits) FROM regions WHERE kind = 'omp parallel' AND line = "
                        f"{line_of(SOURCE, 'nested')}"
                    ),
                    [(4,)],
                )
                self.assertGreaterEqual(self.region("critical", "critical")["work_ns"], 15 * 2_000_000)
                # Tasks that run within tasks count once.
                self.assertLess(self.region("task", "task")["total_ns"], 2 * self.show("summary", "duration_ns")[0][0])

    def test_one_slow_thread_is_imbalance_and_gets_advice(self):
        for compiler in COMPILERS:
            with self.subTest(compiler):
                without_stall(self.record, built(compiler, SOURCE, "-fopenmp"), "uneven")
                region = self.region("parallel", "uneven")
                self.assertAlmostEqual(region["imbalance"], 1 - (70 + 3 * 10) / 4 / 70, delta=0.1)
                self.assertGreater(region["wait_ns"], 5 * 3 * 45_000_000)
                self.assertEqual([row["line"] for row in self.advice("load-balance")], [region["line"]])
                self.assertIn(
                    (["main", "sleepInTeam", "omp parallel", "omp barrier"], 20),
                    self.show("calltree", "path", "visits"),
                )
                without_stall(self.record, built(compiler, SOURCE, "-fopenmp"), "even")
                self.assertEqual(self.advice("load-balance"), [])

    def test_more_threads_than_processors(self):
        program, allowed = built("gcc", SOURCE, "-fopenmp"), sorted(os.sched_getaffinity(0))
        self.start("taskset", "-c", allowed[0], WARPLINE, "record", "-o", "run.warpline", program, "uneven")
        self.assertEqual([(row["current"], row["suggested"]) for row in self.advice("thread-count")], [(4, 1)])
        self.assertNotIn("bound to", self.warnings())
        self.record("taskset", "-c", allowed[0], program, "uneven")
        self.assertEqual("4 OpenMP threads is bound to 1 of" in self.warnings(), len(allowed) > 1)

    def test_a_region_with_several_leaders_and_callers_counts_once(self):
        for compiler in COMPILERS:
            with self.subTest(compiler):
                without_stall(self.record, "--sample", built(compiler, SOURCE, "-fopenmp"), "shared")
                region = self.region("parallel", "shared")
                self.assertEqual(region["visits"], 3)
                self.assertGreater(region["total_ns"], 3 * 50e6)
                paths = [
                    row["total_ns"]
                    for row in self.rows("calltree")
                    if row["path"][-1] == "omp parallel" and row["line"] == region["line"]
                ]
                self.assertEqual(len(paths), 3)
                self.assertLess(sum(paths), 1.1 * (region["work_ns"] + region["wait_ns"]))
                self.assertGreater(
                    sum(row["wait_ns"] for row in self.rows("regions") if row["kind"] == "doacross"), 20e6
                )

    def test_brief_closing_barriers_are_counted_and_long_ones_drawn_too(self):
        self.record(built("gcc", SOURCE, "-fopenmp"), "uneven")
        self.assertEqual(self.sql("SELECT sum(visits) FROM regions GROUP BY kind"), [(20,), (20,)])
        whole, drawn = (
            next(row for row in self.rows("regions", *part) if row["kind"] == "barrier")
            for part in ((), ("--from", "0"))
        )
        self.assertBetween(whole["wait_ns"] - drawn["wait_ns"], 0, 5 * 20_000)

    def test_a_gcc_program_on_llvms_runtime_counts_once(self):
        shutil.copy("/usr/lib/llvm-14/lib/libomp.so.5", self.folder / "libgomp.so.1")
        self.record("--env", "LD_LIBRARY_PATH=.", built("gcc", SOURCE, "-fopenmp"), "even")
        self.assertEqual([row["visits"] for row in self.rows("regions") if row["kind"] == "parallel"], [5])

    def test_modules_keep_their_private_runtimes(self):
        self.write(
            "team.c",
            "int omp_get_num_threads(void); int team(void) { int size = 0;\n#pragma omp parallel "
            "num_threads(3)\n{\n#pragma omp barrier\nsize = omp_get_num_threads(); } return size; }",
        )
        runtime = subprocess.check_output(["gcc", "-print-file-name=libgomp.so.1"], text=True).strip()
        for name in "ab":
            shutil.copy(runtime, self.folder / f"libgomp-{name}.so")
            self.start("patchelf", "--set-soname", f"libgomp-{name}.so", f"libgomp-{name}.so")
            self.start("gcc", "-g", "-shared", "-fPIC", "-fopenmp", "team.c", "-o", f"{name}.so", "-Wl,-rpath,$ORIGIN")
            self.start("patchelf", "--replace-needed", "libgomp.so.1", f"libgomp-{name}.so", f"{name}.so")
        script = (
            "from ctypes import *; a = CDLL('./a.so'); b = CDLL('./b.so', RTLD_GLOBAL); print(a.team(), "
            "b.team(), a.team())"
        )
        self.assertEqual(self.record("/usr/bin/python3", "-c", script).stdout, "3 3 3\n")
        self.assertEqual(self.sql("SELECT sum(visits) FROM regions WHERE kind = 'omp parallel'"), [(9,)])

    def test_the_programs_own_tool_stays_and_is_named(self):
        self.record("--env", "OMP_TOOL_LIBRARIES=theirs.so", built("clang-14", SOURCE, "-fopenmp"), "even")
        self.assertIn("OpenMP tool of its own", self.warnings())
        self.assertEqual(self.rows("regions"), [])

    def test_llvms_target_regions_have_their_lines(self):
        program = built(
            "clang-14",
            "offload.c",
            "-fopenmp",
            "-fopenmp-targets=x86_64-pc-linux-gnu",
            "-Wl,-rpath,/usr/lib/llvm-14/lib",
        )
        self.environment["LD_LIBRARY_PATH"] = "/usr/lib/llvm-14/lib"
        self.assertEqual(self.record(program).stdout, self.start(program).stdout)
        for site, visits in {"scale": 3, "shift": 3, "negate": 1}.items():
            self.assertEqual(self.region("target", f"omp-{site}", "offload.c")["visits"], visits)


class OffloadTest(DirectiveTest):
    """Without a GPU the directives run on the host, and have no kernels."""

    def check(self, api, kind, flag):
        self.assertEqual(
            self.record(built("gcc", "offload.c", flag, *(OFFLOAD if ON_GPU else ["-foffload=disable"]))).stdout, "-7\n"
        )
        self.assertWhole()
        self.assertEqual(self.region("data", f"{api}-data", "offload.c")["visits"], 1)
        for site, visits in {"scale": 3, "shift": 3, "negate": 1}.items():
            region = self.region(kind, f"{api}-{site}", "offload.c")
            self.assertEqual(
                (region["api"], region["visits"], region["launches"]), (api, visits, visits if ON_GPU else 0)
            )
        if ON_GPU:
            self.assertGreaterEqual(region["bytes"], 2 * 4 << 20)
            kernels = [path for (path,) in self.show("calltree", "path") if "$_omp_fn$" in path[-1]]
            self.assertEqual(len(kernels), 3)
            for path in kernels:
                self.assertEqual(path[0], "main")
                self.assertIn(f"{api} {kind}", path)

    def test_openacc(self):
        self.check("acc", "compute", "-fopenacc")

    def test_openmp(self):
        self.check("omp", "target", "-fopenmp")


class RuntimeApiTest(HybridTest):
    def test_a_third_partys_runtime_gets_all_tables(self):
        self.assertEqual(self.start(EXAMPLES / "toy-runtime").stdout, "toy: 10\n")
        self.assertEqual(self.record(EXAMPLES / "toy-runtime").stdout, "toy: 10\n")
        self.assertWhole()
        self.assertEqual(self.show("devices", "name"), [("Toy accelerator",)])
        self.assertEqual(
            self.sql("SELECT name, grid_x, block_x, count(api_call_id) FROM kernel_launches"),
            [("addOne", 16384, 64, 10)],
        )
        self.assertEqual(
            self.sql("SELECT direction, bytes FROM transfers ORDER BY start_ns"), [("h2d", 4 << 20), ("d2h", 4 << 20)]
        )
        self.assertEqual(self.sql("SELECT bytes, released_ns > allocated_ns FROM buffers"), [(4 << 20, 1)])
        self.assertEqual(self.sql("SELECT DISTINCT value FROM call_fields WHERE name = 'toy.priority'"), [(0.5,)])
        self.assertEqual(self.sql("SELECT count(DISTINCT value) FROM call_fields WHERE name = 'class'"), [(5,)])
        self.assertIn((["main", "toyLaunch", "toyLaunch", "addOne"], 10), self.show("calltree", "path", "visits"))
        self.assertIn(("kernel", "addOne"), self.show("critical-path", "part", "name"))

    def test_nccls_kernels_count_as_communication(self):
        source = (
            (ROOT / "examples/hybrid/toy_runtime.c")
            .read_text()
            .replace('"addOne"', '"ncclDevKernel_AllReduce_Sum_f32_RING_LL"')
        )
        self.start("gcc", "-g", "-I", EXAMPLES.parent / "include", self.write("nccl.c", source), "-o", "nccl")
        self.record("--env", "RANK=0", "./nccl")
        total = self.sql("SELECT sum(duration_ns) FROM kernel_launches")[0][0]
        self.assertEqual(self.show("ranks", "communication_ns", "nccl_ns", "kernel_ns"), [(total, total, 0)])
        self.assertIn(("communication",), self.show("critical-path", "part"))


if __name__ == "__main__":
    unittest.main()
