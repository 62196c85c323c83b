"""Turns the files of a run's folder into seeds. Usage: take_spools.py RUN-FOLDER CORPUS"""

import struct
import sys
from pathlib import Path

LONGEST = 20_000
run, corpus = map(Path, sys.argv[1:])
for path in run.glob("*.spool"):
    content, records = path.read_bytes(), b""
    for chunk in range(65536, len(content), 131072):
        (committed,) = struct.unpack_from("<I", content, chunk)
        records += content[chunk + 32 : chunk + (committed & 0x3FFFF)]
    if records:
        (corpus / "spool" / path.stem).write_bytes(records[:LONGEST])
for path in [*run.glob("*.moved"), *run.glob("*.counts")]:
    with path.open("rb") as file:
        (corpus / "probes" / path.name).write_bytes(file.read(LONGEST))
