"""OTF2 and CUBE, against other writers and readers of them."""

import gzip
import importlib.util
import io
import os
import re
import shutil
import struct
import tarfile
import unittest
import zlib

import otf2
from command_case import SAMPLES, CommandTest
from otf2.enums import GroupType, LocationType, Paradigm, RegionRole

# main has the children a and b, and a has c. Two locations, with these exclusive seconds.
ANCHOR = """<cube version="4.4"><metrics>
<metric id="0" type="EXCLUSIVE"><uniq_name>visits</uniq_name><dtype>UINT32</dtype></metric>
<metric id="1" type="{}"><uniq_name>time</uniq_name><dtype>DOUBLE</dtype><uom>sec</uom></metric></metrics><program>
{}<cnode calleeId="0"><cnode calleeId="1"><cnode calleeId="3"/></cnode><cnode calleeId="2"/></cnode></program>
<system><systemtreenode><name>node</name><locationgroup><rank>0</rank><location Id="0"><rank>0</rank></location>
<location Id="1"><rank>1</rank></location></locationgroup></systemtreenode></system></cube>"""
REGIONS = "".join(f'<region id="{id}"><name>{name}</name></region>' for id, name in enumerate(["main", "a", "b", "c"]))
TREE = [(["main"], 2, 2, 30), (["main", "a"], 4, 4, 20), (["main", "a", "c"], 0, 16, 16), (["main", "b"], 6, 8, 8)]


def profile(inclusive=True, order="<", packed=False):
    def metric(number, kind, rows):
        index = b"CUBEX.INDEX" + struct.pack(f"{order}ihBi{len(rows)}i", 1, 0, 1, len(rows), *rows)
        blocks = [struct.pack(f"{order}2{kind}", value, value) for value in rows.values()]
        data = b"CUBEX.DATA" + b"".join(blocks)
        if packed:
            blocks = list(map(zlib.compress, blocks))
            sizes = [number for block in blocks for number in (0, 0, len(block))]
            data = b"ZCUBEX.DATA" + struct.pack(f"{order}{len(sizes) + 1}q", len(blocks), *sizes) + b"".join(blocks)
        return {f"{number}.index": index, f"{number}.data": data}

    anchor = ANCHOR.format("INCLUSIVE" if inclusive else "EXCLUSIVE", REGIONS).encode()
    members = metric(0, "I", {0: 1, 1: 2, 3: 3}) | metric(
        1, "d", dict(enumerate([15, 10, 4, 8] if inclusive else [1, 2, 8, 4]))
    )
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name, content in (members | {"anchor.xml": gzip.compress(anchor) if packed else anchor}).items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return archive.getvalue()


