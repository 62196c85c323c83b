"""What the instrumenter makes of each construct of OpenCL C, and of random control flow beside a model of a warp."""

import collections
import random
import re
import resource
import unittest
from pathlib import Path

from counters_case import PYTHON, CountersTest, kernel
from hybrid_case import TARGETS

CONSTRUCTS = TARGETS / "constructs.cl"
OPTIONS = "--options=-D FACTOR=3 -Werror -I include"
WIDTH = 32


class RandomKernel:
    """Its statements are functions that take the lanes that are active, and return those that go on."""

    def __init__(self, seed, lines):
        self.random = random.Random(seed)
        self.lines = lines
        self.counts = collections.defaultdict(collections.Counter)
        self.active = collections.defaultdict(set)
        self.helper = None
        self.write(seed)

    def write(self, seed):
        self.add(f"void help{seed}(global int* ints, int i, int v0) {{")
        helper = self.block(["v0"], 2, in_loop=False)
        self.helper = (f"help{seed}", helper)
        self.add(f"}} kernel void random{seed}(global int* ints, global float* reals, int n) {{")
        self.add("const int i = get_global_id(0);")
        self.body = self.block([], 3, in_loop=False)
        self.add("}")

    def add(self, text):
        self.lines.append(text)
        return len(self.lines)

    def number(self, variables, most):
        terms = [f"i * {self.random.choice([0, 1, 1, 3])}"] + [
            f"{one} * {self.random.randrange(4)}" for one in variables
        ]
        return f"(({' + '.join(terms)}) >> {self.random.choice([0, 1, 4, 5, 6])}) % {most}"

    def reach(self, line, lanes):
        self.counts[line]["executions"] += len(lanes)
        self.active[line] |= set(lanes)

    def split(self, line, condition, lanes, values):
        self.reach(line, lanes)
        taken = [i for i in lanes if eval(condition, values | {"i": i})]
        self.counts[line].update(
            branch_taken=len(taken),
            branch_not_taken=len(lanes) - len(taken),
            divergent=int(0 < len(taken) < len(lanes)),
        )
        return taken, [i for i in lanes if i not in taken]

    def block(self, variables, depth, in_loop):
        kinds = [self.store, self.leave] + [self.call] * bool(self.helper)
        kinds += [self.conditional, self.loop, self.loop, self.switch] * (depth > 0)
        parts = [self.random.choice(kinds)(variables, depth - 1, in_loop) for _ in range(self.random.randint(1, 3))]

        def run(lanes, values, exits):
            for part in parts:
                lanes = part(lanes, values, exits)
            return lanes

        return run

    def store(self, *_):
        line = self.add("ints[i] = (ints[i] * 3 + 1) % 1009;")

        def run(lanes, values, exits):
            self.reach(line, lanes)
            self.counts[line].update(global_loads=len(lanes), global_stores=len(lanes))
            return lanes

        return run

    def leave(self, variables, depth, in_loop):
        word = self.random.choice(["break", "continue", "continue", "return"] if in_loop else ["return"])
        condition = self.number(variables, 7) + " == 3"
        line = self.add(f"if ({condition}) {word};")

        def run(lanes, values, exits):
            taken, rest = self.split(line, condition, lanes, values)
            exits[word] += taken
            return rest

        return run

    def call(self, variables, *_):
        name, body = self.helper
        argument = variables[-1] if variables else "1"
        line = self.add(f"{name}(ints, i, {argument});")

        def run(lanes, values, exits):
            self.reach(line, lanes)
            body(lanes, {"v0": eval(argument, dict(values))}, collections.defaultdict(list))
            return lanes

        return run

    def conditional(self, variables, depth, in_loop):
        condition = self.number(variables, 3) + " < 2"
        line = self.add(f"if ({condition}) {{")
        first = self.block(variables, depth, in_loop)
        self.add("} else {")
        second = self.block(variables, depth, in_loop)
        self.add("}")

        def run(lanes, values, exits):
            taken, rest = self.split(line, condition, lanes, values)
            return first(taken, values, exits) + second(rest, values, exits)

        return run

    def loop(self, variables, depth, _):
        counter = f"v{len(variables) + 1}"
        most = 40 if depth == 2 else 5
        condition = f"{counter} < {self.random.choice([self.number(variables, most), most - 2])}"
        line = self.add(f"for (int {counter} = 0; {condition}; ++{counter}) {{")
        body = self.block([*variables, counter], depth, in_loop=True)
        self.add("}")

        def run(lanes, values, exits):
            self.counts[line]["loop_entries"] += len(lanes)
            left, trip = [], 0
            while lanes:
                lanes, done = self.split(line, condition, lanes, values | {counter: trip})
                own = collections.defaultdict(list)
                lanes = body(lanes, values | {counter: trip}, own) + own["continue"]
                left += done + own["break"]
                trip += 1
            return left

        return run

    def switch(self, variables, depth, _):
        subject = self.number(variables, 4)
        line = self.add(f"switch ({subject}) {{ case 0:")
        first = self.block(variables, depth, in_loop=False)
        self.add("case 2:")
        second = self.block(variables, depth, in_loop=False)
        self.add("}")

        def run(lanes, values, exits):
            self.reach(line, lanes)
            cases = [[i for i in lanes if eval(subject, values | {"i": i}) in some] for some in ([0], [2], [1, 3])]
            self.counts[line].update(
                branch_taken=len(cases[0] + cases[1]),
                branch_not_taken=len(cases[2]),
                divergent=int(sum(map(bool, cases)) > 1),
            )
            return second(first(cases[0], values, exits) + cases[1], values, exits) + cases[2]

        return run

    def run(self, items, block):
        for group in range(0, items, block):
            for first in range(group, group + block, WIDTH):
                self.body(list(range(first, min(first + WIDTH, group + block))), {}, collections.defaultdict(list))


