"""Moved code behaves as the original does, and a script's probes see what happens in it."""

import shutil
import unittest

import callgrind
from command_case import WARPLINE
from hybrid_case import MPIS, built, launcher, line_of
from probes_case import PROBES, ProbesTest, control_flow, library, scenarios

BLOCKS = (PROBES / "blocks.lua").read_text()
BUILDS = [
    ("g++",),
    ("g++", "-O0"),
    ("g++", "-O3", "-fno-pie", "-no-pie", "-fcf-protection"),
    ("g++", "-Os", "-s", "-fno-plt", "-static-libgcc", "-static-libstdc++"),
    ("clang++-14",),
    ("clang++-14", "-O3", "-fno-pie", "-no-pie", "-s"),
]
PYTHON = """
import json, re, sys, threading, zlib
def work(n):
    try:
        return sum(i * i for i in range(n)) // (n % 7)
    except ZeroDivisionError as error:
        return len(str(error))
threads = [threading.Thread(target=work, args=(20000,)) for _ in range(3)]
[t.start() for t in threads], [t.join() for t in threads]
print(zlib.crc32(json.dumps([work(n) for n in range(300)]).encode()), re.sub(r"(a+)b", r"\\1", "aab" * 3))
sys.exit(3)
"""


class BehaviourTest(ProbesTest):
    def assertUnchanged(self, script, *command):
        self.assertEqual(self.probe(script, *command).stdout, self.start(*command).stdout)

    def test_blocks_are_counted_as_callgrind_counts_them(self):
        for compiler, *flags in BUILDS:
            with self.subTest((compiler, flags)):
                # An unwinder that is part of the program does other work for other tables.
                program = control_flow(*(flag for flag in flags if "static" not in flag), compiler=compiler)
                ran, differences = callgrind.differences(WARPLINE, [str(program)], self.folder, self.environment)
                self.assertEqual(differences, {})
                self.assertGreater(ran, 80)

    def test_every_kind_of_probe_leaves_the_program_as_it_was(self):
        script = f"""
            for _, on in ipairs{{"function", "loop", "block", "call"}} do warpline.probe{{on = on, timer = true}} end
            for _, on in ipairs{{"instruction.before", "instruction.after", "loop.backedge"}} do
              warpline.probe{{on = on, count = true}}
            end
            warpline.probe{{on = "instruction.after", functions = {{"keeps", "carries", "^main", "interp"}},
                           call = "clobber", library = "{library()}"}}
            warpline.probe{{on = "block.exit", code = "31 c0 48 83 c1 07 4d 31 d2"}}"""
        for compiler, *flags in BUILDS:
            with self.subTest((compiler, flags)):
                self.assertUnchanged(script, control_flow(*flags, compiler=compiler), "others")
                self.assertWhole()

    def test_traces_and_loop_counts_leave_it_as_it_was(self):
        for compiler, *flags in BUILDS:
            with self.subTest((compiler, flags)):
                command = [control_flow(*flags, compiler=compiler), "others"]
                self.assertEqual(self.record("--loops", "--memory", "--", *command).stdout, self.start(*command).stdout)

    def test_signals_may_come_at_any_point(self):
        self.assertUnchanged(BLOCKS, control_flow(), "signals")
        self.assertWhole()
        self.assertIn("wrong 0", self.record("--memory", "--", control_flow(), "signals").stdout)

    def test_python_runs_with_every_block_counted(self):
        command = ["/usr/bin/python3", self.write("work.py", PYTHON)]
        self.assertEqual(self.probe(BLOCKS, *command, status=3).stdout, self.start(*command, status=3).stdout)
        self.assertWhole()
        ((blocks, threads),) = self.sql("SELECT count(DISTINCT address), count(DISTINCT tid) FROM probe_totals")
        self.assertGreater(blocks, 10_000)
        self.assertEqual(threads, 4)

    def test_what_cannot_be_moved_is_listed_and_the_file_stays(self):
        before = control_flow().read_bytes()
        self.assertIn("show unmoved", self.probe(BLOCKS, control_flow()).stderr)
        reasons = dict(self.show("unmoved", "function", "reason"))
        self.assertEqual(set(reasons), {"isTooShort", "hasDataInside", "callsLibrary"})
        self.assertIn("shorter", reasons["isTooShort"])
        self.assertEqual(control_flow().read_bytes(), before)

    def test_counts_survive_a_kill(self):
        self.probe(
            'warpline.probe{on = "function.entry", functions = "throwsFrom", count = "calls"}',
            control_flow(),
            "killed",
            status=137,
        )
        self.assertEqual(self.counts(), {"calls": 120})

    def test_threads_children_and_loaded_libraries_count_apart(self):
        script = 'warpline.probe{on = "loop.backedge", functions = {"^switches$", "inLibrary"}, count = "trips"}'
        self.probe(script, "sh", "-c", f'"{control_flow("-O0")}" others')
        trips = self.sql("SELECT count FROM probe_totals ORDER BY 1")
        self.assertEqual(trips, [(50,), (800,), (100_000,), (100_000,), (100_000,)])
        shutil.copy(library(), self.folder / "loaded.so")
        self.assertIn("library 90", self.probe(script, control_flow("-O0"), "./loaded.so").stdout)
        self.assertEqual(self.sql("SELECT count FROM probe_totals WHERE function = 'inLibrary'"), [(18,)])

    def test_installed_libraries_only_when_named(self):
        command = ["/usr/bin/python3", "-c", "import math; [math.exp(n / 9) for n in range(77)]"]
        self.probe(
            r'warpline.probe{on = "function.entry", modules = "libm\\.so", functions = "^exp$", count = "exp"}',
            *command,
        )
        self.assertEqual(self.counts(), {"exp": 77})
        self.assertIn(
            "Nothing got a probe",
            self.probe('warpline.probe{on = "function.entry", functions = "^exp$", count = "exp"}', *command).stderr,
        )

    def test_ranks_merge_with_either_launch(self):
        program = built(f"mpicc.{MPIS[0]}", "mpi_scenarios.c")
        script = self.write(
            "ranks.lua", 'warpline.probe{on = "call.before", callees = "^MPI_Finalize", count = "ends"}'
        )
        record = [WARPLINE, "record", "-fo", "run.warpline", "--probes", script, "--loops", "--memory", "--"]
        traces = []
        for words in ([*record, *launcher(MPIS[0], 2)], [*launcher(MPIS[0], 2), *record]):
            self.start(*words, program, "traffic")
            self.assertEqual(self.sql("SELECT rank, count FROM probe_totals ORDER BY 1"), [(0, 1), (1, 1)])
            traces.append(
                [
                    sorted(self.show("loops", "line", "entries")),
                    self.sql("SELECT DISTINCT rank FROM memory_traces ORDER BY 1"),
                ]
            )
        self.assertEqual(*traces)
        self.assertTrue(traces[0][0])


