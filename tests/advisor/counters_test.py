"""The rules that read counters: each fires on a planted fault, and not on its cure."""

import unittest

from counters_case import CountersTest, kernel
from hybrid_case import EXAMPLES

SIDES = "\nreals[i] = sqrt(reals[i]);\nelse\nreals[i] = exp(-reals[i]);"
DIVERGING = {
    "odd": "if (i & 1)" + SIDES,
    "lengths": "for (int k = 0; k < i % 32; ++k)\nreals[i] += k;",
    "leaves": "if (i % 3) return;\nfor (int k = 0; k < n; ++k) reals[i] += k;",
    "cases": "switch (i & 3) {\ncase 0: reals[i] *= 2; break;\ndefault: ints[i] += 1; }",
}
AGREEING = {
    "warps": "if (i & 32)" + SIDES,
    "guard": "if (i < n)" + SIDES,
    "selects": "const float x = reals[i];\nreals[i] = i & 1 ? x : -x;",
    "leader": "float sum = 0;\nfor (int k = 0; k < n; ++k) sum += reals[k];\nif (i % 32 == 0) ints[i / 32] = sum;",
    "shifted": "reals[i] = ints[i + 1];",
    "broadcast": "reals[i] = ints[get_group_id(0)];",
}
APART = {
    "columns": "reals[i] = ints[i * n];",
    "pairs": "reals[2 * i] += 1;",
    "gather": "reals[i] = ints[(i * i * 7919) % 60013];",
}


class CounterRulesTest(CountersTest):
    def test_each_fault_is_found_on_its_line_and_nothing_else(self):
        bodies = DIVERGING | AGREEING | APART
        source = "".join(kernel(name, body) for name, body in bodies.items())
        self.count(source)
        first_lines = {name: source[: source.index(f"void {name}(")].count("\n") + 4 for name in bodies}
        for rule, names in (("divergence", DIVERGING), ("uncoalesced", APART)):
            found = [row for row in self.advice(rule) if (rule, row["subject"]) != ("uncoalesced", "leaves")]
            self.assertEqual(
                sorted((row["subject"], row["file"], row["line"]) for row in found),
                sorted((name, str(self.folder / "kernels.cl"), first_lines[name]) for name in names),
            )
        strides = {row["subject"]: row["current"] for row in self.advice("uncoalesced")}
        self.assertEqual([strides[name] for name in APART], [800, 8, None])

    def test_transposing_the_images_silences_the_rule(self):
        self.record("--counters", EXAMPLES / "knn-opencl", 1, 3)
        (advice,) = self.advice("uncoalesced")
        self.assertEqual(
            (advice["line"], advice["current"], advice["suggested"], advice["gain_ns"]), (8, 3136, 4, None)
        )
        self.assertIn("3136 bytes", advice["message"])
        self.assertGreater(self.advice("uncoalesced", "--as-device", "H200")[0]["gain_ns"], 0)
        self.record("--counters", EXAMPLES / "knn-opencl", 2, 3)
        self.assertEqual(self.advice("uncoalesced") + self.advice("divergence"), [])

    def test_the_time_of_a_twin_is_no_evidence(self):
        self.record("--counters", EXAMPLES / "knn-opencl", 2, 1)
        self.assertEqual(self.advice("placement") + self.advice("idle-device"), [])

    def test_block_size_weighs_accesses_by_their_counts(self):
        """The text has an access down a column, which asks for a tall block. The counts show that it never runs."""
        body = "const int j = get_global_id(1);\nreals[j * 512 + i] += 1;\n"
        body += "if (n < 0) ints[i * 512 + j] += ints[i * 512 + j];"
        blocks = []
        for flags in ([], ["--counters"]):
            self.count(kernel("mixed", body), "--items=512,512", "--block=32,8", "--launches=3", flags=flags)
            blocks.append([row["suggested_block"] for row in self.advice("block-size", "--as-device", "H200")])
        self.assertLess(blocks[0][0][0], 32)
        self.assertEqual(blocks[1], [])

    def test_a_kernel_that_ran_only_instrumented_still_gets_a_block(self):
        self.count(kernel("tiny", "reals[i] += 1;"), "--items=262144", "--block=8")
        (advice,) = self.advice("block-size", "--as-device", "H200")
        self.assertEqual((advice["current"], advice["gain_ns"]), (8, None))
        self.assertIn("By the counters", advice["evidence"])


if __name__ == "__main__":
    unittest.main()
