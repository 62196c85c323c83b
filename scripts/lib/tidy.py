"""Runs clang-tidy on every compiled source of the project whose inputs have changed since it last passed.

Usage: tidy.py ROOT. The build must be up to date, since Ninja's record of each file's headers is the cache's key.
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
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


def check(source: Path, key: str) -> bool:
    if (CACHE / key).exists():
        return True
    command = [CLANG_TIDY, "--quiet", "-p", str(BUILD), "--extra-arg=-Wno-everything", str(source)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode == 0:
        (CACHE / key).touch()
    else:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    inputs = inputs_by_source()
    settings = output_of(CLANG_TIDY, "--version") + Path(__file__).read_text()
    keys: dict[Path, str] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(os.path.normpath(entry["file"]))
        if not source.is_relative_to(BUILD):
            # Without the checkout's own path, so that another clone finds the same results.
            key = hashlib.sha256((settings + entry["command"].replace(str(ROOT), "")).encode())
            for path in [ROOT / ".clang-tidy", *inputs[source]]:
                key.update(digest_of(path) if path.suffix != ".moc" else b"")
            keys[source] = key.hexdigest()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = list(pool.map(check, keys, keys.values()))
    print(f"clang-tidy: {passed.count(True)} of {len(passed)} files are clean")
    return 0 if all(passed) else 1


sys.exit(main())