class BarrierKernel(RandomKernel):
    """Whole groups go one way as far as their last barrier. Then their work-items part."""

    def write(self, seed):
        self.add(f"kernel void barriers{seed}(global int* ints, global float* reals, int n) {{")
        self.add("const int i = get_global_id(0);")
        if seed % 3 == 0:
            line = self.add("if (i / 80 == 1) return;")
            rest = self.behind_barrier(may_return=True)
            self.body = lambda lanes, *state: rest(self.split(line, "i // 80 == 1", lanes, {})[1], *state)
        else:
            self.body = self.guarded(seed % 3)
        self.add("}")

    def guarded(self, depth):
        if depth == 0:
            return self.behind_barrier(may_return=False)
        line = self.add(f"if (i / 80 != {depth}) {{")
        first = self.guarded(depth - 1)
        self.add("} else {")
        second = self.guarded(0)
        self.add("}")

        def run(lanes, values, exits):
            taken, rest = self.split(line, f"i // 80 != {depth}", lanes, values)
            return first(taken, values, exits) + second(rest, values, exits)

        return run

    def behind_barrier(self, may_return):
        self.add("barrier(CLK_GLOBAL_MEM_FENCE);")
        self.leave = super().leave if may_return else self.store
        return self.conditional([], 1, in_loop=False)