class Archives(CommandTest):
    def write_trace(self):
        """Three ranks at 2 ticks a nanosecond. Rank 0 sends to the first member of a communicator, which is rank 2."""
        with otf2.writer.open(str(self.folder / "trace"), timer_resolution=2_000_000_000) as trace:
            define = trace.definitions
            node = define.system_tree_node("node")
            groups = [define.location_group(f"rank {rank}", system_tree_parent=node) for rank in range(3)]
            threads = [define.location("main", group=group) for group in groups]
            define.group("", group_type=GroupType.COMM_LOCATIONS, paradigm=Paradigm.MPI, members=threads)
            pair = define.comm(
                "pair", define.group("p", group_type=GroupType.COMM_GROUP, paradigm=Paradigm.MPI, members=[2, 0])
            )
            main, send = (
                define.region("main", source_file="a.c", begin_line_number=4),
                define.region("MPI_Send", paradigm=Paradigm.MPI),
            )
            for rank, thread in enumerate(threads):
                events = trace.event_writer_from_location(thread)
                events.enter(1000, main)
                if rank == 0:
                    events.enter(1200, send)
                    events.mpi_send(1300, 0, pair, 9, 4096)
                    events.leave(1400, send)
                if rank == 2:
                    events.mpi_recv(1500, 1, pair, 9, 4096)
                events.leave(3000, main)
            events = trace.event_writer_from_location(
                define.location("stream", type=LocationType.ACCELERATOR_STREAM, group=groups[1])
            )
            for start, region in (
                (1000, define.region("COMPUTE IDLE", region_role=RegionRole.ARTIFICIAL)),
                (2000, define.region("scale")),
            ):
                events.enter(start, region)
                events.leave(start + 600, region)
        return self.folder / "trace/traces.otf2"

    def test_otf2_gives_a_call_tree_messages_and_kernels(self):
        for path in (self.write_trace(), "trace"):
            self.load(path)
            self.assertEqual(
                self.show("calltree", "path", "visits", "self_ns", "total_ns"),
                [(["main"], 3, 2900, 3000), (["main", "MPI_Send"], 1, 100, 100), (["scale"], 1, 300, 300)],
            )
            self.assertEqual(self.show("messages", "from_rank", "to_rank", "messages", "bytes"), [(0, 2, 1, 4096)])
            self.assertEqual(self.sql("SELECT name, start_ns, rank FROM kernel_launches"), [("scale", 500, 1)])
        before = self.events()
        self.assertEqual(before["messages"], [(0, 2, 9, 4096, 150, 250)])
        for kind, name in (("otf2", "out.otf2"), ("chrome", "out.json"), ("otf2", "folder")):
            self.warpline("export", "run.warpline", "--as", kind, "-o", name)
            self.load(name)
            self.assertEqual(self.events(), before)

    def test_a_damaged_archive_is_told(self):
        anchor = self.write_trace()
        (self.folder / "trace/traces/1.evt").unlink()
        self.assertIn("1 location whose events are missing", self.load(anchor))
        shutil.rmtree(self.folder / "trace/traces")
        self.assertIn("folder of the same name", self.refusal(anchor))
        anchor.with_suffix(".def").unlink()
        self.assertIn(".def file", self.refusal(anchor))

    def test_a_long_file_of_events_that_is_cut_short_gives_each_event_once(self):
        events = [{"ph": "X", "name": "a", "ts": 1 + index, "dur": 0.5} for index in range(150000)]
        self.warpline("export", self.write("t", events), "--as", "otf2", "-o", "out")
        os.truncate(self.folder / "out/traces/0.evt", 2_500_000)
        self.assertIn("cut short", self.load("out"))
        [(count, different)] = self.sql("SELECT count(*), count(DISTINCT start_ns) FROM ranges")
        self.assertTrue(80000 < count == different < 150000, (count, different))

    def test_an_input_is_safe_also_where_its_folder_was_named(self):
        self.write_trace()
        self.assertIn(
            "input too", self.warpline("export", "trace", "--as", "otf2", "-o", "trace", "-f", status=2).stderr
        )

    def test_otf2_print_finds_the_same_time_in_an_export(self):
        self.warpline("export", SAMPLES / "kineto.json", "--as", "otf2", "-o", "out.otf2")
        events = re.findall(
            r'^(ENTER|LEAVE) +\d+ +(\d+) +Region: "(scale|update)',
            self.start("otf2-print", "out.otf2").stdout,
            re.MULTILINE,
        )
        self.assertEqual(sum(int(time) * (1 if kind == "LEAVE" else -1) for kind, time, _ in events), 437250)

    def test_an_export_never_removes_other_files(self):
        (self.folder / "out").mkdir()
        self.write("out/thesis.tex", "mine")
        self.assertIn(
            "something else",
            self.warpline("export", SAMPLES / "kineto.json", "--as", "otf2", "-o", "out.otf2", "-f", status=2).stderr,
        )
        self.assertEqual((self.folder / "out/thesis.tex").read_text(), "mine")

    def test_cube_reads_alike_in_each_encoding(self):
        expected = [(path, visits, own * 10**9, total * 10**9) for path, visits, own, total in TREE]
        for form in (
            profile(),
            profile(inclusive=False),
            profile(order=">"),
            profile(packed=True),
            gzip.compress(profile()),
        ):
            self.load(self.write("p", form))
            self.assertEqual(self.show("calltree", "path", "visits", "self_ns", "total_ns"), expected)
        self.assertIn("no events", self.warpline("export", "p", "--as", "chrome", "-o", "out", status=2).stderr)
        self.assertIn("cut short", self.refusal(self.write("p", profile()[:4700])))
        self.assertIn("do not fit", self.refusal(self.write("p", profile().replace(b"UINT32", b"UINT64"))))

    def test_cube_export_and_import_keep_counts_and_time(self):
        self.load(SAMPLES / "kineto.json")
        tables = {
            "calltree": ("path", "visits", "self_ns", "total_ns"),
            "kernels": ("name", "launches", "total_ns"),
            "transfers": ("direction", "bytes", "total_ns"),
        }
        before = {table: self.show(table, *columns) for table, columns in tables.items()}
        self.warpline("export", "run.warpline", "--as", "cube", "-o", "out.cubex")
        self.load("out.cubex")
        self.assertEqual({table: self.show(table, *columns) for table, columns in tables.items()}, before)

    @unittest.skipUnless(importlib.util.find_spec("pycubexr"), "pycubexr is not installed")
    def test_pycubexr_finds_the_same_time_in_an_export(self):
        from pycubexr import CubexParser

        self.load(SAMPLES / "kineto.json")
        self.warpline("export", "run.warpline", "--as", "cube", "-o", "out.cubex")
        with CubexParser(str(self.folder / "out.cubex")) as cube:
            time, visits = (cube.get_metric_values(cube.get_metric_by_name(name)) for name in ("time", "visits"))
            found = [
                (
                    cube.get_region(node).name,
                    visits.value(node),
                    round(1e9 * time.value(node, convert_to_exclusive=True)),
                )
                for node in cube.all_cnodes()
            ]
        self.assertCountEqual(
            found[1:],
            [(path[-1], count, own) for path, count, own in self.show("calltree", "path", "visits", "self_ns")],
        )


unittest.main()
