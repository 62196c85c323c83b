"""The programs that the tests of probes run, and a way to run a script's probes on one."""

from command_case import ROOT
from hybrid_case import HybridTest, built

PROBES = ROOT / "examples/probes"


def control_flow(*flags, compiler="g++"):
    return built(compiler, "control_flow.cpp", "-std=c++20", "-pthread", *flags)


def scenarios(*flags, compiler="gcc"):
    return built(compiler, "memory_scenarios.c", "-fopenmp", *flags)


def corners(*flags, compiler="gcc"):
    return built(compiler, "probe_corners.c", "-pthread", *flags)


def library():
    return built("gcc", "probe_library.c", "-shared", "-fPIC")


class ProbesTest(HybridTest):
    def setUp(self):
        super().setUp()
        self.environment["OMP_NUM_THREADS"] = "2"

    def probe(self, script, *command, status=0):
        return self.record("--probes", self.write("probes.lua", script), "--", *command, status=status)

    def counts(self):
        return dict(self.sql("SELECT name, sum(count) FROM probe_totals GROUP BY 1"))

    def script(self, text, *arguments, status=0):
        done = self.warpline("script", self.write("script.lua", text), *arguments, status=status)
        return done.stdout.splitlines() if status == 0 else done.stderr