class TwinTest(CountersTest):
    def check_constructs(self, flags=("--counters",), skipped=()):
        (self.folder / "include").symlink_to(TARGETS)
        self.count(CONSTRUCTS, OPTIONS, flags=flags)
        self.assertEqual(self.reasons(), {})
        rows = [row for row in self.rows("lines") if row["file"] == str(CONSTRUCTS)]
        for number, line in enumerate(CONSTRUCTS.read_text().splitlines(), 1):
            wanted = {key: float(value) for key, value in re.findall(r"(\w+)=([\d.]+)", line.partition("// =>")[2])}
            own = [row | {"kernels": 1} for row in rows if row["line"] == number]
            for key in set(wanted) - set(skipped):
                with self.subTest(line=number, counter=key):
                    self.assertEqual(sum(row[key] for row in own), wanted[key])
        return rows

    def check_against_model(self, kernels, lines, found):
        self.assertEqual(self.reasons(), {})
        for one in kernels:
            one.run(240, 80)
            for line, counts in one.counts.items():
                wanted = dict(counts) | {"active_items": len(one.active[line])}
                self.assertEqual({key: found[line][key] for key in wanted}, wanted, f"line {line}: {lines[line - 1]}")

    def use_oclgrind(self):
        vendors = self.folder / "vendors"
        vendors.mkdir()
        (vendors / "oclgrind.icd").write_text(str(next(Path("/usr/lib").glob("oclgrind/liboclgrind-rt-icd.so"))))
        self.environment |= {"OCL_ICD_VENDORS": str(vendors), "OCLGRIND_LOG": str(self.folder / "log")}

    def test_each_construct_is_counted_on_its_line(self):
        rows = self.check_constructs()
        self.assertEqual({row["time_basis"] for row in rows}, {"estimated"})
        header = [row for row in self.rows("lines") if Path(row["file"]).name == "constructs.clh"]
        self.assertEqual([(row["line"], row["global_loads"], row["flops"]) for row in header], [(11, 1024, 768)])

    def test_without_warps_the_rest_is_the_same(self):
        of_warps = ("divergent", "coalescing", "stride_bytes", "sectors")
        rows = self.check_constructs(["--no-warps"], of_warps)
        self.assertEqual({row["divergent"] for row in rows if row["branch_taken"]}, {None})
        self.assertEqual({row["coalescing"] for row in rows}, {None})

    def test_a_clock_measures_the_lines(self):
        self.environment["WARPLINE_KERNEL_CLOCK"] = "__builtin_readcyclecounter()"
        self.assertEqual({row["time_basis"] for row in self.check_constructs()}, {"measured"})
        self.environment["WARPLINE_KERNEL_CLOCK"] = "no_such_clock()"
        self.assertEqual(self.count(kernel("one", "ints[i] = 1;"))[4]["time_basis"], "estimated")
        self.assertIn("reads its clock", self.warpline("show", "lines", "run.warpline").stderr)

    def test_a_device_that_needs_atomics_counts_the_same(self):
        """Oclgrind is such a device, and would report any access of a twin outside its buffers."""
        self.use_oclgrind()
        source = kernel("odd", "for (int k = 0; k < i % 3; ++k)\nif (i & 4) ints[2 * i] += k;")
        lines = self.count(source)
        self.assertEqual((lines[4]["branch_taken"], lines[4]["divergent"]), (255, 16))
        self.assertEqual((lines[5]["global_stores"], lines[5]["divergent"], lines[5]["stride_bytes"]), (127, 16, 8))
        self.assertNotIn("odd", (self.folder / "log").read_text())

    def test_random_control_flow_equals_a_model_of_the_warp(self):
        lines = []
        kernels = [RandomKernel(seed, lines) for seed in range(12)]
        found = self.count("\n".join(lines), "--items=240", "--block=80")
        self.check_against_model(kernels, lines, found)
        self.assertGreater(sum(row["divergent"] > 8 for row in found.values()), 10)

    def test_work_items_part_behind_a_conditional_barrier(self):
        """PoCL can compile such kernels wrongly by themselves, so the results to match are Oclgrind's."""
        lines = []
        kernels = [BarrierKernel(seed, lines) for seed in range(9)]
        path = self.write("kernels.cl", "\n".join(lines))
        command = [PYTHON, TARGETS / "run_kernels.py", path, "--items=240", "--block=80"]
        results = self.record("--counters", "--", *command).stdout
        self.check_against_model(kernels, lines, {row["line"]: row for row in self.rows("lines")})
        self.use_oclgrind()
        self.assertEqual(results, self.start(*command, "--options=-cl-opt-disable").stdout)

    def test_a_warp_runs_along_x_first(self):
        source = kernel("rows", "if (get_global_id(1) & 1)\nints[get_global_id(1) * 64 + i] = 0;")
        for block, divergent in (("16,4", 16), ("32,2", 0)):
            lines = self.count(source, "--items=64,8", f"--block={block}")
            self.assertEqual((lines[4]["divergent"], lines[5]["global_stores"]), (divergent, 256))
        self.assertEqual(self.count(source, "--items=64,8", "--block=none")[5]["global_stores"], 256)

    def test_counters_pass_32_bits(self):
        source = kernel(
            "long_loop", "int sum = 0;\nfor (long k = 0; k < 25000000L * n; ++k)\nsum += 2;\nints[i] = sum;"
        )
        self.assertEqual(self.count(source, "--items=2", "--block=2")[5]["loop_trips"], 10**10)

    def test_divergence_past_the_table_is_an_estimate(self):
        source = kernel(
            "many",
            "int sum = 0;\nfor (int k = 0; k < n * 30000; ++k)\n"
            "switch ((k + i) & 1) { case 0: sum += k; }\nints[i] = sum;",
        )
        line = self.count(source, "--items=2", "--block=2")[6]
        self.assertEqual((line["branch_taken"], line["divergent_is_estimate"]), (6000000, True))
        self.assertAlmostEqual(line["divergent"], 6000000, delta=6000)

    def test_a_jump_back_leaves_only_divergence_unknown(self):
        lines = self.count(kernel("again", "int k = 0;\ntop: ints[i] += k;\nif (++k < i % 4) goto top;"))
        self.assertEqual((lines[5]["global_stores"], lines[6]["branch_taken"], lines[6]["divergent"]), (448, 192, None))

    def test_a_kernel_that_cannot_be_instrumented_runs_as_it_is(self):
        source = "global int kept = 0;\n" + kernel("state", "if (i == 0) ints[0] = ++kept;")
        source += kernel("elvis", "ints[i] = ints[i] ?: 5;") + kernel("plain", "ints[i] = 1;")
        self.count(source, "--launches=3", "--options=-cl-std=CL2.0")
        self.assertRegex(self.reasons()["elvis"], "no middle operand on line 10")
        self.assertIn("lives as long as its program", self.reasons()["state"])
        self.assertEqual(self.sql("SELECT name FROM kernel_launches WHERE instrumented"), [("plain",)])
        self.assertIn("Not counted: elvis.", self.warnings())

    def test_each_version_of_the_language_is_counted_and_keeps_its_number(self):
        source = kernel("version", "if (i & 1) ints[i] = __OPENCL_C_VERSION__;")
        for option in ("", "-cl-std=CL1.1", "-cl-std=CL2.0"):
            line = self.count(source, f"--options={option}")[4]
            self.assertEqual((line["global_stores"], line["divergent"]), (128, 8))

    def test_a_twin_that_could_overflow_the_stack_is_not_run(self):
        body = "int kept[420];\nfor (int k = 0; k < 420; ++k) kept[k] = k * i;\nbarrier(CLK_GLOBAL_MEM_FENCE);\n"
        body += "".join(f"if (i % {step} == 0) ints[i] += kept[i % 420];\n" for step in range(2, 32))
        self.addCleanup(resource.setrlimit, resource.RLIMIT_STACK, limits := resource.getrlimit(resource.RLIMIT_STACK))
        resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, limits[1]))
        self.count(kernel("deep", body), "--items=4096", "--block=4096")
        self.assertIn("ulimit -s", self.reasons()["deep"])
        self.assertEqual(self.count(kernel("deep", body), "--items=4096", "--block=256")[6]["barriers"], 4096)

    def test_a_build_error_is_the_programs_own(self):
        command = [PYTHON, TARGETS / "run_kernels.py", self.write("bad.cl", kernel("bad", "\n\nints[i] = absent;"))]
        errors = self.record("-q", "--counters", "--", *command, status=1).stderr
        self.assertIn("BUILD_PROGRAM_FAILURE", errors)
        self.assertRegex(self.sql("SELECT log FROM program_builds")[0][0], r":6:11: .*'absent'")


if __name__ == "__main__":
    unittest.main()
