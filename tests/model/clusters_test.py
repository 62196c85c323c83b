"""One recording from several recorders: under launchers' variables, and on two machines with a real sshd.

The machines are network namespaces, each with a name of its own and one with a shifted clock. They need root.
"""

import contextlib
import os
import re
import signal
import sqlite3
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from command_case import WARPLINE
from hybrid_case import EXAMPLES, MPIS, HybridTest, built, launcher

SHIFT_S = 86400
# Open MPI's launcher says this, also without Warpline, when its child has started ssh before it gets to run again.
LOST_RACE = re.compile(r".* plm:rsh: Warning: setpgid\(\d+,\d+\) failed in parent .*\n")


class PartsTest(HybridTest):
    def start_rank(self, variables, *words):
        return subprocess.Popen(
            list(map(str, [WARPLINE, "record", "-q", *words])),
            cwd=self.folder,
            env=self.environment | variables,
            stdout=subprocess.DEVNULL,
        )

    def test_srun_and_torchrun_give_one_recording(self):
        for rank, size, job in (
            ("SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_JOB_ID"),
            ("RANK", "WORLD_SIZE", "MASTER_PORT"),
        ):
            ranks = [
                self.start_rank(
                    {rank: str(number), size: "3", job: "7"},
                    "-f",
                    "-o",
                    "run.warpline",
                    EXAMPLES / "daxpy-opencl",
                    16,
                    1000,
                )
                for number in range(3)
            ]
            self.assertEqual([one.wait() for one in ranks], [0, 0, 0])
            self.assertEqual(
                self.sql("SELECT rank, count(*), count(line), count(DISTINCT device) FROM kernel_launches GROUP BY 1"),
                [(number, 100, 100, 1) for number in range(3)],
            )
            self.assertEqual(
                self.sql(
                    "SELECT count(*) FROM kernel_launches k JOIN api_calls c ON c.id = api_call_id WHERE "
                    "c.rank = k.rank AND c.name LIKE '%NDRange%'"
                ),
                [(300,)],
            )
            self.assertEqual(
                self.sql(
                    "SELECT count(*) FROM launch_buffers l JOIN kernel_launches k ON k.id = launch_id JOIN "
                    "buffers b ON b.id = buffer_id WHERE b.rank = k.rank"
                ),
                [(600,)],
            )
            self.assertEqual(self.show("kernels", "launches"), [(300,)])
            self.assertWhole()

    def test_a_late_rank_adds_itself_and_a_second_run_is_refused(self):
        for rank, status in (("0", 0), ("1", 0), ("1", 2)):
            self.assertEqual(
                self.start_rank(
                    {"RANK": rank, "WORLD_SIZE": "2"}, "-o", "run.warpline", EXAMPLES / "toy-runtime"
                ).wait(),
                status,
            )
        self.assertEqual(self.sql("SELECT rank, count(*) FROM kernel_launches GROUP BY 1"), [(0, 10), (1, 10)])

    def test_a_recorder_killed_while_handing_in_loses_nothing(self):
        self.record(EXAMPLES / "toy-runtime")
        job = self.folder / "run.warpline.parts/job"
        job.mkdir(parents=True)
        (self.folder / "run.warpline").rename(job / "0-node-1.warpline")
        (job / "0-node-1.awaited").write_text("node:/gone/rank.warpline")
        part = (job / "0-node-1.warpline").read_bytes()
        self.write("run.warpline.merging-1", "half")
        for _ in range(2):  # The second time, the merge was killed before it had removed the part.
            self.assertEqual(self.show("summary", "kernel_launches", "complete"), [(10, True)])
            self.assertEqual([path.name for path in self.folder.iterdir()], ["run.warpline"])
            job.mkdir(parents=True)
            (job / "0-node-1.warpline").write_bytes(part)

    def test_a_batch_script_is_no_rank(self):
        self.environment |= {"SLURM_PROCID": "0", "SLURM_NTASKS": "8"}
        self.record(EXAMPLES / "toy-runtime")
        self.assertEqual(self.sql("SELECT count(*) FROM property WHERE key = 'job'"), [(0,)])

    def test_a_drifting_clock_is_corrected(self):
        each = 'exec "$0" record -q -o "$OMPI_COMM_WORLD_RANK.warpline" "$1" volley'
        self.start(*launcher("openmpi", 2), "sh", "-c", each, WARPLINE, built("mpicc.openmpi", "mpi_scenarios.c", "-w"))
        with contextlib.closing(sqlite3.connect(self.folder / "1.warpline")) as part:
            part.executescript(
                "UPDATE property SET value = 'other' WHERE key = 'clock'; UPDATE property SET value = value "
                "+ 5000000000 WHERE key LIKE 'origin%';"
                "UPDATE message SET sent_ns = sent_ns + sent_ns / 1000, received_ns = received_ns + received_ns / 1000;"
                "UPDATE collective SET entered_ns = entered_ns + entered_ns / 1000, left_ns = left_ns + left_ns / 1000"
            )
        self.load("0.warpline", "1.warpline")
        self.assertEqual(self.sql("SELECT count(*), sum(received_ns >= sent_ns) FROM messages"), [(400, 400)])
        self.assertAlmostEqual(self.sql("SELECT drift FROM clocks")[1][0], -0.001, delta=0.0003)
        self.assertEqual(self.warnings(), "")
        self.assertWhole()
        self.assertIn("named twice", self.refusal("0.warpline", "0.warpline"))

    def test_a_host_that_cannot_be_reached_names_the_remedy(self):
        self.environment["WARPLINE_SSH"] = "ssh -F /dev/null -o ProxyCommand=false"
        self.assertIn(
            "Check that `ssh nowhere true` works", self.record("--host", "nowhere", "true", status=125).stderr
        )
        self.assertIn("[USER@]HOST", self.record("--host=-oProxyCommand=x", "true", status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


class TwoMachinesTest(HybridTest):
    @classmethod
    def setUpClass(cls):
        cls.near, cls.far = f"warpline-near-{os.getpid()}", f"warpline-far-{os.getpid()}"
        if subprocess.run(["unshare", "-Tun", "--fork", "true"], capture_output=True).returncode != 0:
            raise unittest.SkipTest("namespaces cannot be made here")
        for space in (cls.near, cls.far):
            if subprocess.run(["ip", "netns", "add", space], capture_output=True).returncode != 0:
                raise unittest.SkipTest("network namespaces cannot be named here")
            cls.addClassCleanup(subprocess.run, ["ip", "netns", "delete", space], check=True)
        cls.keys = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        steps = [
            f"ip -n {cls.near} link add wire type veth peer name wire netns {cls.far}",
            f"ssh-keygen -q -t ed25519 -N '' -f {cls.keys}/key",
            "mkdir -p /run/sshd",
        ]
        for number, space in enumerate((cls.near, cls.far), 1):
            steps += [
                f"ip -n {space} address add 192.0.2.{number}/24 dev wire",
                f"ip -n {space} link set wire up",
                f"ip -n {space} link set lo up",
            ]
        subprocess.run(" && ".join(steps), shell=True, check=True)
        (cls.keys / "sshd").write_text(
            f"HostKey {cls.keys}/key\nAuthorizedKeysFile {cls.keys}/key.pub\nStrictModes no\nPidFile none\n"
            f'ForceCommand cd {cls.keys} && eval "$SSH_ORIGINAL_COMMAND"\n'
        )
        (cls.keys / "known").write_text("192.0.2.2 " + (cls.keys / "key.pub").read_text())
        cls.ssh = cls.keys / "ssh"
        cls.ssh.write_text(
            f"#!/bin/sh\nexec ssh -F /dev/null -i {cls.keys}/key -o UserKnownHostsFile={cls.keys}/known -o "
            'BatchMode=yes "$@"\n'
        )
        cls.ssh.chmod(0o755)
        server = subprocess.Popen(
            [
                "ip",
                "netns",
                "exec",
                cls.far,
                "unshare",
                "-uT",
                f"--monotonic={SHIFT_S}",
                "--fork",
                "--kill-child",
                "sh",
                "-c",
                f"hostname far && exec /usr/sbin/sshd -D -f {cls.keys}/sshd",
            ]
        )
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.kill)
        for _ in range(50):
            if (
                subprocess.run(
                    ["ip", "netns", "exec", cls.near, cls.ssh, "192.0.2.2", "true"], capture_output=True
                ).returncode
                == 0
            ):
                return
            time.sleep(0.1)
        raise AssertionError("sshd did not start")

    def setUp(self):
        super().setUp()
        self.environment["WARPLINE_SSH"] = str(self.ssh)

    def on_near(self, *words):
        return list(map(str, ["ip", "netns", "exec", self.near, *words]))

    def test_ranks_on_both_give_one_causal_recording(self):
        launchers = {
            "openmpi": [
                "mpirun.openmpi",
                "--mca",
                "plm_rsh_agent",
                self.ssh,
                "--mca",
                "btl",
                "tcp,self",
                "--bind-to",
                "none",
                "-x",
                "HOME",
                *(["-x", "ASAN_OPTIONS"] if "ASAN_OPTIONS" in os.environ else []),
                "-H",
                "192.0.2.1,192.0.2.2",
            ],
            "mpich": [
                "mpirun.mpich",
                "-launcher-exec",
                self.ssh,
                "-localhost",
                "192.0.2.1",
                "-genv",
                "UCX_TLS",
                "tcp",
                "-hosts",
                "192.0.2.1,192.0.2.2",
                "-n",
                "2",
            ],
        }
        recorder = [WARPLINE, "record", "-q", "--sample", "-f", "-o", "run.warpline", "--"]
        for mpi in MPIS:
            for words in (recorder + launchers[mpi], launchers[mpi] + recorder):
                with self.subTest(words):
                    done = self.start(*self.on_near(*words, built(f"mpicc.{mpi}", "mpi_scenarios.c", "-w"), "volley"))
                    self.assertEqual(done.stdout + LOST_RACE.sub("", done.stderr), "")
                    self.assertWhole()
                    self.assertEqual(self.show("ranks", "host")[1], ("far",))
                    self.assertEqual(
                        self.sql("SELECT count(*), sum(received_ns >= sent_ns) FROM messages"), [(400, 400)]
                    )
                    offset, uncertainty = self.sql("SELECT offset_ns, uncertainty_ns FROM clocks WHERE host = 'far'")[0]
                    self.assertLessEqual(abs(offset + SHIFT_S * 10**9), uncertainty + 1)
                    self.assertBetween(self.sql("SELECT max(start_ns) FROM samples WHERE host = 'far'")[0][0], 0, 60e9)
                    self.assertEqual([path.name for path in self.folder.iterdir()], ["run.warpline"])

    def test_a_program_runs_there_with_its_arguments_as_typed(self):
        arguments = ["a b", "$(touch hacked)", "it's", '"', "\\", "*", "", "two\nlines", "ü;"]
        script = 'hostname; printf "[%s]" "$@" "$MINE"; "$0"; exit 7'
        recorder = [WARPLINE, "record", "--host", "192.0.2.2", "--env", "MINE=x y", "-f", "-o", "run.warpline", "--"]
        for sends in (True, False):
            done = self.start(
                *self.on_near(*recorder, "sh", "-c", script, EXAMPLES / "toy-runtime", *arguments), status=7
            )
            self.assertEqual(done.stdout, "far\n" + "".join(f"[{one}]" for one in [*arguments, "x y"]) + "toy: 10\n")
            self.assertEqual("sending Warpline" in done.stderr, sends)
            self.assertEqual(self.sql("SELECT host, count(line) FROM kernel_launches"), [("far", 10)])
        self.assertIn("no such program", self.start(*self.on_near(*recorder, "absent"), status=127).stderr)
        with subprocess.Popen(
            self.on_near(*recorder, "sh", "-c", "echo started; exec sleep 600"),
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as job:
            job.stdout.readline()
            job.send_signal(signal.SIGINT)
            self.assertEqual(job.wait(), 130)
        self.assertIn("signal 2", self.warnings())
        self.assertEqual(list(self.keys.glob(".cache/warpline/run-*")), [])


if __name__ == "__main__":
    unittest.main()