class LanguageTest(ProbesTest):
    def test_the_profiler_is_short_and_adds_up(self):
        self.assertLessEqual(len((PROBES / "profiler.lua").read_text().splitlines()), 20)
        self.record("--probes", PROBES / "profiler.lua", "--", control_flow())
        rows = {row["function"]: row for row in self.rows("probes")}
        self.assertEqual([rows[name]["count"] for name in ("main", "throwsFrom", "seesItsStack")], [1, 120, 6])
        self.assertAlmostEqual(sum(row["self_ns"] for row in rows.values()), rows["_start"]["total_ns"], delta=100)
        # Exceptions and longjmp pass no exit, and yet leave no timer running.
        self.assertLessEqual(rows["throwsFrom"]["total_ns"], rows["catches"]["total_ns"])
        self.assertLessEqual(rows["jumpsOut"]["total_ns"], rows["landsAgain"]["total_ns"])

    def test_exits_include_tail_calls_and_hidden_ones(self):
        script = """for _, on in ipairs{"entry", "exit"} do
                      warpline.probe{on = "function." .. on, functions = {"leavesBy", "interprets"}, count = on} end"""
        for compiler in ("g++", "clang++-14"):
            self.probe(script, control_flow(compiler=compiler))
            self.assertEqual(self.counts(), {"entry": 16, "exit": 16})

    def test_loop_events_through_a_jump_table(self):
        script = """for _, on in ipairs{"entry", "exit", "backedge"} do
                      warpline.probe{on = "loop." .. on, functions = "^switches$", count = on} end"""
        self.probe(script, control_flow("-O1"))
        self.assertEqual(self.counts()["entry"], self.counts()["exit"])
        self.assertBetween(self.counts()["entry"] + self.counts()["backedge"], 800, 801)

    def test_filters(self):
        self.probe(
            """
            warpline.probe{on = "loop.entry", functions = "^flux", except = "Along", depth = 2, count = "second"}
            warpline.probe{on = "loop.entry", functions = "^flux", innermost = true, count = "inner"}
            warpline.probe{on = "instruction.before", functions = "^flux", depth = {3}, count = "stores",
                           where = function(i) return i.is_store end}""",
            scenarios("-O1"),
            "across",
            5,
        )
        self.assertEqual(self.counts(), {"second": 64, "inner": 64 * 5, "stores": 64 * 5 * 199})

    def test_a_function_gets_constants_and_values_and_its_result_is_used(self):
        shutil.copy(library(), self.folder / "mine.so")
        output = self.probe(
            """
            local first = warpline.variable("first")
            warpline.probe{on = "function.entry", functions = "keepsReals", call = "note", library = "mine.so",
                           result = first,
                           args = {warpline.site("name"), warpline.argument(1), warpline.real(1), warpline.site("id")}}
            warpline.probe{on = "program.exit", call = "note", library = "mine.so",
                           args = {"end", first, 1.5, warpline.thread()}}
            warpline.probe{on = "function.exit", functions = "^interprets", call = "plusOne", library = "mine.so",
                           args = {warpline.register("rax")}, result = warpline.register("rax")}
            warpline.probe{on = "function.entry", functions = {"^catches", "seesItsStack"},
                           when = first, count = "later"}""",
            control_flow(),
        ).stdout
        self.assertEqual((self.folder / "notes.txt").read_text(), "keepsReals 1000 0.5 0\nend 1000 1.5 0\n")
        self.assertIn("interprets 1144", output)
        self.assertEqual(self.counts(), {"first": 1000, "later": 6})

    def test_machine_code_adds_to_a_variable(self):
        self.probe(
            'warpline.probe{on = "function.entry", functions = "throwsFrom", code = "48 63 cf 48 01 c8", '
            'result = warpline.variable("depths")}',
            control_flow(),
        )
        self.assertEqual(self.counts(), {"depths": 30 * (3 + 2 + 1)})

    def test_lua_runs_in_each_thread(self):
        self.probe(
            """
            warpline.probe{on = "function.entry", functions = "^switches$", args = {warpline.argument(1)},
                           run = function(rounds) calls = (calls or 0) + 1
                                 warpline.count("rounds", rounds & 0xffffffff)  print(calls) end}
            warpline.probe{on = "function.entry", functions = "^twice", run = function() error("no good") end}""",
            control_flow(),
            "others",
        )
        self.assertEqual(self.counts(), {"rounds": 300_850})
        self.assertEqual(self.show("probe-output", "text"), [("1",)] * 5)
        self.assertIn("line 5: no good", self.warnings())

    def test_passes_steer_and_ranges_reach_the_timeline(self):
        self.record("--probes", PROBES / "barriers.lua", "--", scenarios(), "exchange", 3)
        (name, count), *others = self.sql("SELECT name, count(*) FROM ranges WHERE duration_ns > 0 GROUP BY 1")
        self.assertEqual((count, others), (2, []))
        self.assertRegex(name, r"^loop in exchangeParts \[omp parallel")

    def test_an_earlier_recording_steers(self):
        self.record("--loops", "--", scenarios(), "array", 5000, 3)
        (self.folder / "run.warpline").rename(self.folder / "first.warpline")
        script = self.write(
            "hot.lua",
            """
            local hot = warpline.recording(arg[1]):sql("SELECT address FROM loops ORDER BY iterations DESC")[1].address
            warpline.probe{on = "loop.entry", where = function(loop) return loop.address == hot end, count = "hot"}""",
        )
        self.record("--probes", script, "--probe-arg", "first.warpline", "--", scenarios(), "array", 5000, 3)
        self.assertEqual(self.show("probes", "line", "count"), [(line_of("memory_scenarios.c", "array-loop"), 3)])

    def test_a_failing_script_is_refused_before_the_program_starts(self):
        cases = {
            "warpline.probe{": "probes.lua:1: ",
            "\nwarpline.probe{on = 'function.start', count = true}": 'probes.lua:2: on = "function.start" is no event',
            "warpline.probe{on = 'loop', cuont = true}": "no field cuont",
            "warpline.probe{on = 'loop.entry', timer = true}": "needs both ends",
            "warpline.probe{on = 'loop', functions = '(', count = true}": "no regular expression",
            "warpline.probe{on = 'loop', count = true, where = function(l)\n return l.x end}": ":2: this loop has no",
            "\n\nwarpline.probe{on = 'loop.entry', run = function() end, args = {{}}}": ":3: an argument must be",
            "warpline.probe{on = 'loop.entry', code = 'c3'}": 'code has "ret"',
            "warpline.probe{on = 'loop.entry', call = 'f', library = 'gone.so'}": "there is no library gone.so",
            f"warpline.probe{{on = 'loop.entry', call = 'f', library = '{library()}'}}": 'exports no function "f"',
            "local n = 1 warpline.probe{on = 'loop.entry', run = function() return n end}": 'the script\'s local "n"',
            "print(1)": "declares no probe",
        }
        for script, message in cases.items():
            for before in ([], ["env"]):
                with self.subTest(script):
                    done = self.probe(script, *before, control_flow(), status=2)
                    self.assertIn(message, done.stderr)
                    self.assertEqual((done.stdout, [path.name for path in self.folder.iterdir()]), ("", ["probes.lua"]))


if __name__ == "__main__":
    unittest.main()
