#!/usr/bin/env python3
"""usage: scripts/list-functions.py INCLUDE_FOLDER... >lib/toolkit/api/functions.def

Lists the release that brought each function of the driver and of the runtime. Name the include
folder of every release from 11.8 on. pip has them: `pip install --no-deps --target 12.4
'nvidia-cuda-runtime-cu12==12.4.*'`, and from 13.0 on the package is nvidia-cuda-runtime.
"""
import re
import sys
from collections import defaultdict
from pathlib import Path

Release = tuple[int, int]
OLDEST: Release = (11, 0)


def release_of(number: str) -> Release:
    return int(number) // 1000, int(number) % 1000 // 10


def read_code(folder: Path, pattern: str) -> str:
    """The headers that match, without their comments."""
    text = "".join(path.read_text(errors="replace") for path in sorted(folder.glob(pattern)))
    return re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.DOTALL)


def release_in(folder: Path) -> Release:
    found = re.search(r"#define CUDA_VERSION (\d+)", read_code(folder, "cuda.h"))
    if not found:
        sys.exit(f"{folder} has no cuda.h")
    return release_of(found[1])


def driver_functions(folders: list[Path]) -> dict[str, Release]:
    """Each form of a function has a type with its release. The second form is exported as NAME_v2."""
    forms: dict[str, set[Release]] = defaultdict(set)
    for folder in folders:
        for name, number in re.findall(r"\*\s*PFN_(cu\w+?)_v(\d{4,})", read_code(folder, "cuda*Typedefs.h")):
            forms[name].add(release_of(number))
    return {name + (f"_v{count}" if count > 1 else ""): release
            for name, releases in forms.items() for count, release in enumerate(sorted(releases), 1)}


def runtime_functions(folders: list[Path]) -> dict[str, Release]:
    """Those that the oldest folder lacks, each with the first release that declares it."""
    first: dict[str, Release] = {}
    for folder in folders:
        release = release_in(folder)
        for name in re.findall(r"CUDARTAPI\w*\s+(cuda\w+)\s*\(", read_code(folder, "cuda_runtime_api.h")):
            first.setdefault(re.sub(r"_pt(sz|ds)$", "", name), release)
    oldest = release_in(folders[0])
    return {name: release for name, release in first.items() if release > oldest}


def main(arguments: list[str]) -> None:
    if not arguments:
        sys.exit(__doc__)
    folders = sorted(map(Path, arguments), key=release_in)
    first, last = (".".join(map(str, release_in(folders[end]))) for end in (0, -1))
    print(f"// Made by scripts/list-functions.py from the headers of CUDA {first} to {last}. Sorted by name.")
    for name, (major, minor) in sorted((driver_functions(folders) | runtime_functions(folders)).items()):
        if (major, minor) > OLDEST:
            print(f'FUNCTION("{name}", {major}, {minor})')


if __name__ == "__main__":
    main(sys.argv[1:])
