"""The names that users' scripts rely on. These lists only ever grow."""

import csv
import re
import unittest

from command_case import ROOT, WARPLINE, CommandTest

FLAGS = {
    "record": "-o --force --mode --delay --duration --range --sample --counters --loops --memory --probes "
    "--trace-map --host",
    "tune": "-o --kernel",
    "open": "",
    "show": "--format --from --to --top",
    "advise": "--format --rules --as-device",
    "occupancy": "--format --device --cc --block --registers --shared --items",
    "devices": "--format",
    "import": "-o --force --trace-map",
    "export": "--as -o --force",
    "report": "-o --force",
    "diff": "--format --fail-over --vs",
    "generate": "-o",
    "annotate": "--model -o",
    "script": "",
    "calibrate": "-o",
    "predict": "--format --function --hardware --set --cache --table -o",
    "fit": "--format --at",
    "schedule": "--format --processors --seed",
    "doctor": "",
}
PLACE = "start_ns duration_ns host rank pid"
VIEWS = {
    "kernel_launches": f"id name raw_name {PLACE} device stream instrumented grid_x grid_y grid_z block_x block_y "
    "block_z registers shared_bytes api_call_id file line",
    "transfers": f"id direction bytes {PLACE} device to_device stream api_call_id file line",
    "api_calls": f"id name {PLACE} tid",
    "ranges": f"id name {PLACE} tid",
    "losses": "name count",
}
COLUMNS = {
    "show summary RUN": "duration_ns processes kernel_launches kernel_time_ns transfers transfer_bytes "
    "lost_events complete",
    "show kernels RUN": "name launches total_ns median_ns occupancy",
    "show transfers RUN": "direction transfers bytes total_ns file line",
    "show buffers RUN": "buffer bytes file line",
    "show api RUN": "name calls total_ns",
    "show ranges RUN": "name visits total_ns",
    "show devices RUN": "device name api",
    "show design RUN": "element type name launches total_ns",
    "show hotspots RUN": "function file line self_ns total_ns",
    "show calltree RUN": "path visits self_ns total_ns",
    "show regions RUN": "kind file line visits total_ns imbalance",
    "show messages RUN": "from_rank to_rank messages bytes",
    "show lines RUN": "kernel file line launches global_loads global_stores flops branch_taken "
    "branch_not_taken divergent",
    "show loops RUN": "function file line depth entries iterations",
    "show patterns RUN": "function file line access bytes strides trips",
    "show sharing RUN": "kind object threads file line",
    "advise RUN": "rule subject message file line element current suggested suggested_block suggested_grid "
    "basis gain_ns",
    "occupancy --cc 9.0 --block 64 --registers 32 --shared 0": "blocks_per_sm warps_per_sm occupancy limiter "
    "suggested_block suggested_grid",
    "diff RUN RUN": "name before_ns after_ns change significant",
    "predict model.lua --table time": "part resource time_ns",
    "predict model.lua --table caches": "level accesses misses",
    "fit times.csv": "name formula predicted low high",
    "schedule tasks.csv --processors 2": "task start_ns end_ns processors",
}
RULES = """block-size shared-memory registers small-grid placement redundant-transfer pageable-transfer needless-sync
launch-bound idle-device load-balance late-sender divergence uncoalesced loop-interchange array-split alignment
false-sharing affinity thread-count"""


class ContractTest(CommandTest):
    def assertHas(self, found, wanted):
        self.assertEqual(set(wanted.split()) - set(found), set())

    def record(self):
        self.warpline("record", "-qo", "run.warpline", "--", WARPLINE.parents[1] / "examples/daxpy-opencl", 16, 1000)

    def test_commands_and_flags(self):
        for command, flags in FLAGS.items():
            with self.subTest(command):
                self.assertHas(re.findall(r"(?:^  |,)(-[\w-]+)", self.warpline(command, "--help").stdout, re.M), flags)
        self.assertHas(self.warpline("complete", "export", "--as", "").stdout.split(), "chrome otf2 cube folded")

    def test_views_have_the_promised_columns_and_those_of_the_manual(self):
        self.record()
        manual = dict(re.findall(r"^\| `(\w+)` \| (\w+(?:, \w+)*)", (ROOT / "docs/recording.md").read_text(), re.M))
        views = [name for (name,) in self.sql("SELECT name FROM sqlite_schema WHERE type = 'view'")]
        self.assertHas(views, " ".join(VIEWS))
        for view in views:
            with self.subTest(view):
                columns = [name for (name,) in self.sql(f"SELECT name FROM pragma_table_info('{view}')")]
                self.assertHas(columns, VIEWS.get(view, "") + " " + manual[view].replace(", and", "").replace(",", ""))

    def test_columns(self):
        self.record()
        self.write("model.lua", "measured(1)")
        self.write("times.csv", "n,time\n1,1\n2,2\n3,3\n4,4\n")
        self.write("tasks.csv", "task,processors,seconds\na,1,1\n")
        for command, columns in COLUMNS.items():
            with self.subTest(command):
                words = command.replace("RUN", "run.warpline").split()
                self.assertHas(next(csv.reader(self.warpline(*words, "--format", "csv").stdout.splitlines())), columns)

    def test_rule_names(self):
        self.assertHas(re.findall(r'\{"([a-z-]+)", *rules::', (ROOT / "advisor/engine.cpp").read_text()), RULES)

    def test_exit_statuses(self):
        self.warpline("show", "kernels", "missing", status=2)
        for status, command in {
            7: ["sh", "-c", "exit 7"],
            137: ["sh", "-c", "kill -9 $$"],
            126: ["."],
            127: ["./missing"],
        }.items():
            self.warpline("record", "-qfo", "run.warpline", "--", *command, status=status)


if __name__ == "__main__":
    unittest.main()
