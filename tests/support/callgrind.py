"""Holds Warpline's count of each block against callgrind's count of the block's first instruction."""

import collections
import contextlib
import json
import sqlite3
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# callgrind counts each repetition of a string instruction.
LIST_BLOCKS = """
for f in warpline.binary(arg[1]):functions() do
  for block in f:blocks() do
    local first = block:instructions()()
    if not f.obstacle and not first.text:find("^rep") then print(block.address) end
  end
end
"""


def executions(log: Path, module: Path) -> collections.Counter[int]:
    counts: collections.Counter[int] = collections.Counter()
    inside = is_call = False
    for line in log.read_text(errors="replace").splitlines():
        if line.startswith("ob="):
            inside = line[3:] == str(module.resolve())
        elif line.startswith("0x") and inside and not is_call:
            address, _, count = line.split()
            counts[int(address, 16)] += int(count)
        is_call = line.startswith("calls=")
    return counts


def differences(
    warpline: Path, command: Sequence[str], folder: Path, environment: Mapping[str, str]
) -> tuple[int, dict[str, tuple[int, int]]]:
    """The number of blocks that ran, and Warpline's and callgrind's counts of those on which they differ."""

    def run(*words: object) -> str:
        return subprocess.run(
            list(map(str, words)), cwd=folder, env=environment, check=True, capture_output=True, text=True
        ).stdout

    module = (folder / command[0]).resolve()
    options = ["--dump-instr=yes", "--compress-pos=no", "--compress-strings=no", "--skip-plt=no"]
    run("valgrind", "--tool=callgrind", "--callgrind-out-file=callgrind.log", *options, *command)
    run(warpline, "record", "-fo", "blocks.warpline", "--probes", ROOT / "examples/probes/blocks.lua", "--", *command)
    (folder / "list.lua").write_text(LIST_BLOCKS)
    blocks = map(json.loads, run(warpline, "script", "list.lua", module).split())
    with contextlib.closing(sqlite3.connect(folder / "blocks.warpline")) as connection:
        query = "SELECT address, sum(count) FROM probe_totals WHERE module = ? GROUP BY 1"
        ours = collections.Counter(dict(connection.execute(query, [str(module)])))
    theirs = executions(folder / "callgrind.log", module)
    return len(ours), {hex(block): (ours[block], theirs[block]) for block in blocks if ours[block] != theirs[block]}
