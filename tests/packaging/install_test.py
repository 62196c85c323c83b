"""An installation that has been moved, used as its users would."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from command_case import ROOT, WARPLINE, CommandTest

BUILD = WARPLINE.parents[1]
HAS_WINDOW = (WARPLINE.parent / "warpline-gui").exists()
PROGRAM = r"""
#include <stdio.h>
#include <warpline.h>
#include <warpline_events.h>
#include <warpline_model.h>
int main(void)
{
    warpline_range_push("choosing");
    warpline_model* model = warpline_model_open("measured(parameter('way', 'a') == 'b' and 1 or 2)", NULL);
    printf("%d", warpline_model_choose(model, "way", (const char*[]){"a", "b"}, 2));
    warpline_model_close(model);
    warpline_range_pop();
}
"""


class InstallTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        place = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run(["cmake", "--install", BUILD, "--prefix", place / "first"], check=True, capture_output=True)
        cls.prefix = (place / "first").rename(place / "moved")
        cls.examples = cls.prefix / "libexec/warpline/examples"

    def setUp(self):
        super().setUp()
        self.environment |= {
            "XDG_CACHE_HOME": str(self.folder),
            "PWD": "/",
            "PATH": f"{self.prefix}/bin:{os.environ['PATH']}",
        }
        self.environment["CFLAGS"] = os.environ.get("WARPLINE_TEST_CFLAGS", "")

    def warpline(self, *words, status=0, program="warpline"):
        """And nothing is looked for in the trees that it came from."""
        watch = ["strace", "-fqo", "calls", "-e", "trace=%file"]
        # A sanitizer would keep its reports in the build, and cannot look for leaks while it is traced.
        watch += ["-EASAN_OPTIONS=detect_leaks=0", "-ELSAN_OPTIONS", "-EUBSAN_OPTIONS"]
        watch += ["-ETSAN_OPTIONS=ignore_noninstrumented_modules=1"]
        done = self.start(*watch, self.prefix / "bin" / program, *words, status=status)
        calls = (self.folder / "calls").read_text(errors="replace").splitlines()
        self.assertEqual([call for call in calls if f'"{ROOT}/' in call or f'"{BUILD}/' in call], [])
        return done

    def test_an_example_is_recorded_with_its_source_and_reported(self):
        self.warpline("record", "-o", "run.warpline", "--counters", "--loops", "--", self.examples / "cg-opencl", 16)
        self.assertEqual(self.sql("SELECT DISTINCT file FROM kernel_launches"), [(str(self.examples / "opencl/cg.c"),)])
        self.assertTrue(self.show("lines", "flops") and self.show("loops", "iterations"))
        self.warpline("report", "run.warpline", "-o", "run.html")
        self.assertIn("cg.c", (self.folder / "run.html").read_text())
        if HAS_WINDOW:
            for language in ("en", "de"):
                self.warpline(
                    "run.warpline", "--language", language, "--screenshot", f"{language}.png", program="warpline-gui"
                )
            self.assertNotEqual(*[(self.folder / name).read_bytes() for name in ("en.png", "de.png")])

    def test_devices_models_and_the_generator_are_found(self):
        self.assertIn("H200", self.warpline("devices").stdout)
        self.assertIn(str(self.examples), self.warpline("doctor").stdout)
        self.assertTrue(self.table("predict", self.examples / "prediction/heat.lua"))
        self.warpline("generate", self.examples / "models/dot/dot.uml", "-o", "dot")
        self.assertTrue((self.folder / "dot/warpline_runtime.h").exists())

    def check_program(self, program):
        self.environment["LD_LIBRARY_PATH"] = str(self.prefix / "lib")
        self.assertEqual(self.warpline("record", "-qo", "run.warpline", program).stdout, "1")
        self.assertEqual(self.show("ranges", "name"), [("choosing",)])

    def test_cmake_finds_the_apis(self):
        self.write("main.c", PROGRAM)
        self.write(
            "CMakeLists.txt",
            """cmake_minimum_required(VERSION 3.16)
            project(user C)
            find_package(Warpline 0.1 REQUIRED)
            add_executable(user main.c)
            target_link_libraries(user Warpline::annotations Warpline::model)""",
        )
        self.start("cmake", "-B", "out", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.start("cmake", "--build", "out")
        self.check_program("out/user")

    def test_pkg_config_finds_the_apis(self):
        self.write("main.c", PROGRAM)
        self.environment["PKG_CONFIG_PATH"] = str(self.prefix / "lib/pkgconfig")
        self.start("sh", "-c", "cc $CFLAGS main.c -o user $(pkg-config --cflags --libs warpline warpline-model)")
        self.check_program("./user")

    def test_each_command_has_a_man_page_with_its_flags(self):
        for command in self.start("warpline", "complete", "").stdout.split():
            page = self.start("man", "--warnings", "-l", self.prefix / f"share/man/man1/warpline-{command}.1")
            self.assertEqual(page.stderr, "")
            for flag in set(self.start("warpline", "complete", command, "--").stdout.split()) - {"--help"}:
                self.assertIn(flag, page.stdout)

    def test_the_shells_complete(self):
        bash = 'source "$0"; COMP_WORDS=(warpline "$@"); COMP_CWORD=$#; _warpline warpline; echo "${COMPREPLY[@]}"'
        zsh = 'words=(warpline "$@"); CURRENT=$#words; compadd() echo ${(P)2}; _files() echo; source "$0"'
        for words, offered in {
            ("s",): "show script schedule",
            ("show", "ke"): "kernels",
            ("show", "--format", "csv", "ke"): "kernels",
            ("show", "kernels", ""): "",
            ("record", "--mode", ""): "trace profile",
            ("occupancy", "--device", "H2"): "H200",
            ("show", "--format=j"): "--format=json",
            ("show", "--format", "=", "j"): "json",
            ("show", "--format", "="): "text csv json",
            ("report", "--sections", "advice,ker"): "advice,kernels",
            ("record", "-o", "x", "--dur"): "--duration",
            ("record", "./program", "--"): "",
        }.items():
            for shell, script, file in (
                ("bash", bash, "bash-completion/completions/warpline"),
                ("zsh", zsh, "zsh/vendor-completions/_warpline"),
            ):
                self.assertEqual(
                    self.start(shell, "-c", script, self.prefix / "share" / file, *words).stdout.strip(), offered
                )

    @unittest.skipUnless(HAS_WINDOW, "The window was not built.")
    def test_the_desktop_knows_a_recording_by_its_content(self):
        self.start("desktop-file-validate", self.prefix / "share/applications/warpline-gui.desktop")
        shutil.copytree(self.prefix / "share/mime", self.folder / "mime")
        self.environment["XDG_DATA_HOME"] = str(self.folder)
        self.start("update-mime-database", "mime")
        self.warpline("record", "-qo", "unnamed", "true")
        self.assertIn(
            "application/x-warpline", self.start("gio", "info", "-a", "standard::content-type", "unnamed").stdout
        )


if __name__ == "__main__":
    unittest.main()
