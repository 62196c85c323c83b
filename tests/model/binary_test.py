"""The binary model, as scripts see it, held against objdump and against what the sources say."""

import random
import re
import struct
import unittest

from hybrid_case import built, line_of
from probes_case import PROBES, ProbesTest, control_flow, library, scenarios

OF = "local f = warpline.binary(arg[1]):functions(arg[2])()\n"


class ModelTest(ProbesTest):
    def test_instructions_are_those_of_objdump(self):
        listing = self.start("objdump", "-d", "--no-show-raw-insn", "--disassemble=switches", control_flow()).stdout
        theirs = re.findall(r"^ +([0-9a-f]+):\t", listing, re.M)
        ours = self.script(
            OF + "for i in f:instructions() do print(('%x'):format(i.address)) end", control_flow(), "^switches$"
        )
        self.assertEqual(ours[: len(theirs)], theirs)
        self.assertGreater(len(theirs), 30)

    def test_a_nest_has_its_depths_and_lines(self):
        for compiler in ("gcc", "clang-14"):
            with self.subTest(compiler):
                script = OF + "for l in f:loops() do print(l.depth, l.line, l.parent and l.parent.line) end"
                loops = set(self.script(script, scenarios("-O1", compiler=compiler), "^fluxAcross"))
                outer, inner = (line_of("memory_scenarios.c", f"across-{which}") for which in ("outer", "inner"))
                self.assertEqual(loops, {f"1 {outer} nil", f"2 {inner - 1} {outer}", f"3 {inner} {inner - 1}"})

    def test_jump_tables_of_every_form_are_found(self):
        script = OF + "for t in f:jump_tables() do print(#t.targets, t.jump.mnemonic, t.targets[1].depth) end"
        for compiler in ("g++", "clang++-14"):
            for flags in ((), ("-fno-pie", "-no-pie")):
                with self.subTest((compiler, flags)):
                    program = control_flow(*flags, compiler=compiler)
                    self.assertEqual(set(self.script(script, program, "^switches$")), {"7 jmp 1"})
                    self.assertEqual({line[0] for line in self.script(script, program, "^interprets$")}, {"4"})

    def test_regions_are_named_also_when_stripped(self):
        script = "for f in warpline.binary(arg[1]):functions() do if f.is_region then print(f.name) end end"
        line = line_of("memory_scenarios.c", "counters-store") - 2
        for compiler in ("gcc", "clang-14"):
            with self.subTest(compiler):
                names = self.script(script, scenarios(compiler=compiler))
                self.assertIn(f"countInSteps [omp parallel at memory_scenarios.c:{line}]", names)
                stripped = self.script(script, scenarios("-s", compiler=compiler))
                self.assertEqual(len(stripped), len(names))
                self.assertRegex(stripped[0], r"^sub_[0-9a-f]+ \[omp parallel at 0x")

    def test_stripping_changes_no_function(self):
        script = "for f in warpline.binary(arg[1]):functions() do print(f.address, f.size) end"
        self.start("strip", control_flow(), "-o", "stripped")
        self.assertEqual(self.script(script, "stripped"), self.script(script, control_flow()))

    def test_operands_calls_and_inlined_code(self):
        script = OF + (
            "for i in f:instructions() do if i.is_load and i.depth == 1 then for o in i:operands() do "
            "if o.kind == 'memory' then print(i.flops, o.bytes, o.is_read, o.base ~= nil, i.line) end end end end"
        )
        line = line_of("memory_scenarios.c", "structs-load")
        self.assertEqual(self.script(script, scenarios(), "^weighStructs"), [f"1 8 true true {line}"])
        callees = self.script(OF + "for c in f:calls() do print(c.callee) end", control_flow(), "^catches$")
        self.assertLessEqual({"throwsFrom", "__cxa_begin_catch", "__cxa_rethrow"}, set(callees))
        script = OF + "for i in f:instructions() do for s in i:frames() do print(s.name, s.is_inlined) end end"
        self.assertIn("Guard::~Guard() true", self.script(script, control_flow(), "^throwsFrom$"))

    def test_the_same_node_is_the_same_key(self):
        script = (
            OF + "for b in f:blocks() do for s in b:successors() do local seen = {} "
            "for p in s:predecessors() do seen[p] = true end assert(seen[b] and s.func == f) end end print('linked')"
        )
        self.assertEqual(self.script(script, control_flow(), "^catches$"), ["linked"])

    def test_the_example_lists_a_library(self):
        lines = self.warpline("script", PROBES / "list_loads.lua", library(), "inLibrary").stdout.splitlines()
        self.assertEqual(lines[0], f"loop in inLibrary at probe_library.c:{line_of('probe_library.c', 'library')}")
        self.assertEqual(len(lines), 2)


class ScriptTest(ProbesTest):
    def test_a_script_queries_a_recording(self):
        self.record("--loops=weighArray", "--", scenarios(), "array", 1000, 7)
        script = (
            "local r = warpline.recording(arg[1]) print(r:table('loops')[1].entries, r:sql('SELECT ? AS x', 3)[1].x)"
        )
        self.assertEqual(self.script(script, "run.warpline"), ["7 3"])
        self.assertIn(
            "script.lua:1:", self.script("warpline.recording(arg[1]):sql('DELETE FROM name')", "run.warpline", status=2)
        )

    def test_files_need_the_flag(self):
        self.assertIn(
            "script.lua:1: attempt to index a nil value (global 'io')", self.script("io.open('x', 'w')", status=2)
        )
        self.warpline("script", "--allow-io", "script.lua")
        self.assertTrue((self.folder / "x").exists())

    def test_a_wrong_field_lists_the_right_ones(self):
        self.assertRegex(
            self.script(OF + "print(f.lines)", scenarios(), "main", status=2), r'script.lua:2: .*no "lines".*loops\(\)'
        )
        self.assertIn("with a colon", self.script(OF + "f.loops()", scenarios(), "main", status=2))


class BadInputTest(ProbesTest):
    def refusal(self, content):
        self.write("program", content).chmod(0o755)
        message = self.record("--loops", "--", "./program", status=2).stderr
        self.assertEqual([path.name for path in self.folder.iterdir()], ["program"])
        return message

    def test_another_architecture(self):
        whole = scenarios().read_bytes()
        self.assertIn("is built for AArch64", self.refusal(whole[:18] + struct.pack("<H", 183) + whole[20:]))

    def test_a_cut_file(self):
        for length in (10, 100, 5000, len(scenarios().read_bytes()) - 10):
            self.assertIn("is a damaged ELF file", self.refusal(scenarios().read_bytes()[:length]))

    def test_a_static_program(self):
        self.assertIn("statically linked", self.refusal(built("gcc", "static_program.c", "-static").read_bytes()))

    def test_damage_anywhere_crashes_nothing(self):
        self.start("strip", "-g", control_flow(), "-o", "small")
        whole = (self.folder / "small").read_bytes()
        walk = (
            "for f in warpline.binary(arg[1]):functions() do for l in f:loops() do local _ = l.name .. l.flops end end"
        )
        script = self.write("walk.lua", f"print(pcall(function() {walk} end))")
        generator = random.Random(9)
        for _ in range(150):
            damaged = bytearray(whole)
            for _ in range(generator.choice((3, 30, 300))):
                damaged[generator.randrange(len(whole))] = generator.choice((0, 255, generator.randrange(256)))
            answer = self.warpline("script", script, self.write("damaged", bytes(damaged))).stdout
            self.assertRegex(answer, "^true|^false .*damaged is ")


if __name__ == "__main__":
    unittest.main()
