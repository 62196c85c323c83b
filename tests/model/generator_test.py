"""Generated programs compute what their models say, and a wrong model is refused with the name of its element."""

import itertools
import json
import math
import random
import unittest

import jsonschema
import numpy as np
from generated_program import ROOT, ModelTest
from marte_model import Model

LINE = {"paving": [[1]]}


class Examples(ModelTest):
    def setUp(self):
        super().setUp()
        self.random = np.random.default_rng(1)

    def test_daxpy(self):
        self.build(self.example("daxpy"))
        a, x, y = (self.random.random(count) for count in (1, 775_689, 775_689))
        np.testing.assert_allclose(self.compute({"result": float}, a=a, x=x, y=y)["result"], a * x + y, 1e-14)

    def test_dot_product(self):
        self.build(self.example("dot"))
        a, b = self.random.random((2, 786_432))
        np.testing.assert_allclose(self.compute({"result": float}, a=a, b=b)["result"], a @ b, 1e-12)

    def test_stencil(self):
        self.build(self.example("stencil"))
        u = self.random.random((768, 1024), np.float32)
        result = self.compute({"result": np.float32}, heat=u)["result"]
        for _ in range(20):
            u = 0.2 * (u + sum(np.roll(u, step, axis) for step in (-1, 1) for axis in (0, 1)))
        np.testing.assert_allclose(result, u.ravel(), 1e-5)

    def test_conjugate_gradient(self):
        self.build(self.example("cg"))
        b = self.random.random(16_384)
        x = self.compute({"x": float}, b=b)["x"]
        # The model's default matrix is circulant, so a Fourier transform solves it directly.
        column = np.zeros(b.size)
        column[[0, 1, -1, 128, -128]] = [4.1, -1, -1, -1, -1]
        np.testing.assert_allclose(x, np.fft.ifft(np.fft.fft(b) / np.fft.fft(column)).real, atol=1e-7)
        self.record()
        rounds = max(row["launches"] for row in self.table("show", "kernels", "run.warpline"))
        self.assertLess(rounds, 200, "the loop's condition must end it")

    def test_trace_maps_follow_the_schema_and_have_every_step(self):
        schema = json.loads((ROOT / "model/design/trace-map.schema.json").read_text())
        for name in ["daxpy", "dot", "stencil", "cg"]:
            self.warpline("generate", self.example(name), "-o", f"{name}-project")
            made = json.loads((self.folder / f"{name}-project/trace-map.json").read_text())
            jsonschema.validate(made, schema)
            steps = [step["name"] for step in made["steps"] if step["links"]]
            self.assertEqual(steps, "uml-to-marte instances tilers task-graph schedule memory identifiers".split())


def indices(shape):
    """With the first dimension varying fastest."""
    return [index[::-1] for index in itertools.product(*map(range, shape[::-1]))]


def offsets(array, repetition, pattern, tiler):
    """The definition: origin + paving · repetition + fitting · pattern, modulo the array's shape."""
    found = []
    for r, i in itertools.product(indices(repetition), indices(pattern)):
        index = np.array(tiler["origin"]) + np.dot(r, tiler["paving"]) + np.dot(i, tiler["fitting"])
        found.append(np.ravel_multi_index(index % array, array, order="F"))
    return np.array(found)


