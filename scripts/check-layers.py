#!/usr/bin/env python3
"""usage: scripts/check-layers.py BUILD-FOLDER

Checks the shape that docs/internals/architecture.md describes. One file uses another if it includes it, or if
its object needs a symbol that the other's defines. NAME.c and NAME.h count as one file.
"""

import graphlib
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

# From the top down. A folder uses only those in later rows.
LAYERS = [
    "shim",
    "slim",
    "link inspect",
    "emit",
    "repair check rewrite diagnose",
    "plan",
    "device resolve load",
    "toolkit",
    "line input wheel",
    "format",
    "target",
    "base",
]
RANK = {folder: rank for rank, row in enumerate(LAYERS) for folder in row.split()}
WITHOUT_PROCESSES = set("inspect repair check rewrite diagnose plan device resolve load".split())
# The device link is a value of its own: what decides it or carries it out knows of no host link.
DEVICE_LINK = (Path("lib/device"), Path("lib/emit/device"))
HOST_LINK = ("lib/line/", "lib/resolve/", "lib/plan/")
SETTINGS = Path("lib/plan/settings")
MOST_SOURCES = 16
# Each has a target of its own, and uses nothing else of cudald's.
BUILT_APART = {"routine.c", "walker.c", "opener.c", "catcher.c", "launcher.c", "old_glibc.c"}

Uses = dict[Path, set[Path]]


def unit(path: Path) -> Path:
    return path.with_suffix("") if path.suffix in (".c", ".h") else path


def folder(path: Path) -> str:
    return path.parts[1] if path.parts[0] == "lib" else path.parts[0]


def included(path: Path) -> set[Path]:
    names = re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE)
    roots = [path.parent, Path("lib"), Path("shim")]
    places = [Path(root, name) for name in names for root in roots]
    return {unit(place) for place in places if place.exists()}


def symbols(build: Path, source: Path, which: str) -> list[str]:
    target = "cudald" if folder(source) == "shim" else "cudald-lib"
    compiled = build / "CMakeFiles" / f"{target}.dir" / f"{source}.o"
    command = ["nm", "--extern-only", "--just-symbols", which, str(compiled)]
    return subprocess.check_output(command, text=True).split()


def find_uses(build: Path, files: list[Path]) -> Uses:
    sources = [path for path in files if path.suffix == ".c" and path.name not in BUILT_APART]
    definers = {
        name: unit(source) for source in sources for name in symbols(build, source, "--defined-only")
    }
    uses: Uses = {unit(path): set() for path in files}
    for path in files:
        uses[unit(path)] |= included(path) - {unit(path)}
    for source in sources:
        needed = symbols(build, source, "--undefined-only")
        uses[unit(source)] |= {definers[name] for name in needed if name in definers}
    return uses


def find_faults(files: list[Path], uses: Uses) -> list[str]:
    counts = Counter(path.parent for path in files if path.suffix == ".c")
    faults = [f"{place} has {n} .c files" for place, n in counts.items() if n > MOST_SOURCES]
    for user, used in uses.items():
        for other in sorted(used):
            if folder(user) != folder(other) and RANK[folder(other)] <= RANK[folder(user)]:
                faults.append(f"{user} uses {other}, which is not below it")
            if folder(user) in WITHOUT_PROCESSES and other == Path("lib/base/process"):
                faults.append(f"{user} deals with processes")
            if user.parent in DEVICE_LINK and str(other).startswith(HOST_LINK) and other != SETTINGS:
                faults.append(f"{user} uses {other}, which is about the host link")
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        faults.append("a circle: " + " uses ".join(map(str, reversed(error.args[1]))))
    return faults


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    everything = sorted([*Path("lib").rglob("*"), *Path("shim").rglob("*")])
    files = [path for path in everything if path.suffix in (".c", ".h", ".def")]
    faults = find_faults(files, find_uses(Path(sys.argv[1]), files))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
