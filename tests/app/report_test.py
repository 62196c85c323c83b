"""Reports in their three formats."""

import html.parser
import json
import re
import shutil
import sqlite3
import unittest

from command_case import SAMPLES, WARPLINE, CommandTest

NAME = '<script>alert`"&"`</script>|*[x]{128x64}'


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text, self.links = [], "", []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for key, value in attributes if key in ("src", "href")]

    def handle_data(self, data):
        self.text += data


class Reports(CommandTest):
    def report(self, source, name, *options):
        self.warpline("report", source, "-o", name, "--force", *options)
        return self.start("pdftotext", name, "-").stdout if name.endswith(".pdf") else (self.folder / name).read_text()

    def record(self):
        (self.folder / "secret folder").mkdir()
        program = shutil.copy(WARPLINE.parents[1] / "examples/cg-opencl", self.folder / "secret folder")
        (self.folder / "secret folder/opencl").symlink_to(WARPLINE.parents[1] / "examples/opencl")
        self.warpline("record", "-o", "run.warpline", "--", program)

    def test_each_format_leads_with_the_findings_and_has_the_rest(self):
        for name in ("r.html", "r.md", "r.pdf"):
            text = self.report(SAMPLES / "kineto.json", name)
            text = Page(text[text.index("</nav>") :]).text if name == "r.html" else text
            at = 0
            for part in (
                "Findings",
                "scale takes 92%",
                "Use blocks of",
                "NVIDIA H200",
                "Timeline",
                "From 0 µs to",
                "Kernels",
                "400 µs",
                "Occupancy",
                "50% with blocks of 16",
                "Design",
                "Linear_0",
                "Basis: predicted",
                "Nothing was lost",
            ):
                self.assertIn(part, text[at:], name)
                at = text.index(part, at)

    def test_html_needs_nothing_else_and_names_stay_text(self):
        trace = (SAMPLES / "kineto.json").read_text().replace('"scale(float*)"', json.dumps(NAME + "!"))
        text = self.report(self.write("t", trace), "r.html", "--title", NAME)
        page = Page(text)
        self.assertEqual(page.tags.count("svg"), 2)
        self.assertNotIn("script", page.tags)
        self.assertIn("Stream 7 kernels", page.text)
        self.assertIn(NAME + "! takes", page.text)
        self.assertTrue(all(link.startswith("#") for link in page.links))
        self.assertNotIn("://", text)
        outside_code = re.sub(r"(?ms)^(```+)text$.*?^\1$", "", self.report("t", "r.md"))
        self.assertIn('| &lt;script&gt;alert\\`"&amp;"\\`&lt;/script&gt;\\|\\*\\[x\\]{128x64}! | 92% |', outside_code)
        self.assertNotIn("<script", outside_code)
        self.assertIn(NAME, self.report("t", "r.pdf"))

    def test_source_notes_and_paths_are_there_unless_left_out(self):
        self.record()
        with sqlite3.connect(self.folder / "run.warpline") as connection:
            connection.execute(
                "INSERT INTO note(start_ns, about, text, written_at) VALUES (5, 'spmv', 'See /home/ann/x.txt', 0)"
            )
        for name in ("r.html", "r.md"):
            text = self.report("run.warpline", name)
            for part in (
                "secret folder",
                "See /home/ann/x.txt",
                "clEnqueueNDRangeKernel(queue, spmv",
                "kernel void dot_product",
            ):
                self.assertIn(part, text)
            self.assertNotIn("kernel void", self.report("run.warpline", name, "--no-source"))
            text = self.report("run.warpline", name, "--no-paths")
            self.assertIn("cg.c:", text)
            self.assertIn("See x.txt", text)
            self.assertIsNone(re.search("secret|a.test|a · pid|examples/|/home", text))

    def test_paths_of_any_system_are_cut_out_of_names(self):
        names = {
            "cc -I/home/ann/inc": "cc -Iinc",
            "C:\\Users\\ann\\a.c": "a.c",
            "\\\\server\\ann\\b.c": "b.c",
            "/home/ann smith/v=1,b (2)/c.c": "c.c",
            "ann/d.py(3): f": "d.py(3): f",
            "read/write 1/2": "read/write 1/2",
        }
        events = [{"ph": "X", "name": name, "ts": 10 * at, "dur": 9} for at, name in enumerate(names)]
        text = self.report(self.write("t", events), "r.md", "--no-paths")
        self.assertEqual(re.findall(r"^\| (.*?) \| 9", text, re.MULTILINE), list(names.values()))
        self.assertIn("It takes 9.00 µs itself", text)
        self.assertNotRegex(text, r"\bann\b")

    def test_sections_and_time_can_be_chosen_but_lost_data_is_always_told(self):
        cut = self.write("t", (SAMPLES / "kineto.json").read_text()[:-100])
        text = self.report(cut, "r.md", "--sections", "Kernels, timeline", "--from", "0.0006")
        self.assertEqual(re.findall("^## (.*)", text, re.MULTILINE), ["Timeline", "Kernels"])
        self.assertIn("| scale_backward | 81% |", text)
        self.assertIn("This data is incomplete", text)

    def test_bad_requests_write_nothing(self):
        for words, message in (
            (["-o", "r.txt"], ".html"),
            (["-o", "r.md", "--sections", "all"], "findings"),
            (["-o", "no/r.md"], "cannot write"),
            (["-o", "no/r.pdf"], "cannot write"),
            (["-o", "r.md", "--from", "2", "--to", "1"], "before"),
        ):
            self.assertIn(message, self.warpline("report", SAMPLES / "kineto.json", *words, status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


unittest.main()
