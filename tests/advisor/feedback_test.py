"""Times and hints reach the elements of a model, as comments and as changes that can be undone."""

import base64
import collections
import importlib.util
import json
import os
import re
import unittest
from xml.etree import ElementTree

import numpy as np
from generated_program import ModelTest

ID = "{http://www.omg.org/spec/XMI/20131001}id"
OWN_COMMENT = re.compile(rb'\s*<ownedComment [^>]*xmi:id="_warpline_.*?</ownedComment>', re.DOTALL)


def comments(path):
    """By the name of the element that each annotates."""
    root = ElementTree.parse(path).getroot()
    names = {node.get(ID): node.get("name") for node in root.iter()}
    found = collections.defaultdict(str)
    for one in root.iter("ownedComment"):
        found[names[one.get("annotatedElement")]] += one.findtext("body")
    return found


class Feedback(ModelTest):
    def recorded(self, name, *arguments):
        self.model = self.example(name)
        self.build(self.model)
        self.record(*arguments)

    def annotate(self, model, output):
        self.warpline("annotate", "run.warpline", "--model", model, "-o", output, "--as-device", "T10")
        return self.folder / output

    def apply_shape_hint(self, *options):
        advice = self.table("advise", "run.warpline", *options)
        index = [one["rule"] for one in advice].index("block-size")
        self.warpline("apply", "run.warpline", "--hint", index + 1, *options)
        return advice[index]

    def test_the_dot_products_kernel_leads_back_to_its_elements(self):
        self.recorded("dot")
        made = json.loads((self.folder / "project/trace-map.json").read_text())
        elements = {one["id"]: one for one in made["elements"]}
        (kernel,) = [row for row in self.table("show", "kernels", "run.warpline") if row["name"].startswith("m_")]
        behind = {one["element"] for one in made["symbols"] if kernel["name"].endswith(one.get("uid", "?"))}
        for link in [link for step in made["steps"] for link in step["links"]][::-1]:
            behind |= set(link["from"]) if behind & set(link["to"]) else set()
        found = {(elements[one]["type"], elements[one]["name"]) for one in behind}
        self.assertLessEqual({("Class", "Multiply"), ("Property", "m"), ("Abstraction", "frommtogp")}, found)
        design = self.design()
        self.assertEqual(design["frommtogp"]["total_ns"], kernel["total_ns"])
        self.assertFalse({"m", "Multiply", "unattributed"} & set(design))

    def test_comments_are_all_that_annotating_adds(self):
        self.recorded("daxpy")
        mine = '<ownedComment xmi:id="_mine" annotatedElement="_DAXPY"><body>Warpline: mine</body></ownedComment>'
        text = self.model.read_text().replace("</uml:Model>", f"{mine}<!-- é -->\n</uml:Model>")
        self.model.write_bytes(text.replace("\n", "\r\n").encode())
        once = self.annotate(self.model, "once.uml")
        found = comments(once)
        self.assertIn("{128,6061}", found["xy"])
        self.assertIn("launch", found["fromxytogp"].lower())
        self.assertEqual(found["DAXPY"], "Warpline: mine")
        chart = base64.b64decode(re.search(r'data:image/svg\+xml;base64,([^"]*)', found["xy"]).group(1))
        self.assertIn("128", "".join(ElementTree.fromstring(chart).itertext()))
        self.assertEqual(self.annotate(once, "twice.uml").read_bytes(), once.read_bytes())

        def without_own(path):
            return ElementTree.canonicalize(
                OWN_COMMENT.sub(b"", path.read_bytes()), with_comments=True, strip_text=True
            )

        self.assertEqual(without_own(once), without_own(self.model))
        self.assertEqual(once.read_bytes().count(b"\n"), once.read_bytes().count(b"\r\n"))

    @unittest.skipUnless(importlib.util.find_spec("pyuml2"), "pyecore's UML metamodel, pyuml2, is not installed")
    def test_pyecore_loads_an_annotated_model(self):
        from pyecore.resources import URI, ResourceSet
        from pyuml2 import uml

        self.recorded("daxpy")
        # pyecore has no MARTE profile, so it gets the UML model without the stereotypes that follow it.
        text = self.annotate(self.model, "once.uml").read_text()
        (self.folder / "plain.uml").write_text(text[: text.index("</uml:Model>")] + "</uml:Model></xmi:XMI>")
        resources = ResourceSet()
        resources.metamodel_registry[uml.nsURI] = uml
        model = resources.get_resource(URI(str(self.folder / "plain.uml"))).contents[0]
        found = [one for one in model.eAllContents() if isinstance(one, uml.Comment)]
        self.assertEqual({one.annotatedElement[0].name for one in found}, {"xy", "fromxytogp"})

    def test_a_shape_hint_is_applied_and_undone(self):
        self.recorded("daxpy")
        before = self.model.read_bytes()
        hint = self.apply_shape_hint("--as-device", "T10")
        self.assertEqual((hint["element"], hint["suggested_grid"]), ("_DAXPY-xy", [6061, 1, 1]))
        self.assertEqual(
            self.model.read_bytes(), before.replace(b"{16,48481}", b"{128,6061}").replace(b"{16}", b"{128}")
        )
        self.assertEqual(
            self.design("run-2.warpline")["fromxytogp"]["before_ns"], self.design()["fromxytogp"]["total_ns"]
        )
        index = np.arange(775_689)
        np.testing.assert_allclose(self.compute({"result": float})["result"], 2.5 * (index % 100) + 1 / (index + 1))

        self.assertIn(
            "has changed since", self.warpline("apply", "run.warpline", "--task", "xy", "--block", 64, status=2).stderr
        )
        self.warpline("apply", "run-2.warpline", "--undo")
        self.assertEqual(self.model.read_bytes(), before)
        self.assertIn("undone already", self.warpline("apply", "run-2.warpline", "--undo", status=2).stderr)

    def test_moving_the_reduction_changes_one_allocation(self):
        self.recorded("dot")
        before, result = self.model.read_text().splitlines(), self.compute({"result": float})["result"]
        self.warpline("apply", "run.warpline", "--task", "r", "--to", "gp")
        (changed,) = [new for old, new in zip(before, self.model.read_text().splitlines(), strict=True) if old != new]
        self.assertIn('supplier="_Platform-gp"', changed)
        (on_host,) = [row for row in self.design().values() if row["type"] == "Abstraction" and row["host_ns"]]
        (moved,) = [row for row in self.design("run-2.warpline").values() if row["element"] == on_host["element"]]
        self.assertEqual((moved["before_ns"], moved["launches"], moved["host_ns"]), (on_host["total_ns"], 1, 0))
        np.testing.assert_allclose(self.compute({"result": float})["result"], result)

    def test_another_command_than_the_projects_runs_only_when_asked(self):
        self.recorded("dot")
        words = ("record", "--trace-map", "project/trace-map.json", "-fo", "run.warpline", "--")
        self.warpline(*words, "sh", "-c", 'touch ran; exec "$0"', self.program)
        (self.folder / "ran").unlink()
        before, words = self.model.read_bytes(), ("apply", "run.warpline", "--task", "r", "--to", "gp")
        self.assertRegex(self.warpline(*words, status=2).stderr, "touch ran.*--any-command")
        self.assertEqual((self.model.read_bytes(), (self.folder / "ran").exists()), (before, False))
        self.warpline(*words, "--any-command")
        self.assertTrue((self.folder / "ran").exists())

    def test_a_change_that_does_not_build_leaves_the_model(self):
        self.recorded("dot")
        before = self.model.read_bytes()
        self.assertIn(
            "It has cpu (host), gp",
            self.warpline("apply", "run.warpline", "--task", "r", "--to", "tpu", status=2).stderr,
        )
        (self.folder / "project/build/build.ninja").write_text("broken")
        self.warpline("apply", "run.warpline", "--task", "r", "--to", "gp", status=125)
        self.assertEqual(self.model.read_bytes(), before)

    @unittest.skipUnless("WARPLINE_TEST_GPU" in os.environ, "needs a GPU")
    def test_the_hint_holds_on_a_gpu(self):
        self.recorded("daxpy", "--repeat", 50)
        self.apply_shape_hint()
        row = self.design("run-2.warpline")["fromxytogp"]
        self.assertLess(row["total_ns"], row["before_ns"] / 2)


if __name__ == "__main__":
    unittest.main()
