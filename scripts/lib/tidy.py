"""Runs clang-tidy on every compiled source of the project whose inputs have changed since it last passed.

Usage: tidy.py ROOT. The build must be up to date, since Ninja's record of each file's headers is the cache's key.
Most of clang-tidy's time goes on system headers, so the sources of one target are checked as one unit.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLANG_TIDY = "clang-tidy-19"
ROOT = Path(sys.argv[1])
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "warpline-lint"


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=BUILD, check=True, capture_output=True, text=True).stdout


def inputs_by_source() -> dict[Path, list[Path]]:
    """Each source with the headers that it includes. Ninja lists the source first."""
    inputs: dict[Path, list[Path]] = {}
    for block in output_of("ninja", "-t", "deps").split("\n\n"):
        files = [BUILD / line.strip() for line in block.splitlines()[1:]]
        if files:
            inputs[Path(os.path.normpath(files[0]))] = files
    return inputs


@functools.cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def tidy(sources: list[Path], flags: tuple[str, ...]) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile("w", suffix=sources[0].suffix) as together:
        together.writelines(f'#include "{source}" // NOLINT\n' for source in sources)
        together.flush()
        unit = together.name if len(sources) > 1 else str(sources[0])
        command = [
            CLANG_TIDY,
            "--quiet",
            f"--config-file={ROOT / '.clang-tidy'}",
            unit,
            "--",
            *flags,
            "-Wno-everything",
        ]
        return subprocess.run(command, cwd=BUILD, capture_output=True, text=True)


def check(flags: tuple[str, ...], keys: dict[Path, str]) -> int:
    """Returns how many failed. A source whose names clash with another's is checked alone."""
    result = tidy(list(keys), flags)
    clashing = set(map(Path, re.findall(r"^(/.*?):\d+:\d+: error: .*\[clang-diagnostic", result.stdout, re.MULTILINE)))
    if len(keys) > 1 and clashing:
        apart = [{source: key} for source, key in keys.items() if source in clashing or not clashing & set(keys)]
        rest = {source: key for source, key in keys.items() if {source: key} not in apart}
        return sum(check(flags, group) for group in [*apart, rest] if group)
    print(result.stdout or result.stderr if result.returncode != 0 else "", end="", flush=True)
    for key in keys.values() if result.returncode == 0 else []:
        (CACHE / key).touch()
    return len(keys) if result.returncode != 0 else 0


def main() -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    inputs = inputs_by_source()
    settings = output_of(CLANG_TIDY, "--version") + Path(__file__).read_text()
    groups: dict[tuple[str, tuple[str, ...]], dict[Path, str]] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(os.path.normpath(entry["file"]))
        if not source.is_relative_to(BUILD):
            # Without the checkout's own path, so that another clone finds the same results.
            key = hashlib.sha256((settings + entry["command"].replace(str(ROOT), "")).encode())
            for path in [ROOT / ".clang-tidy", *inputs[source]]:
                key.update(digest_of(path) if path.suffix != ".moc" else b"")
            if not (CACHE / key.hexdigest()).exists():
                words = shlex.split(entry["command"])
                output = words.index("-o")
                target = words[output + 1].partition(".dir/")[0] + source.suffix
                groups.setdefault((target, tuple(words[1:output])), {})[source] = key.hexdigest()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed = sum(pool.map(check, [flags for _, flags in groups], groups.values()))
    print(f"clang-tidy: {sum(map(len, groups.values()))} files were checked, and {failed} are in groups with findings")
    return 1 if failed else 0


sys.exit(main())
