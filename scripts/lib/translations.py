"""Updates the translation catalogues, or checks that each has every string of the code, translated.

Usage: translations.py ROOT update|check. The model and the advisor use no Qt, so their phrases and messages are first
written out in the form that lupdate reads.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(sys.argv[1])
LITERALS = r'((?:"(?:[^"\\\n]|\\.)*"\s*)+)'
PHRASE = re.compile(r"\b(?:phrase|markPhrase)\(\s*" + LITERALS)
MESSAGE = re.compile(r'\{\s*("[a-z-]+\.[a-z-]{2,}"),\s*' + LITERALS)
PLACES = re.compile(r"%[1-9]|\{[0-9]\}|\{file\}|\{line\}|\*\.\w+")


def matches(pattern: re.Pattern[str], folder: str) -> Iterator[re.Match[str]]:
    for path in sorted((ROOT / folder).rglob("*.cpp")):
        yield from pattern.finditer(path.read_text(encoding="utf-8"))


def update(catalogues: list[Path], scratch: Path) -> None:
    lines = [
        f'QT_TRANSLATE_NOOP("Model", {found[1]});'
        for folder in ("model", "advisor", "app/report")
        for found in matches(PHRASE, folder)
    ]
    lines += [f'QT_TRANSLATE_NOOP3("Advice", {found[2]}, {found[1]});' for found in matches(MESSAGE, "advisor")]
    (scratch / "phrases.cpp").write_text("\n".join(lines), encoding="utf-8")
    lupdate = shutil.which("lupdate", path="/usr/lib/qt6/bin:/usr/lib64/qt6/bin") or "lupdate"
    sources = [ROOT / "views", ROOT / "app/gui", scratch / "phrases.cpp"]
    options = ["-silent", "-no-obsolete", "-locations", "none", "-I", str(ROOT)]
    result = subprocess.run([lupdate, *options, *sources, "-ts", *catalogues], capture_output=True, text=True)
    if result.returncode != 0 or result.stderr:
        sys.exit(f"lupdate: {result.stderr}")


def problems_in(catalogue: Path) -> Iterator[str]:
    for message in ElementTree.parse(catalogue).iter("message"):
        source = message.findtext("source", "")
        translation = message.find("translation")
        if translation is None or translation.get("type") == "unfinished" or not translation.text:
            yield f"{catalogue.name}: not translated: {source!r}"
        elif sorted(PLACES.findall(source)) != sorted(PLACES.findall(translation.text)):
            yield f"{catalogue.name}: other placeholders than in {source!r}"


def main() -> int:
    catalogues = sorted((ROOT / "translations").glob("*.ts"))
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[2] == "check":
            catalogues = [Path(shutil.copy(path, scratch)) for path in catalogues]
        update(catalogues, Path(scratch))
        problems = [problem for path in catalogues for problem in problems_in(path)]
    if problems:
        print(
            *problems, "scripts/translate adds new strings to translations/. Translate them in Qt Linguist.", sep="\n"
        )
    return 1 if problems and sys.argv[2] == "check" else 0


sys.exit(main())
