"""The profilers' CSV files and logs, as they write them and as people save them."""

import csv
import io
import re
import unittest

from command_case import SAMPLES, CommandTest

LAUNCHES = "SELECT name, start_ns, duration_ns, grid_x, block_x, block_y, registers, shared_bytes FROM kernel_launches"
NCU = [("scale(float*, int)", None, 1031424, 48481, 16, 1, 16, 0), ("tile", None, 6500, 4, 32, 8, 40, 66560)]


def resaved(name, separator, groups, decimal):
    lines = [line for line in (SAMPLES / name).read_text().splitlines() if line.startswith('"')]
    marks = str.maketrans({",": groups, ".": decimal})
    rows = [
        [cell.translate(marks) if re.fullmatch(r"[\d.,]+", cell) else cell for cell in row] for row in csv.reader(lines)
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


class Tables(CommandTest):
    def test_both_pages_of_nsight_compute_read_alike_however_they_were_saved(self):
        for name in ("ncu_raw.csv", "ncu_details.csv"):
            text = (SAMPLES / name).read_text()
            forms = [text, "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.encode("utf-16")]
            forms += [text.replace("Kernel Name", "KERNEL NAME"), "a, b\n\n" * 50000 + text + "\n,,\nall done\n"]
            forms += [resaved(name, *marks) for marks in (";.,", "\t ,", ";\u202f,", ";'.", (",", "", "."))]
            for form in forms:
                with self.subTest(form=form[:300]):
                    self.assertNotIn("ambiguous", self.load(self.write("t", form)))
                    self.assertEqual(self.sql(LAUNCHES), NCU)
                    self.assertEqual(self.show("launches", "occupancy"), [(0.5,), (0.375,)])

    def test_what_a_format_lacks_is_unknown(self):
        self.load(SAMPLES / "ncu_raw.csv")
        self.assertEqual(
            self.show("summary", "duration_ns", "kernel_time_ns", "transfers", "transfer_bytes", "api_calls"),
            [(None, 1037924, None, None, None)],
        )
        self.assertEqual({row["rule"] for row in self.table("advise", "run.warpline")}, {"block-size"})

    def test_doubt_is_told(self):
        header = "ID;Kernel Name;gpu__time_duration.sum\n"
        self.assertIn('"1.234" on line 3 was read as 1234', self.load(self.write("t", header + ";;us\n0;k;1.234\n")))
        self.assertNotIn("ambiguous", self.load(self.write("t", header + ";;ns\n0;k;31,424\n")))
        self.assertEqual(self.show("summary", "kernel_time_ns"), [(31424,)])
        self.assertIn(
            "no duration that can be read for 1 launch", self.load(self.write("t", header + ";;us\n0;k;n/a\n"))
        )
        self.assertIn('unknown unit "cycle"', self.refusal(self.write("t", header + ";;cycle\n0;k;1\n")))
        self.assertIn("lost the unit", self.refusal(self.write("t", header + "0;k;1\n")))
        self.assertIn("cut short", self.load(self.write("t", header + ';;us\n0;k;1\n1;"k')))
        self.assertEqual(self.show("summary", "kernel_launches", "complete"), [(1, False)])

    def test_nvprof_trace(self):
        self.load(SAMPLES / "nvprof_trace.csv")
        self.assertEqual(self.sql(LAUNCHES), [("scale(float*)", 100000, 3001, 8, 128, 1, 20, 1040)])
        self.assertEqual(
            self.sql("SELECT direction, bytes, duration_ns, host_memory FROM transfers"),
            [("h2d", 2097152, 12500, "pageable")],
        )
        self.assertEqual(self.show("summary", "command"), [("./scale 4",)])

    def test_sums_stay_exact_and_their_parts_are_called_estimates(self):
        self.assertIn("only sums", self.load(SAMPLES / "nvprof_summary.csv"))
        self.assertEqual(self.show("kernels", "launches", "total_ns", "median_is_estimate"), [(3, 1000001, True)])
        self.assertEqual(self.show("summary", "transfers", "transfer_bytes", "api_calls"), [(2, None, 3)])

    def test_only_the_gpus_table_of_an_nvprof_summary_has_kernels(self):
        text = (SAMPLES / "nvprof_summary.csv").read_text()
        calls = '==5== API calls:\n"Time(%)","Time","Calls","Avg","Name"\n%,ms,,ms,\n100,4.5,2,2.25,"cudaMalloc"\n'
        self.load(
            self.write("t", text + '"OpenACC (excl)",1,5.0,1,,,,"acc_wait"\n' + calls + "==5== NVTX result:\n" + text)
        )
        self.assertEqual(self.show("kernels", "launches", "total_ns", "max_ns"), [(3, 1000001, None)])
        self.assertEqual(self.show("api", "name", "calls"), [("cudaMalloc", 2), ("cudaLaunchKernel", 3)])

    def test_rocprof_statistics_are_of_what_their_file_is_named_for(self):
        for name, expected in (("results.stats.csv", (4, 90, None)), ("hip_api_stats.csv", (None, None, 4))):
            self.load(self.write(name, '"Name","Calls","TotalDurationNs"\n"a",4,90\n'))
            self.assertEqual(self.show("summary", "kernel_launches", "kernel_time_ns", "api_calls"), [expected])

    def test_a_last_row_that_is_cut_short_is_not_believed(self):
        for name, cut in (("rocprof_kernel_trace.csv", 7), ("cuda_profile.log", 93)):
            text = (SAMPLES / name).read_text()
            self.assertIn("cut short", self.load(self.write("t", text[:-cut])))
            self.assertEqual(self.sql(LAUNCHES), [])
            self.assertNotIn("cut short", self.load(self.write("t", text.rstrip())))

    def test_a_legacy_log_gets_a_hint_on_its_design(self):
        trace_map = {
            "format": "warpline-trace-map",
            "version": 1,
            "steps": [],
            "elements": [{"id": "k", "type": "Task", "name": "scale"}],
            "symbols": [{"element": "k", "uid": "_a1B2c3D4e5F6g7H8i9J0kL"}],
        }
        self.load(SAMPLES / "opencl_profile.csv", "--trace-map", self.write("map.json", trace_map))
        self.assertEqual(self.sql(LAUNCHES)[0][1:], (819000, 278912, 48481, 16, 1, 8, None))
        self.assertEqual(self.show("kernels", "occupancy"), [(0.25,)])
        self.assertEqual(
            [(row["element"], row["suggested"]) for row in self.table("advise", "run.warpline")], [("k", 128)]
        )

    def test_a_legacy_log_of_keys_and_values(self):
        self.load(SAMPLES / "cuda_profile.log")
        self.assertEqual(self.sql(LAUNCHES), [("scale(float*)", None, 278912, 4, 16, 8, None, None)])
        self.assertEqual(self.sql("SELECT direction, bytes, duration_ns FROM transfers"), [(None, None, 12500)])

    def test_rocprof_reads_alike_in_each_of_its_formats(self):
        below_output = self.write("t", "running\n" + (SAMPLES / "rocprof3.json").read_text())
        for inputs in (sorted(SAMPLES.glob("rocprof_*.csv")), [below_output], [SAMPLES / "rocprof1.json"]):
            self.load(*inputs)
            self.assertEqual(
                self.sql(
                    "SELECT k.name, k.start_ns, k.duration_ns, device, grid_x, block_x, k.pid, c.name "
                    "FROM kernel_launches k JOIN api_calls c ON c.id = api_call_id"
                ),
                [("scale", 4000, 4500, 1, 16, 64, 40, "hipLaunchKernel")],
            )
            self.assertEqual(
                self.sql("SELECT direction, start_ns, duration_ns, device FROM transfers"), [("d2h", 9000, 1001, 1)]
            )
            self.assertEqual(self.show("kernels", "occupancy"), [(None if "1" in inputs[0].name else 0.5,)])


unittest.main()