class Tilers(ModelTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(5)
        self.model = Model("tilers")
        self.application = self.model.task("Application")

    def shape(self, largest):
        return [self.random.randint(2, largest) for _ in range(self.random.randint(1, 3))]

    def any_tiler(self, array, repetition, pattern):
        def vector():
            return [self.random.randint(-9, 9) for _ in array]

        return {"origin": vector(), "paving": [vector() for _ in repetition], "fitting": [vector() for _ in pattern]}

    def exact_tiler(self, repetition, pattern):
        """An array, and a tiler that writes each element once: the counts are digits of its axes, in any order."""
        counts = repetition + pattern
        array, vectors = [1] * self.random.randint(1, 3), {}
        for digit in self.random.sample(range(len(counts)), len(counts)):
            axis = self.random.randrange(len(array))
            vectors[digit] = [self.random.choice([-1, 1]) * array[axis] * (at == axis) for at in range(len(array))]
            array[axis] *= counts[digit]
        ordered = [vectors[digit] for digit in range(len(counts))]
        origin = [self.random.randint(-9, 9) for _ in array]
        return array, {"origin": origin, "paving": ordered[: len(repetition)], "fitting": ordered[len(repetition) :]}

    def copier(self, name, pattern):
        places = [", ".join(map(str, index)) for index in indices(pattern)]
        task = self.model.task(name, "\n".join(f"to({place}) = from({place});" for place in places))
        return task.port("in", "from", pattern, "int").port("out", "to", pattern, "int")

    def repeat(self, owner, name, task, pattern, source, ends, on):
        """Returns the shape that it writes, and for each element of that, the offset in the source."""
        repetition = self.shape(3)
        reading = self.any_tiler(source, repetition, pattern[0])
        target, writing = self.exact_tiler(repetition, pattern[1])
        owner.port("in", ends[0], source, "int").port("out", ends[1], target, "int").part(name, task, repetition, on)
        owner.link(ends[0], f"{name}.from", **reading).link(f"{name}.to", ends[1], **writing)
        read = offsets(source, repetition, pattern[0], reading).reshape(math.prod(repetition), -1)
        expected = np.zeros(math.prod(target), int)
        expected[offsets(target, repetition, pattern[1], writing)] = read[:, pattern[2]].ravel()
        return target, expected

    def test_random_tilers_follow_their_definition(self):
        expected, inputs = {}, {}
        for case in range(48):
            shape = self.shape(3)[:2]
            task, pattern = self.copier(f"Copy{case}", shape), (shape, shape, np.arange(math.prod(shape)))
            if case % 3 == 0:  # A repetition inside a repetition.
                outer, source = self.model.task(f"Nest{case}"), self.shape(5)
                task, pattern = (
                    outer,
                    (source, *self.repeat(outer, "inner", task, pattern, source, ("from", "to"), None)),
                )
            source, ends = self.shape(7), (f"in{case}", f"out{case}")
            on = ["gp", "cpu"][case % 2]
            expected[ends[1]] = self.repeat(self.application, f"t{case}", task, pattern, source, ends, on)[1]
            inputs[ends[0]] = np.arange(math.prod(source), dtype=np.int32)
        self.build(self.model.save(self.folder))
        for name, values in self.compute(dict.fromkeys(expected, np.int32), **inputs).items():
            np.testing.assert_array_equal(values, expected[name], name)


def chain(on="gp", repetition=(8,), output=LINE, kind="double", closed=False, devices=("gp",)):
    model = Model("chain", devices)
    twice = model.task("Twice", "y = 2 * x;").port("in", "x").port("out", "y")
    application = model.task("Application").port("in", "u", [8], kind).array("v", [8]).port("out", "w", [8])
    application.part("first", twice, repetition, on).part("second", twice, [8], devices[-1])
    application.link("v" if closed else "u", "first.x", **LINE).link("first.y", "v", **output)
    application.link("v", "second.x", **LINE).link("second.y", "w", **LINE)
    return model


class Placement(ModelTest):
    def test_data_reaches_the_host_and_another_device(self):
        self.environment["POCL_DEVICES"] = "pthread basic"
        for model in [chain("cpu"), chain(devices=("gp", "other"))]:
            self.build(model.save(self.folder))
            np.testing.assert_array_equal(self.compute({"w": float}, u=np.arange(8.0))["w"], 4 * np.arange(8.0))


class BadModels(ModelTest):
    def refused(self, model, *parts, change=("", "")):
        path = model.save(self.folder)
        path.write_text(model.text().replace(*change, 1))
        message = self.warpline("generate", path, "-o", "project", status=2).stderr
        for part in parts:
            self.assertIn(part, message)
        self.assertFalse((self.folder / "project").exists())

    def test_malformed_xml(self):
        self.refused(chain(), "chain.uml:", "malformed XML", "second", change=('name="second"', 'name="second'))

    def test_dangling_reference(self):
        self.refused(chain(), 'Property "first"', "dangling", "_Gone", change=(' type="_Twice"', ' type="_Gone"'))

    def test_cycle_of_tasks(self):
        self.refused(chain(closed=True), "cycle", "first")

    def test_class_that_contains_itself(self):
        model = chain()
        loop = model.task("Russian")
        loop.part("doll", loop)
        self.refused(model, '"Russian"', "contains itself", change=(' type="_Twice"', ' type="_Russian"'))

    def test_shapes_and_tilers_that_disagree(self):
        self.refused(chain(repetition=[7]), "first.y → v", "write 7 elements")
        self.refused(chain(output={"paving": [[2]]}), "first.y → v", "element {0} of the array {8} twice")
        self.refused(chain(output={"paving": [[1, 0], [0, 1]], "origin": [0]}), "first.y → v", "paving")
        self.refused(chain(kind="int"), "u → first.x", "joins int to double")
        self.refused(chain(repetition=[0]), '"first"', "whole numbers from 1")
        self.refused(chain(repetition=[2**31, 2**31, 2**31]), '"first"', "at most")

    def test_task_with_no_allocation(self):
        self.refused(chain(on=None), 'Property "first"', "no allocation")

    def test_entities(self):
        entity = '<!DOCTYPE x [<!ENTITY body SYSTEM "Twice.c">]><xmi:XMI'
        self.refused(chain(), "entities", change=("<xmi:XMI", entity))

    def test_body_outside_the_folder(self):
        self.refused(chain(), "not in the model's folder", change=('fileName="Twice.c"', 'fileName="../Twice.c"'))

    def test_a_project_is_replaced_only_with_force(self):
        path = chain().save(self.folder)
        self.warpline("generate", path, "-o", "project")
        self.assertIn("--force", self.warpline("generate", path, "-o", "project", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
