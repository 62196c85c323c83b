"""Chrome traces in all their forms and dialects, in and out."""

import gzip
import itertools
import json
import random
import subprocess
import time
import unittest

from command_case import SAMPLES, WARPLINE, CommandTest

NAME = "=<script>\"a'\n;é\\"


def span(name, start, duration, **more):
    return {"ph": "X", "name": name, "pid": 1, "tid": 1, "ts": start, "dur": duration} | more


class Traces(CommandTest):
    def ranges(self):
        return self.sql("SELECT name, start_ns, duration_ns FROM ranges ORDER BY start_ns, name")

    def test_each_kind_of_event_is_paired_and_placed(self):
        said = self.load(SAMPLES / "chrome.json")
        self.assertEqual(
            self.ranges(),
            [
                ("outer", 0, 80000),
                ("request", 5000, 80000),
                ("older", 6000, 1000),
                ("inner", 10000, 30000),
                ('mark "é"', 15000, 0),
                ("endless", 20000, None),
                ("astride", 30000, 20000),
            ],
        )
        self.assertIn("counter values (1)", said)
        self.assertIn("1 range with no end", said)
        self.assertEqual(self.show("summary", "kernel_launches", "transfers", "complete"), [(None, None, True)])
        self.assertIn((["outer"], 1, 50000), self.show("calltree", "path", "visits", "self_ns"))

    def test_every_form_of_the_file_reads_alike(self):
        events = [span("a", 1, 2), span(NAME, 4, 1)]
        array, lines = json.dumps(events), "\n".join(map(json.dumps, events))
        whole = json.dumps({"other": {"a": ["]", {}]}, "n": 1, "traceEvents": events, "after": "}"}, indent=1)
        forms = [array, array[:-1], array[:-1] + ",\n", lines, whole, "starting [1]\n" + whole, "\ufeff" + whole]
        forms += [whole.encode("utf-16"), whole.replace("\n", "\r\n"), gzip.compress(array.encode())]
        forms += [gzip.compress(array[:9].encode()) + gzip.compress(array[9:].encode())]
        forms += [json.dumps(events, ensure_ascii=False).encode("latin-1")]
        self.start("zstd", self.write("packed", array))
        for form in [*forms, (self.folder / "packed.zst").read_bytes()]:
            with self.subTest(form=form):
                self.assertNotIn("warning", self.load(self.write("trace", form)))
                self.assertEqual(self.ranges(), [("a", 0, 2000), (NAME, 3000, 1000)])

    def test_times_since_1970_keep_their_nanoseconds(self):
        text = json.dumps([span("a", 0.789, 0.001), span("b", 0.79, 0.0015), span("zero", 0, 1), span("none", None, 1)])
        said = self.load(self.write("t", text.replace('"ts": 0.', '"ts": 1700000000123456.')))
        self.assertEqual(self.ranges(), [("a", 0, 1), ("b", 1, 2)])
        self.assertIn("with no time: 2 were skipped", said)
        self.assertEqual(self.sql("SELECT * FROM losses"), [("events-without-time", 2)])

    def test_a_bad_event_or_a_broken_tail_costs_only_itself(self):
        text = json.dumps([span(f"n{index}", index + 1, 1) for index in range(40000)])
        self.load(self.write("t", text.replace('"name": "n7",', '"name" "n7",')[:-20]))
        self.assertEqual(self.sql("SELECT count(*) FROM ranges"), [(39998,)])
        self.assertEqual(self.show("summary", "lost_events", "complete"), [(2, False)])
        self.assertIn("cut short", self.load(self.write("t", gzip.compress(text.encode())[:-3000])))
        self.assertGreater(self.sql("SELECT count(*) FROM ranges")[0][0], 30000)

    def test_nothing_that_overlaps_shares_a_row(self):
        chance = random.Random(1)
        events = [
            span("r", chance.randrange(1, 900), chance.randrange(60), cat=chance.choice(["", "kernel"]))
            for _ in range(600)
        ]
        self.load(self.write("t", events))
        for table in ("span", "launch"):
            rows = self.sql(f"SELECT lane, start_ns, start_ns + duration_ns FROM {table} ORDER BY 1, 2, 3")
            self.assertGreater(len(rows), 250)
            self.assertTrue(all(one[0] != two[0] or one[2] <= two[1] for one, two in itertools.pairwise(rows)))
        self.assert_survives_export()

    def test_a_range_that_does_not_nest_keeps_its_own_children(self):
        self.load(self.write("t", [span("main", 1, 99), span("a", 2, 8), span("astride", 5, 45), span("child", 20, 5)]))
        self.assertIn((["astride", "child"],), self.show("calltree", "path"))

    def test_an_interrupted_import_leaves_nothing(self):
        self.write("t", "[" + (json.dumps(span("a", 1, 1)) + ",") * 2_000_000)
        with subprocess.Popen([WARPLINE, "import", "t", "-o", "out"], cwd=self.folder) as process:
            while not any(self.folder.glob("out.*")) and process.poll() is None:
                time.sleep(0.01)
            time.sleep(0.02)
            process.terminate()
        self.assertEqual([path.name for path in self.folder.glob("out.*")], [])

    def test_kineto_gives_calls_lines_modules_and_advice(self):
        self.load(SAMPLES / "kineto.json")
        self.assertEqual(
            self.sql(
                "SELECT name, start_ns, duration_ns, rank, pid, device, grid_x, file, line, operator, module, backward "
                "FROM kernel_launches JOIN launch_operators ON id = launch_id ORDER BY 2"
            ),
            [
                ("scale(float*)", 120001, 400250, 1, 50, 2, 65536, "train.py", 3, "aten::linear", "Linear_0", 0),
                ("scale_backward", 609000, 30000, 1, 50, 2, None, "train.py", 3, "AddmmBackward0", "Linear_0", 1),
                ("update", 810000, 7000, 1, 50, 2, None, "train.py", 3, None, "SGD", 0),
            ],
        )
        self.assertEqual(self.sql("SELECT direction, bytes, host_memory FROM transfers"), [("h2d", 4096, "pageable")])
        self.assertEqual(self.show("design", "name", "total_ns")[:2], [("Net_0", 430250), ("Linear_0", 430250)])
        self.assertEqual(self.show("kernels", "occupancy"), [(0.5,), (None,), (None,)])
        self.assertIn("block-size", [row["rule"] for row in self.table("advise", SAMPLES / "kineto.json")])

    def test_ranks_merge_onto_one_clock(self):
        trace = json.loads((SAMPLES / "kineto.json").read_text())
        earlier = trace | {"distributedInfo": {"rank": 0}, "baseTimeNanoseconds": trace["baseTimeNanoseconds"] - 7}
        self.assertNotIn("warning", self.load(SAMPLES / "kineto.json", self.write("t", earlier)))
        self.assertEqual(
            self.sql(
                "SELECT k.rank, k.start_ns, c.rank, device FROM kernel_launches k "
                "JOIN api_calls c ON c.id = api_call_id WHERE k.name = 'update' ORDER BY 1"
            ),
            [(0, 810000, 0, 3), (1, 810007, 1, 2)],
        )
        self.assertIn("no clock in common", self.load(SAMPLES / "kineto.json", SAMPLES / "chrome.json"))
        self.assertIn("twice", self.refusal(SAMPLES / "kineto.json", SAMPLES / "kineto.json"))

    def test_input_past_a_limit_is_refused(self):
        self.assertIn("limit of 512 levels", self.refusal(self.write("t", '[{"args":' + "[" * 100000)))
        self.assertIn("longer than the limit", self.refusal(self.write("t", [span("n" * 1100000, 1, 1)])))
        self.assertIn(
            "500 times",
            self.refusal(self.write("t", gzip.compress(b"[{}" + b" " * 2**20) + gzip.compress(b" " * 2**24) * 64)),
        )

    def test_other_files_get_a_message_that_helps(self):
        self.assertIn("Nsight Compute CSV", self.refusal(self.write("t", "hello, world\n")))
        self.assertIn('no "traceEvents"', self.refusal(self.write("t", {"a": 1})))
        self.assertIn("is empty", self.refusal(self.write("t", "")))
        self.assertIn("nsys export --type sqlite", self.refusal(self.write("a.nsys-rep", b"\1\2")))
        self.assertIn("ncu --import", self.refusal(self.write("a.ncu-rep", b"\1\2")))
        self.assertIn("cannot be opened", self.refusal("absent"))
        self.assertIn("an input too", self.warpline("import", "t", "-o", "t", "--force", status=2).stderr)
        self.assertIn("--force", self.warpline("import", SAMPLES / "chrome.json", "-o", "t", status=2).stderr)

    def assert_survives_export(self):
        before = (
            self.events(),
            self.show("summary", "duration_ns", "lost_events"),
            self.show("kernels", "name", "occupancy"),
        )
        self.warpline("export", "run.warpline", "--as", "chrome", "-o", "out.json", "--force")
        self.warpline("export", "run.warpline", "--as", "otf2", "-o", "out.otf2", "--force")
        self.start("otf2-print", "--silent", "-Werror", "out.otf2")
        for name in ("out.json", "out.otf2"):
            self.load(name)
            self.assertEqual(self.events(), before[0])
            self.assertEqual(self.show("summary", "duration_ns", "lost_events"), before[1])
            self.assertCountEqual(self.show("kernels", "name", "occupancy"), before[2])

    def test_export_and_import_keep_every_event(self):
        for path in (
            SAMPLES / "kineto.json",
            SAMPLES / "chrome.json",
            self.write("t", [span(NAME, 1, 1, cat="kernel")]),
        ):
            self.load(path)
            self.assert_survives_export()
        self.warpline("record", "-f", "-o", "run.warpline", "--", WARPLINE.parents[1] / "examples/cg-opencl")
        self.assert_survives_export()

    def test_an_export_has_named_rows_that_nest_and_an_arrow_to_each_launch(self):
        self.warpline("export", SAMPLES / "kineto.json", "--as", "chrome", "-o", "out.json")
        events = json.loads((self.folder / "out.json").read_text())["traceEvents"]
        starts = {(one["pid"], one["tid"], one["ts"]): one["name"] for one in events if one["ph"] == "X"}
        ends = {
            (one["id"], one["ph"]): starts[one["pid"], one["tid"], one["ts"]] for one in events if one["ph"] in "sf"
        }
        self.assertEqual(
            sorted((ends[key, "s"], name) for (key, phase), name in ends.items() if phase == "f"),
            [
                ("cudaLaunchKernel", "scale(float*)"),
                ("cudaLaunchKernel", "scale_backward"),
                ("cudaLaunchKernel", "update"),
                ("cudaMemcpyAsync", "Memcpy HtoD (pageable)"),
            ],
        )
        self.assertEqual(
            {one["args"]["name"] for one in events if one["name"] == "thread_name"},
            {"Thread 50", "Thread 51", "Device 2, stream 7"},
        )

    def test_folded_stacks_add_up_to_the_kernels_time(self):
        self.warpline("export", SAMPLES / "kineto.json", "--as", "folded", "-o", "out")
        self.assertEqual(
            (self.folder / "out").read_text(),
            "step;forward;scale(float*) 400250\nstep;forward;scale_backward 30000\nstep;update 7000\n",
        )
        self.warpline(
            "export", self.write("t", [span("a;b", 1, 5), span("c\nd", 2, 1)]), "--as", "folded", "-o", "out", "-f"
        )
        self.assertEqual((self.folder / "out").read_text(), "a:b 4000\na:b;c d 1000\n")


unittest.main()
