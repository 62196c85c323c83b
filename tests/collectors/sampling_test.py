"""Samples from the kernel and from the timer, with no frame pointers."""

import unittest
from functools import partial

from command_case import WARPLINE
from hybrid_case import EXAMPLES, HybridTest, built, line_of
from stalls import without_stall

# Refuses perf_event_open to what it starts, as container runtimes do.
FORBID_PERF = """
import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 298), (6, 0, 0, 0x50001), (6, 0, 0, 0x7FFF0000)]
code = b"".join(struct.pack("HBBI", *step) for step in steps)
libc = ctypes.CDLL(None)
assert libc.prctl(38, 1, 0, 0, 0) == 0
assert libc.prctl(22, 2, struct.pack("HP", 4, ctypes.cast(code, ctypes.c_void_p).value), 0, 0) == 0
os.execv(sys.argv[1], sys.argv[1:])
"""


class SamplingTest(HybridTest):
    def program(self, *flags):
        return built("gcc", "sampled.c", "-fomit-frame-pointer", "-pthread", *flags)

    def record(self, *words, status=0):
        return without_stall(partial(super().record, status=status), *words)

    def check_hotspots(self):
        spots = {row["function"]: row for row in self.rows("hotspots")}
        for function, seconds in {"heavy": 0.4, "onThread": 0.2, "inChild": 0.1, "inHandler": 0.1}.items():
            self.assertBetween(spots[function]["self_ns"] / 1e9, 0.6 * seconds, 1.4 * seconds)
        self.assertEqual(spots["descend"]["total_ns"], spots["heavy"]["total_ns"])
        self.assertBetween(spots["main"]["total_ns"] / 1e9, 0.45, 0.8)
        paths = [path for (path,) in self.show("calltree", "path")]
        self.assertIn(["main", *["descend"] * 6, "heavy"], paths)
        self.assertEqual({path[0] for path in paths if "inHandler" in path}, {"main"})
        self.assertEqual(self.rows("hotspots", "--by", "line")[0]["line"], line_of("sampled.c", "burn"))
        self.assertWhole()

    def test_time_goes_to_its_functions_and_their_callers(self):
        for sampler in ("auto", "timer"):
            for flags in ((), ("-no-pie", "-fno-asynchronous-unwind-tables")):
                with self.subTest(sampler=sampler, flags=flags):
                    self.assertEqual(self.record("--sampler", sampler, self.program(*flags)).stdout, "done\n")
                    self.check_hotspots()

    def test_a_stack_beyond_the_copy_is_completed_or_marked(self):
        for options, kind, root in (
            ((), "large", "main"),
            ((), "huge", "[stack cut short]"),
            (("--sample-stack", "30"), "huge", "main"),
        ):
            self.record("--sample", *options, self.program(), kind)
            self.assertEqual(
                {path[0] for (path,) in self.show("calltree", "path") if path[-1].startswith("with")}, {root}
            )

    def test_forbidden_perf_names_the_remedy_and_the_timer_goes_on(self):
        said = self.start(
            "/usr/bin/python3", "-c", FORBID_PERF, WARPLINE, "record", "--sample", "-o", "run.warpline", self.program()
        ).stderr
        self.assertRegex(said, "come from a timer.*perf_event_open is refused.*(PERFMON|perf_event_paranoid)")
        self.check_hotspots()

    def test_a_program_that_sleeps_before_its_first_tick_is_sampled(self):
        self.record("--sampler", "timer", self.program(), "sleep")
        self.assertEqual(self.show("hotspots", "function")[:1], [("heavy",)])

    def test_only_the_chosen_time_is_sampled(self):
        self.record("--sample", "--delay", "0.1", "--duration", "0.1", self.program())
        first, last = self.sql("SELECT min(start_ns), max(start_ns) FROM samples")[0]
        self.assertBetween(first, 80e6, 160e6)
        self.assertBetween(last, 140e6, 220e6)
        self.assertEqual(self.rows("hotspots", "--from", "0.3"), [])

    def test_the_code_that_leaves_the_device_idle_is_named(self):
        self.record("--sample", "--env", "OMP_NUM_THREADS=1", EXAMPLES / "jacobi", "0.02", "2048", "100")
        self.assertIn("relaxOnHost", self.rows("idle")[0]["function"])
        self.assertIn(
            "relaxOnHost", self.advice("idle-device")[0]["message"] + self.warpline("advise", "run.warpline").stdout
        )

    def test_folded_stacks_have_the_samples(self):
        self.record("--sample", self.program())
        self.warpline("export", "run.warpline", "--as", "folded", "-o", "out.folded")
        self.assertIn("main" + ";descend" * 6 + ";heavy", (self.folder / "out.folded").read_text())

    def test_bad_options_are_refused(self):
        self.assertIn("from 1 to 10000", self.record("--sample-rate", "0", "true", status=2).stderr)
        self.assertIn("NAME=VALUE", self.record("--env", "NAME", "true", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
