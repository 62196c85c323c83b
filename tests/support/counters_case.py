"""Records OpenCL kernels with --counters, and checks that they give what they give alone."""

from hybrid_case import TARGETS, HybridTest

PYTHON = "/usr/bin/python3"


def kernel(name, body):
    head = f"kernel void {name}(global int* ints, global float* reals, int n)"
    return f"{head}\n{{\nconst int i = get_global_id(0);\n{body}\n}}\n"


class CountersTest(HybridTest):
    def count(self, source, *arguments, flags=("--counters",)):
        """Returns the table of lines, by line."""
        path = self.write("kernels.cl", source) if isinstance(source, str) else source
        command = [PYTHON, TARGETS / "run_kernels.py", path, *arguments]
        self.assertEqual(self.record(*flags, "--", *command).stdout, self.start(*command).stdout)
        self.assertWhole()
        return {row["line"]: row for row in self.rows("lines") if row["file"] == str(path)}

    def reasons(self):
        return dict(self.sql("SELECT kernel, reason FROM uncounted_kernels"))
