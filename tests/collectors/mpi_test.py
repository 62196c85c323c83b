"""Open MPI and MPICH, from C, Fortran and Python, with the recorder in front of the launcher and behind it."""

import itertools
import signal
import subprocess
import unittest

from command_case import WARPLINE
from hybrid_case import EXAMPLES, MPIS, HybridTest, built, launcher, line_of
from stalls import without_stall

SOURCE = "mpi_scenarios.c"
SIDES = ("in front", "behind")


def command(mpi, side, ranks, *program, options=()):
    recorder = [WARPLINE, "record", "-f", "-o", "run.warpline", *options, "--"]
    return (
        [*recorder, *launcher(mpi, ranks), *program]
        if side == "in front"
        else [*launcher(mpi, ranks), *recorder, *program]
    )


def scenario(mpi, name):
    return built(f"mpicc.{mpi}", SOURCE, "-w"), name


class MpiTest(HybridTest):
    def assertPaired(self):
        self.assertEqual(self.sql("SELECT count(*) FROM messages WHERE (received_ns >= sent_ns) IS NOT 1"), [(0,)])

    def test_messages_equal_the_programs_own_count(self):
        for mpi, side, mode in [*itertools.product(MPIS, SIDES, ["trace"]), ("mpich", "behind", "profile")]:
            with self.subTest(mpi=mpi, side=side, mode=mode):
                printed = self.start(*command(mpi, side, 3, *scenario(mpi, "traffic"), options=["--mode", mode])).stdout
                counted = sorted(tuple(map(int, line.split()[1:])) for line in printed.splitlines())
                self.assertEqual([row[-1] for row in counted], [3, 3, 3])
                self.assertEqual(
                    self.show("messages", "from_rank", "to_rank", "messages", "bytes"), [row[:-1] for row in counted]
                )
                self.assertWhole()
                self.assertEqual([path.name for path in self.folder.iterdir()], ["run.warpline"])
                if mode == "profile":
                    continue
                self.assertPaired()
                self.assertEqual(
                    self.sql("SELECT count(*), sum(bytes) FROM messages"), [(3 * counted[0][2], 3 * counted[0][3])]
                )
                collectives = self.show("collectives", "name", "communicator", "operations", "ranks", "bytes")
                self.assertIn(("MPI_Bcast", "the <ring>", 1, 3, 400), collectives)
                self.assertIn(("MPI_Allgather", "MPI_Comm_split, 3 from rank 2", 1, 3, 72), collectives)
                self.assertIn(("MPI_Alltoall", "the <ring>", 1, 3, 72), collectives)
                self.assertIn(("MPI_Iallreduce", "MPI_COMM_WORLD", 1, 3, 12), collectives)

    def test_fortrans_three_bindings(self):
        for mpi, bindings in itertools.product(MPIS, (77, 90, 2008)):
            with self.subTest(mpi=mpi, bindings=bindings):
                program = built(f"mpif90.{mpi}", "mpi_ring.F90", f"-DBINDINGS={bindings}", "-ffree-line-length-none")
                self.start(*command(mpi, "in front", 2, program))
                self.assertEqual(self.show("messages", "from_rank", "messages", "bytes"), [(0, 5, 400), (1, 5, 400)])
                self.assertEqual(
                    self.sql("SELECT count(*), line FROM api_calls WHERE name = 'MPI_Send'"),
                    [(10, line_of("mpi_ring.F90", "send"))],
                )
                self.assertPaired()
                self.assertWhole()

    def test_python_loads_mpi_late(self):
        script = "from mpi4py import MPI; w = MPI.COMM_WORLD; w.Sendrecv_replace(bytearray(100), 1 - w.rank)"
        self.start(*command("openmpi", "in front", 2, "/usr/bin/python3", "-c", script))
        self.assertEqual(self.show("messages", "from_rank", "messages", "bytes"), [(0, 1, 100), (1, 1, 100)])

    def test_two_launches_in_one_script_stay_apart(self):
        for mpi in MPIS:
            once = " ".join(map(str, [*launcher(mpi, 2), '"$0"', "volley"]))
            self.record("sh", "-c", f"{once}; {once}", scenario(mpi, "")[0])
            self.assertEqual(self.sql("SELECT count(*) FROM messages"), [(800,)])
            self.assertPaired()

    def test_a_late_sender_is_found_and_its_even_twin_is_silent(self):
        without_stall(self.start, *command("openmpi", "behind", 2, *scenario("openmpi", "late")))
        wait = self.rows("waits")[0]
        self.assertEqual(
            (wait["kind"], wait["line"], wait["for_rank"], wait["waits"]),
            ("late-sender", line_of(SOURCE, "receive"), 0, 5),
        )
        self.assertBetween(wait["wait_ns"], 200e6, 330e6)
        work = [
            row
            for row in self.rows("critical-path")
            if row["part"] == "host work" and row["line"] in (wait["line"], line_of(SOURCE, "send"))
        ]
        self.assertEqual((work[0]["rank"], work[0]["name"]), (0, "MPI_Send"))
        self.assertGreaterEqual(work[0]["time_ns"], 300e6)
        self.assertEqual(
            sum(row["time_ns"] for row in self.rows("critical-path")), self.show("summary", "duration_ns")[0][0]
        )
        self.assertEqual([row["line"] for row in self.advice("late-sender")], [wait["line"]])
        self.assertIn("from rank 0", self.advice("load-balance")[0]["message"])
        without_stall(self.start, *command("openmpi", "behind", 3, *scenario("openmpi", "late")))
        self.assertIn(("wait-at-collective", line_of(SOURCE, "barrier")), self.show("waits", "kind", "line")[:2])
        without_stall(self.start, *command("openmpi", "behind", 2, *scenario("openmpi", "even")))
        self.assertEqual(self.advice("late-sender") + self.advice("load-balance"), [])

    def test_probes_and_polls_wait_too(self):
        for mpi, side in zip(MPIS, SIDES, strict=True):
            without_stall(self.start, *command(mpi, side, 2, *scenario(mpi, "ways")))
            self.assertPaired()
            waits = self.sql("SELECT name, wait_ns FROM wait_states WHERE kind = 'late-sender' AND wait_ns > 25e6")
            self.assertEqual(
                [name for name, _ in waits], ["MPI_Probe", "MPI_Mprobe", "MPI_Iprobe", "MPI_Test", "MPI_Recv"]
            )

    def test_what_was_not_captured_is_not_passed_off_as_work(self):
        late = scenario("mpich", "late")
        self.start(*command("mpich", "in front", 2, *late, options=["--delay", "0.2"]))
        path = sum(row["time_ns"] for row in self.rows("critical-path"))
        self.assertEqual(path, self.show("summary", "duration_ns")[0][0] - 200_000_000)
        self.start(*command("mpich", "in front", 2, *late, options=["--filter", self.write("f", "exclude MPI_Recv")]))
        for table in ("ranks", "waits", "critical-path"):
            self.assertIn("left calls out", self.warpline("show", table, "run.warpline").stderr)
        self.assertIn("Give it to --env", self.record("env", "LD_PRELOAD=", "true").stderr)

    def test_a_rank_that_fails_is_named_and_the_others_are_whole(self):
        named = {
            "abort": "MPI_Abort was called by rank 1.",
            "crash": "never reached by rank 1,",
            "hang": "never reached by rank 1,",
        }
        for mpi, side, ending in itertools.product(MPIS, SIDES, named):
            with self.subTest(mpi=mpi, side=side, ending=ending):
                (self.folder / "run.warpline").unlink(missing_ok=True)
                words = list(map(str, command(mpi, side, 3, *scenario(mpi, ending))))
                with subprocess.Popen(
                    words, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
                ) as job:
                    if ending == "hang":
                        self.assertEqual(job.stdout.readline(), b"hanging\n")
                        job.send_signal(signal.SIGTERM)
                    job.communicate()
                self.assertEqual(self.show("messages", "messages"), [(200,)] * 3)
                self.assertEqual(self.show("summary", "complete"), [(False,)])
                self.assertEqual(self.show("ranks", "work_ns"), [(None,)] * 3)
                self.assertIn(named[ending], self.warnings())
                self.assertIn("rank 0, 2 waited in MPI_Barrier", self.warnings())

    def test_an_unknown_mpi_runs_on_and_is_named(self):
        self.write(
            "mpi.c", "int MPI_Init(int* a, char*** b) { return 42; } int MPI_Comm_rank(int c, int* r) { return 0; }"
        )
        self.write(
            "main.c",
            "int MPI_Init(int*, char***); int main(void) { int r;\n#pragma omp parallel\nr = 0; return "
            "MPI_Init(0, 0) + r; }",
        )
        self.start("gcc", "-shared", "-fPIC", "mpi.c", "-o", "libserial.so")
        self.start("gcc", "-fopenmp", "main.c", "-o", "main", "-L.", "-lserial", "-Wl,-rpath,$ORIGIN")
        self.assertRegex(
            self.record("./main", status=42).stderr, "libserial.so is neither Open MPI nor.*Build the program"
        )
        self.assertIn(("parallel",), self.show("regions", "kind"))

    def test_the_suggested_share_moves_work_to_the_idle_side(self):
        self.environment |= {"OMP_NUM_THREADS": "1", "POCL_MAX_PTHREAD_COUNT": "1"}
        results = set()
        for share, ranks in ((0.05, 1), (0.95, 1), (0.5, 3)):
            printed = self.record(
                *launcher("openmpi", ranks), "--bind-to", "none", EXAMPLES / "jacobi", share, 2048, 40
            ).stdout
            results.add(printed.split("squares")[1].split(",")[0])
            for advice in [self.advice("load-balance")[0]] if ranks == 1 else []:
                self.assertEqual(advice["current"], share)
                self.assertBetween(advice["suggested"], 0.06, 0.94)
        self.assertEqual(len(results), 1)


if __name__ == "__main__":
    unittest.main()
